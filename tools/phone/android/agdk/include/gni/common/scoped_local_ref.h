#pragma once

#include <jni.h>

namespace gni {
namespace common {

template <class Reference>
class ScopedLocalRef {
 public:
  ScopedLocalRef(JNIEnv* env, Reference reference) : env_(env), reference_(reference) {}
  ScopedLocalRef(const ScopedLocalRef&) = delete;
  ScopedLocalRef& operator=(const ScopedLocalRef&) = delete;
  ~ScopedLocalRef() { env_->DeleteLocalRef(reference_); }
  Reference Get() const { return reference_; }

 private:
  JNIEnv* env_;
  Reference reference_;
};

}  // namespace common
}  // namespace gni
