// From 8.5.1 the plugin keeps uncompressed libraries on 16 KB boundaries in the package.
plugins { id("com.android.application") version "8.7.3" }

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
        externalNativeBuild { cmake { arguments += "-DAPP_VERSION=$versionName" } }
    }

    sourceSets["main"].manifest.srcFile("AndroidManifest.xml")

    externalNativeBuild {
        cmake {
            path = file("CMakeLists.txt")
            version = "3.22.1"
        }
    }
}
