<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android">

  <!-- Vulkan 1.1 is optional, so the store also offers the app to phones that will draw with OpenGL ES. -->
  <uses-feature android:name="android.hardware.vulkan.version" android:version="0x401000" android:required="false" />
  <uses-feature android:glEsVersion="0x00020000" android:required="true" />

  <!-- A restored backup would bring another phone's crash marker and pipeline cache. -->
  <application android:label="vkeel triangle" android:appCategory="game"
      android:allowBackup="false" android:theme="@style/Theme.AppCompat.NoActionBar">

    <!-- Without configChanges, Android would destroy the activity, and so the device, at each turn or fold, and
         when a gamepad, a keyboard or a setting changes. -->
    <activity android:name="com.google.androidgamesdk.GameActivity" android:exported="true"
        android:configChanges="orientation|screenSize|smallestScreenSize|screenLayout|density|uiMode|colorMode|keyboard|keyboardHidden|navigation|touchscreen|locale|layoutDirection|fontScale|mcc|mnc">
      <meta-data android:name="android.app.lib_name" android:value="vkeel-triangle-game" />
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
