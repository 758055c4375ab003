#include <android/log.h>
#include <gni/common/scoped_local_ref.h>

#include <cstring>
#include <gni/gni.hpp>

static JavaVM* java = nullptr;

void GniCore_init(JavaVM* vm, jobject) { java = vm; }

namespace gni {

GniCore* GniCore::GetInstance() {
  static GniCore core;
  return &core;
}

JNIEnv* GniCore::GetJniEnv() {
  if (java == nullptr) __android_log_assert(nullptr, "gni", "GniCore_init was not called");
  JNIEnv* env = nullptr;
  if (java->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) != JNI_OK) java->AttachCurrentThread(&env, nullptr);
  return env;
}

jclass GniCore::GetClassGlobalRef(const char* name) { return GetJniEnv()->FindClass(name); }

Object GniCore::ConvertString(const char* text) {
  JNIEnv* env = GetJniEnv();
  return Object{common::ScopedLocalRef<jobject>{env, env->NewStringUTF(text)}.Get()};
}

const char* GniCore::ConvertString(jobject text) {
  JNIEnv* env = GetJniEnv();
  const char* letters = env->GetStringUTFChars(static_cast<jstring>(text), nullptr);
  const char* copy = strdup(letters);
  env->ReleaseStringUTFChars(static_cast<jstring>(text), letters);
  return copy;
}

Object::Object(jobject object)
    : object_(GniCore::GetInstance()->GetJniEnv()->NewGlobalRef(object),
              [](jobject held) { GniCore::GetInstance()->GetJniEnv()->DeleteGlobalRef(held); }) {}

}  // namespace gni
