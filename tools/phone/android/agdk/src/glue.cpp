// The glue is compiled as C++ here, so that a project need not enable C.
#include <game-activity/native_app_glue/android_native_app_glue.c>
