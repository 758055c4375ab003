// Stands in for GameActivity on the simulated phone. It has the names of releases 1 to 4, and not their binary layout.
#pragma once
#include <android/asset_manager.h>
#include <android/native_window.h>
#include <game-activity/GameActivityEvents.h>
#include <game-text-input/gametextinput.h>

#define GAMEACTIVITY_MAJOR_VERSION 4
#define GAMEACTIVITY_MINOR_VERSION 0
#define GAMEACTIVITY_BUGFIX_VERSION 0
#define GAMEACTIVITY_PACKED_VERSION ANDROID_GAMESDK_PACKED_VERSION(4, 0, 0)

typedef struct GameActivity {
  struct GameActivityCallbacks* callbacks;
  JavaVM* vm;
  JNIEnv* env;
  jobject javaGameActivity;
  const char *internalDataPath, *externalDataPath;
  int32_t sdkVersion;
  void* instance;
  AAssetManager* assetManager;
  const char* obbPath;
} GameActivity;

typedef void (*SaveInstanceStateRecallback)(const char* bytes, int size, void* context);

typedef struct GameActivityCallbacks {
  void (*onStart)(GameActivity*);
  void (*onResume)(GameActivity*);
  void (*onSaveInstanceState)(GameActivity*, SaveInstanceStateRecallback save, void* context);
  void (*onPause)(GameActivity*);
  void (*onStop)(GameActivity*);
  void (*onDestroy)(GameActivity*);
  void (*onWindowFocusChanged)(GameActivity*, bool focused);
  void (*onNativeWindowCreated)(GameActivity*, ANativeWindow*);
  void (*onNativeWindowResized)(GameActivity*, ANativeWindow*, int32_t width, int32_t height);
  void (*onNativeWindowRedrawNeeded)(GameActivity*, ANativeWindow*);
  void (*onNativeWindowDestroyed)(GameActivity*, ANativeWindow*);
  void (*onConfigurationChanged)(GameActivity*);
  void (*onTrimMemory)(GameActivity*, int level);
  bool (*onTouchEvent)(GameActivity*, const GameActivityMotionEvent*);
  bool (*onKeyDown)(GameActivity*, const GameActivityKeyEvent*);
  bool (*onKeyUp)(GameActivity*, const GameActivityKeyEvent*);
  void (*onWindowInsetsChanged)(GameActivity*);
  void (*onContentRectChanged)(GameActivity*, const ARect*);
  // The phone has no keyboard, so it never calls these three.
  void (*onTextInputEvent)(GameActivity*, const GameTextInputState*);
  void (*onSoftwareKeyboardVisibilityChanged)(GameActivity*, bool visible);
  bool (*onEditorAction)(GameActivity*, int action);
} GameActivityCallbacks;

typedef enum GameActivityTrimMemoryLevel {
  GAMEACTIVITY_TRIM_MEMORY_RUNNING_MODERATE = 5,
  GAMEACTIVITY_TRIM_MEMORY_RUNNING_LOW = 10,
  GAMEACTIVITY_TRIM_MEMORY_RUNNING_CRITICAL = 15,
  GAMEACTIVITY_TRIM_MEMORY_UI_HIDDEN = 20,
  GAMEACTIVITY_TRIM_MEMORY_BACKGROUND = 40,
  GAMEACTIVITY_TRIM_MEMORY_MODERATE = 60,
  GAMEACTIVITY_TRIM_MEMORY_COMPLETE = 80,
} GameActivityTrimMemoryLevel;

typedef enum GameActivitySetWindowFlags {
  GAMEACTIVITY_FLAG_ALLOW_LOCK_WHILE_SCREEN_ON = 1 << 0,
  GAMEACTIVITY_FLAG_DIM_BEHIND = 1 << 1,
  GAMEACTIVITY_FLAG_BLUR_BEHIND = 1 << 2,
  GAMEACTIVITY_FLAG_NOT_FOCUSABLE = 1 << 3,
  GAMEACTIVITY_FLAG_NOT_TOUCHABLE = 1 << 4,
  GAMEACTIVITY_FLAG_NOT_TOUCH_MODAL = 1 << 5,
  GAMEACTIVITY_FLAG_TOUCHABLE_WHEN_WAKING = 1 << 6,
  GAMEACTIVITY_FLAG_KEEP_SCREEN_ON = 1 << 7,
  GAMEACTIVITY_FLAG_LAYOUT_IN_SCREEN = 1 << 8,
  GAMEACTIVITY_FLAG_LAYOUT_NO_LIMITS = 1 << 9,
  GAMEACTIVITY_FLAG_FULLSCREEN = 1 << 10,
  GAMEACTIVITY_FLAG_FORCE_NOT_FULLSCREEN = 1 << 11,
  GAMEACTIVITY_FLAG_DITHER = 1 << 12,
  GAMEACTIVITY_FLAG_SECURE = 1 << 13,
  GAMEACTIVITY_FLAG_SCALED = 1 << 14,
  GAMEACTIVITY_FLAG_IGNORE_CHEEK_PRESSES = 1 << 15,
  GAMEACTIVITY_FLAG_LAYOUT_INSET_DECOR = 1 << 16,
  GAMEACTIVITY_FLAG_ALT_FOCUSABLE_IM = 1 << 17,
  GAMEACTIVITY_FLAG_WATCH_OUTSIDE_TOUCH = 1 << 18,
  GAMEACTIVITY_FLAG_SHOW_WHEN_LOCKED = 1 << 19,
  GAMEACTIVITY_FLAG_SHOW_WALLPAPER = 1 << 20,
  GAMEACTIVITY_FLAG_TURN_SCREEN_ON = 1 << 21,
  GAMEACTIVITY_FLAG_DISMISS_KEYGUARD = 1 << 22,
} GameActivitySetWindowFlags;

