// Stands in for the part of GNI that the code from Google's Library Wrapper calls. It is a thin layer over JNI.
#pragma once

#include <jni.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Comes before any other call.
void GniCore_init(JavaVM* vm, jobject context);

#ifdef __cplusplus
}
#endif
