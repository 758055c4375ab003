// A game on GameActivity's glue. It logs what it is told and what JNI and the libraries answer, for ../game.py.
#include <android/asset_manager_jni.h>
#include <android/log.h>
#include <android/native_window_jni.h>
#include <game-activity/native_app_glue/android_native_app_glue.h>
#include <paddleboat/paddleboat.h>

#ifdef BY_NAME
#include <game-activity/GameActivity.cpp>
#include <game-text-input/gametextinput.cpp>
extern "C" {
#include <game-activity/native_app_glue/android_native_app_glue.c>
}
#endif

#include <cstring>
#include <optional>
#include <span>
#include <sstream>

#include "screen.hpp"

namespace {

struct Game {
  JNIEnv* env = nullptr;
  std::optional<Screen> screen;
};

template <class... Words>
void say(const Words&... words) {
  std::ostringstream line;
  ((line << words << ' '), ...);
  __android_log_write(ANDROID_LOG_INFO, "game", line.str().c_str());
}

std::string text_of(JNIEnv& env, jobject string) {
  if (string == nullptr) return "null";
  const char* letters = env.GetStringUTFChars(static_cast<jstring>(string), nullptr);
  const std::string text = letters;
  env.ReleaseStringUTFChars(static_cast<jstring>(string), letters);
  return '"' + text + '"';
}

void ask_java(JNIEnv& env, jobject activity) {
  jclass type = env.GetObjectClass(activity);
  jobject intent = env.CallObjectMethod(activity, env.GetMethodID(type, "getIntent", "()Landroid/content/Intent;"));
  jmethodID extra =
      env.GetMethodID(env.GetObjectClass(intent), "getStringExtra", "(Ljava/lang/String;)Ljava/lang/String;");
  jstring key = env.NewStringUTF("args");
  jobject kept = env.NewGlobalRef(key);
  env.DeleteLocalRef(key);
  say("extra", text_of(env, kept), text_of(env, env.CallObjectMethod(intent, extra, kept)));
  env.DeleteGlobalRef(kept);

  jclass build = env.FindClass("android/os/Build");
  say("empty",
      text_of(env, env.GetStaticObjectField(build, env.GetStaticFieldID(build, "MODEL", "Ljava/lang/String;"))),
      env.CallFloatMethod(activity, env.GetMethodID(type, "scale", "(F)F"), 2.0),
      env.CallStaticIntMethod(type, env.GetStaticMethodID(type, "count", "()I")), int{env.ExceptionCheck()});

  jintArray array = env.NewIntArray(3);
  const jint seven = 7;
  env.SetIntArrayRegion(array, 2, 1, &seven);
  jint* numbers = env.GetIntArrayElements(array, nullptr);
  say("array", env.GetArrayLength(array), numbers[0], numbers[2]);
  env.ReleaseIntArrayElements(array, numbers, 0);
  say("assets", AAssetManager_fromJava(&env, activity) != nullptr);
}

void ask_libraries(JNIEnv* env, GameActivity* activity) {
  const Paddleboat_ErrorCode started = Paddleboat_init(env, activity->javaGameActivity);
  Paddleboat_Controller_Data data;
  say("controller", started, Paddleboat_getControllerData(0, &data) == PADDLEBOAT_ERROR_NO_CONTROLLER);
  const GameTextInputState name{"Ada", 3, {0, 0}, {SPAN_UNDEFINED, SPAN_UNDEFINED}};
  GameActivity_setImeEditorInfo(activity, TYPE_CLASS_TEXT, IME_ACTION_DONE, IME_FLAG_NO_FULLSCREEN);
  GameActivity_setTextInputState(activity, &name);
  GameActivity_getTextInputState(
      activity, [](void*, const GameTextInputState* state) { say("text", state->text_UTF8); }, nullptr);
}

void handle_command(android_app* app, int32_t command) {
  Game& game = *static_cast<Game*>(app->userData);
  switch (command) {
    case APP_CMD_INIT_WINDOW: {
      ANativeWindow* window = ANativeWindow_fromSurface(game.env, nullptr);
      game.screen.emplace(window);
      ANativeWindow_release(window);
      return say("window", ANativeWindow_getWidth(app->window));
    }
    case APP_CMD_TERM_WINDOW: game.screen.reset(); return say("no-window");
    case APP_CMD_SAVE_STATE:
      app->savedState = strdup("saved");
      app->savedStateSize = sizeof "saved";
      return say("save");
    case APP_CMD_START: return say("start");
    case APP_CMD_RESUME: return say("resume");
    case APP_CMD_PAUSE: return say("pause");
    case APP_CMD_STOP: return say("stop");
    case APP_CMD_LOW_MEMORY: return say("low-memory");
    case APP_CMD_CONFIG_CHANGED: return say("configuration");
    case APP_CMD_DESTROY: GameActivity_finish(app->activity); return say("destroy");
    default: return;
  }
}

void handle_key(android_app* app, JNIEnv& env, const GameActivityKeyEvent& key) {
  say("key", key.action, key.keyCode);
  if (key.action != AKEY_EVENT_ACTION_UP) return;
  if (key.keyCode == AKEYCODE_Q) GameActivity_finish(app->activity);
  if (key.keyCode != AKEYCODE_C) return;
  for (int i = 0; i < 5000; ++i) env.FindClass((std::to_string(i) + std::string(1000, '\n')).c_str());
}

void handle_input(android_app* app, JNIEnv& env) {
  android_input_buffer* input = android_app_swap_input_buffers(app);
  if (input == nullptr) return;
  for (const GameActivityMotionEvent& touch : std::span{input->motionEvents, input->motionEventsCount}) {
    if (Paddleboat_processGameActivityMotionInputEvent(&touch, sizeof touch) != 0) continue;
    say("touch", touch.action, GameActivityPointerAxes_getX(touch.pointers),
        GameActivityPointerAxes_getY(touch.pointers), GameActivityPointerAxes_getPressure(touch.pointers));
  }
  for (const GameActivityKeyEvent& key : std::span{input->keyEvents, input->keyEventsCount}) handle_key(app, env, key);
  android_app_clear_motion_events(input);
  android_app_clear_key_events(input);
}

}  // namespace

void android_main(android_app* app) {
  Game game;
  app->userData = &game;
  app->onAppCmd = handle_command;
  say("create", app->savedState != nullptr ? static_cast<const char*>(app->savedState) : "new");
  JavaVM& java = *app->activity->vm;
  say("detached", java.GetEnv(reinterpret_cast<void**>(&game.env), JNI_VERSION_1_6) == JNI_EDETACHED);
  java.AttachCurrentThread(&game.env, nullptr);
  ask_java(*game.env, app->activity->javaGameActivity);
  ask_libraries(game.env, app->activity);
  GameActivityPointerAxes_enableAxis(AMOTION_EVENT_AXIS_PRESSURE);

  while (app->destroyRequested == 0) {
    android_poll_source* source = nullptr;
    ALooper_pollOnce(game.screen ? 0 : -1, nullptr, nullptr, reinterpret_cast<void**>(&source));
    if (source != nullptr) source->process(app, source);
    handle_input(app, *game.env);
    if (source == nullptr && game.screen) game.screen->draw();
  }
  java.DetachCurrentThread();
}