typedef enum GameActivityShowSoftInputFlags {
  GAMEACTIVITY_SHOW_SOFT_INPUT_IMPLICIT = 1,
  GAMEACTIVITY_SHOW_SOFT_INPUT_FORCED = 2,
} GameActivityShowSoftInputFlags;

typedef enum GameActivityHideSoftInputFlags {
  GAMEACTIVITY_HIDE_SOFT_INPUT_IMPLICIT_ONLY = 1,
  GAMEACTIVITY_HIDE_SOFT_INPUT_NOT_ALWAYS = 2,
} GameActivityHideSoftInputFlags;

__BEGIN_DECLS
typedef void GameActivity_createFunc(GameActivity* activity, void* state, size_t size);
/// The game defines it, or the native app glue does.
GameActivity_createFunc GameActivity_onCreate;

/// On Android, Java enters the library by this name, so every game exports it. The phone enters there too.
struct ANativeActivity;
__attribute__((visibility("default"))) void Java_com_google_androidgamesdk_GameActivity_initializeNativeCode(
    struct ANativeActivity* native, void* state, size_t size);

void GameActivity_finish(GameActivity* activity);
void GameActivity_setWindowFlags(GameActivity* activity, uint32_t added, uint32_t removed);
void GameActivity_setWindowFormat(GameActivity* activity, int32_t format);
void GameActivity_getWindowInsets(GameActivity* activity, GameCommonInsetsType type, ARect* insets);

void GameActivity_showSoftInput(GameActivity* activity, uint32_t flags);
void GameActivity_hideSoftInput(GameActivity* activity, uint32_t flags);
void GameActivity_restartInput(GameActivity* activity);
bool GameActivity_isSoftwareKeyboardVisible(GameActivity* activity);
/// The three numbers are enumerations from release 3, and plain integers before it.
void GameActivity_setImeEditorInfo(GameActivity* activity, int type, int action, int options);
GameTextInput* GameActivity_getTextInput(const GameActivity* activity);
void GameActivity_setTextInputState(GameActivity* activity, const GameTextInputState* state);
void GameActivity_getTextInputState(GameActivity* activity, GameTextInputGetStateCallback callback, void* context);

float GameActivity_getFontScale(GameActivity* activity);
int GameActivity_getOrientation(GameActivity* activity);
int GameActivity_getColorMode(GameActivity* activity);
int GameActivity_getDensityDpi(GameActivity* activity);
int GameActivity_getFontWeightAdjustment(GameActivity* activity);
int GameActivity_getHardKeyboardHidden(GameActivity* activity);
int GameActivity_getKeyboard(GameActivity* activity);
int GameActivity_getKeyboardHidden(GameActivity* activity);
int GameActivity_getLocalesCount(GameActivity* activity);
int GameActivity_getMcc(GameActivity* activity);
int GameActivity_getMnc(GameActivity* activity);
int GameActivity_getNavigation(GameActivity* activity);
int GameActivity_getNavigationHidden(GameActivity* activity);
int GameActivity_getScreenHeightDp(GameActivity* activity);
int GameActivity_getScreenLayout(GameActivity* activity);
int GameActivity_getScreenWidthDp(GameActivity* activity);
int GameActivity_getSmallestScreenWidthDp(GameActivity* activity);
int GameActivity_getTouchscreen(GameActivity* activity);
int GameActivity_getUIMode(GameActivity* activity);
int GameActivity_getLocaleLanguage(char* text, size_t room, GameActivity* activity, size_t index);
int GameActivity_getLocaleScript(char* text, size_t room, GameActivity* activity, size_t index);
int GameActivity_getLocaleCountry(char* text, size_t room, GameActivity* activity, size_t index);
int GameActivity_getLocaleVariant(char* text, size_t room, GameActivity* activity, size_t index);
__END_DECLS
