// Stands in for GameTextInput. It keeps the text that the game sets, and no keyboard ever opens.
#pragma once
#include <android/rect.h>
#include <common/gamesdk_common.h>
#include <game-text-input/gamecommon.h>
#include <jni.h>

typedef struct GameTextInput GameTextInput;

typedef struct GameTextInputSpan {
  int32_t start, end;
} GameTextInputSpan;

typedef struct GameTextInputState {
  const char* text_UTF8;
  int32_t text_length;
  GameTextInputSpan selection, composingRegion;
} GameTextInputState;

typedef enum GameTextInputSpanFlag {
  SPAN_UNDEFINED = -1,
} GameTextInputSpanFlag;

typedef enum ShowImeFlags {
  SHOW_IME_UNDEFINED,
  SHOW_IMPLICIT,
  SHOW_FORCED,
} ShowImeFlags;

typedef enum HideImeFlags {
  HIDE_IME_UNDEFINED,
  HIDE_IMPLICIT_ONLY,
  HIDE_NOT_ALWAYS,
} HideImeFlags;

typedef enum GameTextInputType {
  TYPE_NULL = 0,
  TYPE_CLASS_TEXT = 1,
  TYPE_CLASS_NUMBER = 2,
  TYPE_CLASS_PHONE = 3,
  TYPE_CLASS_DATETIME = 4,
  TYPE_MASK_CLASS = 0xf,
  TYPE_MASK_VARIATION = 0xff0,
  TYPE_MASK_FLAGS = 0xfff000,
  TYPE_TEXT_VARIATION_NORMAL = 0,
  TYPE_TEXT_VARIATION_URI = 0x10,
  TYPE_TEXT_VARIATION_EMAIL_ADDRESS = 0x20,
  TYPE_TEXT_VARIATION_PERSON_NAME = 0x60,
  TYPE_TEXT_VARIATION_PASSWORD = 0x80,
  TYPE_TEXT_VARIATION_VISIBLE_PASSWORD = 0x90,
  TYPE_NUMBER_VARIATION_NORMAL = 0,
  TYPE_NUMBER_VARIATION_PASSWORD = 0x10,
  TYPE_NUMBER_FLAG_SIGNED = 1 << 12,
  TYPE_NUMBER_FLAG_DECIMAL = 1 << 13,
  TYPE_TEXT_FLAG_CAP_CHARACTERS = 1 << 12,
  TYPE_TEXT_FLAG_CAP_WORDS = 1 << 13,
  TYPE_TEXT_FLAG_CAP_SENTENCES = 1 << 14,
  TYPE_TEXT_FLAG_AUTO_CORRECT = 1 << 15,
  TYPE_TEXT_FLAG_AUTO_COMPLETE = 1 << 16,
  TYPE_TEXT_FLAG_MULTI_LINE = 1 << 17,
  TYPE_TEXT_FLAG_IME_MULTI_LINE = 1 << 18,
  TYPE_TEXT_FLAG_NO_SUGGESTIONS = 1 << 19,
} GameTextInputType;

typedef enum GameTextInputActionType {
  IME_ACTION_UNSPECIFIED,
  IME_ACTION_NONE,
  IME_ACTION_GO,
  IME_ACTION_SEARCH,
  IME_ACTION_SEND,
  IME_ACTION_NEXT,
  IME_ACTION_DONE,
  IME_ACTION_PREVIOUS,
} GameTextInputActionType;

typedef enum GameTextInputImeOptions {
  IME_NULL = 0,
  IME_MASK_ACTION = 0xff,
  IME_FLAG_NO_PERSONALIZED_LEARNING = 1 << 24,
  IME_FLAG_NO_FULLSCREEN = 1 << 25,
  IME_FLAG_NAVIGATE_PREVIOUS = 1 << 26,
  IME_FLAG_NAVIGATE_NEXT = 1 << 27,
  IME_FLAG_NO_EXTRACT_UI = 1 << 28,
  IME_FLAG_NO_ACCESSORY_ACTION = 1 << 29,
  IME_FLAG_NO_ENTER_ACTION = 1 << 30,
  IME_FLAG_FORCE_ASCII = INT32_MIN,
} GameTextInputImeOptions;

typedef void (*GameTextInputGetStateCallback)(void* context, const GameTextInputState* state);
typedef GameTextInputGetStateCallback GameTextInputEventCallback;
typedef void (*GameTextInputImeInsetsCallback)(void* context, const ARect* insets);

__BEGIN_DECLS
GameTextInput* GameTextInput_init(JNIEnv* env, uint32_t longest);
void GameTextInput_destroy(GameTextInput* input);
void GameTextInput_setState(GameTextInput* input, const GameTextInputState* state);
void GameTextInput_getState(GameTextInput* input, GameTextInputGetStateCallback callback, void* context);
void GameTextInput_getImeInsets(const GameTextInput* input, ARect* insets);
void GameTextInput_setInputConnection(GameTextInput* input, jobject connection);
void GameTextInput_processEvent(GameTextInput* input, jobject event);
void GameTextInput_processImeInsets(GameTextInput* input, const ARect* insets);
void GameTextInput_showIme(GameTextInput* input, uint32_t flags);
void GameTextInput_hideIme(GameTextInput* input, uint32_t flags);
void GameTextInput_restartInput(GameTextInput* input);
void GameTextInput_setEventCallback(GameTextInput* input, GameTextInputEventCallback callback, void* context);
void GameTextInput_setImeInsetsCallback(GameTextInput* input, GameTextInputImeInsetsCallback callback, void* context);
__END_DECLS
