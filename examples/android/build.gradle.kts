// This plugin's defaults are the NDK below and the Gradle in gradle/wrapper. Change the three together.
plugins { id("com.android.application") version "9.3.1" }

// `gradle -PgameActivity installDebug` builds on GameActivity.
val gameActivity = hasProperty("gameActivity")

android {
    namespace = "com.example.vkeel"
    compileSdk = 36
    ndkVersion = "28.2.13676358"

    defaultConfig {
        minSdk = 24
        targetSdk = 36
        versionCode = 1
        versionName = "1.0"
        ndk { abiFilters += listOf("arm64-v8a", "armeabi-v7a", "x86_64") }
        externalNativeBuild { cmake { arguments += listOf("-DAPP_VERSION=$versionName", "-DGAME_ACTIVITY=$gameActivity") } }
    }

    sourceSets["main"].manifest.srcFile(if (gameActivity) "game-activity/AndroidManifest.xml" else "AndroidManifest.xml")
    buildFeatures { prefab = gameActivity }

    externalNativeBuild {
        cmake {
            path = file("CMakeLists.txt")
            version = "3.22.1"
        }
    }
}

if (gameActivity) {
    dependencies {
        implementation("androidx.appcompat:appcompat:1.7.0")
        implementation("androidx.games:games-activity:3.0.5")
    }
}
