// From 8.5.1 the plugin keeps uncompressed libraries on 16 KB boundaries in the package.
plugins { id("com.android.application") version "8.7.3" }

// `gradle -PgameActivity installDebug` builds on GameActivity.
val gameActivity = hasProperty("gameActivity")

android {
    namespace = "com.example.vkeel"
    compileSdk = 35
    ndkVersion = "27.2.12479018"

    defaultConfig {
        minSdk = 24
        targetSdk = 35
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
