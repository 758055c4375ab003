// Logs what the system has, and then starts the game.
#include <EGL/egl.h>
#include <android/hardware_buffer.h>
#include <android/log.h>
#include <android/sensor.h>
#include <android_native_app_glue.h>
#include <dlfcn.h>
#include <oboe/Oboe.h>

#include <future>
#include <gni/gni.hpp>
#include <stdexcept>
#include <string>

#define SAY(...) __android_log_print(ANDROID_LOG_INFO, "survey", __VA_ARGS__)

extern "C" void play(android_app* app);

namespace {

void list_levels(AAssetManager* assets) {
  AAssetDir* folder = AAssetManager_openDir(assets, "levels");
  while (const char* name = AAssetDir_getNextFileName(folder)) {
    AAsset* level = AAssetManager_open(assets, (std::string{"levels/"} + name).c_str(), AASSET_MODE_RANDOM);
    char end[4] = "";
    AAsset_seek64(level, -3, SEEK_END);
    AAsset_read(level, end, 3);
    AAsset_close(level);
    SAY("%s ends in %s", name, end);
  }
  AAssetDir_close(folder);
}

void try_sensors(ALooper* looper) {
  ASensorManager* manager = ASensorManager_getInstanceForPackage("engine");
  const ASensor* sensor = ASensorManager_getDefaultSensor(manager, ASENSOR_TYPE_ACCELEROMETER);
  ASensorEventQueue* queue = ASensorManager_createEventQueue(manager, looper, LOOPER_ID_USER, nullptr, nullptr);
  ASensorEventQueue_enableSensor(queue, sensor);
  ASensorEvent event;
  SAY("%s has %zd events", ASensor_getName(sensor), ASensorEventQueue_getEvents(queue, &event, 1));
  ASensorManager_destroyEventQueue(manager, queue);
  if (ASensorManager_getDefaultSensor(manager, ASENSOR_TYPE_LIGHT) == nullptr) SAY("no light sensor");
}

void try_egl() {
  EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  EGLConfig config = nullptr;
  EGLint count = 0;
  EGLint surfaces = 0;
  eglInitialize(display, nullptr, nullptr);
  eglGetConfigs(display, &config, 1, &count);
  eglGetConfigAttrib(display, config, EGL_SURFACE_TYPE, &surfaces);
  if ((surfaces & EGL_WINDOW_BIT) != 0) SAY("EGL can draw to a window");
  eglTerminate(display);
}

/// As the code from Google's Library Wrapper does. The first object is gone before the second is read.
void wrap_a_string(ANativeActivity* activity) {
  GniCore_init(activity->vm, activity->clazz);
  gni::GniCore* core = gni::GniCore::GetInstance();
  const gni::Object string{core->ConvertString("vibrator").GetImpl()};
  const char* text = core->ConvertString(string.GetImpl());
  SAY("wrapped %s", text);
  free(const_cast<char*>(text));
}

}  // namespace

extern "C" void draw_with_egl(android_app* app) {
  EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  const EGLint wishes[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_NONE};
  const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglInitialize(display, nullptr, nullptr);
  eglChooseConfig(display, wishes, &config, 1, &count);
  EGLSurface surface = eglCreateWindowSurface(display, config, app->window, nullptr);
  eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, nullptr, version));
  while (app->window != nullptr) {
    eglSwapBuffers(display, surface);
    android_poll_source* source = nullptr;
    ALooper_pollOnce(0, nullptr, nullptr, reinterpret_cast<void**>(&source));
    if (source != nullptr) source->process(app, source);
  }
  eglDestroySurface(display, surface);
}

void android_main(android_app* app) {
  for (const char* name : {"libvulkan.so.1", "libvulkan.so", "libc.so", "libplugin.so"})
    SAY("%s %s", name, dlopen(name, RTLD_NOW) != nullptr ? "opens" : "is missing");
  list_levels(app->activity->assetManager);
  try_sensors(app->looper);
  try_egl();
  wrap_a_string(app->activity);

  const AHardwareBuffer_Desc description{1, 1, 1, AHARDWAREBUFFER_FORMAT_BLOB};
  if (AHardwareBuffer* buffer = nullptr; AHardwareBuffer_allocate(&description, &buffer) != 0)
    SAY("no hardware buffer");
  std::shared_ptr<oboe::AudioStream> sound;
  if (oboe::AudioStreamBuilder{}.setUsage(oboe::Usage::Game)->openStream(sound) != oboe::Result::OK) SAY("no sound");
  SAY("built for %d, runs on %d, targets %d", __ANDROID_API__, android_get_device_api_level(),
      android_get_application_target_sdk_version());

  // The phone itself uses another C++ library, in the same process.
  try {
    std::async(std::launch::async, [] { throw std::runtime_error{"its own exception"}; }).get();
  } catch (const std::exception& error) {
    SAY("caught %s", error.what());
  }
  play(app);
}
