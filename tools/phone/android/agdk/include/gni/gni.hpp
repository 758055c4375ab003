#pragma once

#include <cstdlib>

#include "gni.h"
#include "object.hpp"

namespace gni {

class GniCore {
 public:
  static GniCore* GetInstance();

  /// Attaches the thread if it is not attached.
  JNIEnv* GetJniEnv();
  jclass GetClassGlobalRef(const char* name);
  Object ConvertString(const char* text);
  /// The caller gives the text to `free`.
  const char* ConvertString(jobject text);
};

}  // namespace gni
