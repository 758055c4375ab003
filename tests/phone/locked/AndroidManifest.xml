<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.example.locked">
  <application android:hasCode="false">
    <activity android:name=".Settings" android:screenOrientation="portrait" />
    <activity android:name="android.app.NativeActivity"
              android:screenOrientation="landscape"
              android:configChanges="orientation|screenSize|screenLayout|smallestScreenSize">
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
