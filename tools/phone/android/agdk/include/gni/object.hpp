#pragma once

#include <jni.h>

#include <memory>

namespace gni {

/// Holds a global reference, which its copies share.
class Object {
 public:
  explicit Object(jobject object);
  virtual ~Object() = default;
  jobject GetImpl() const { return object_.get(); }

 private:
  std::shared_ptr<_jobject> object_;
};

}  // namespace gni
