// Some games include this file by name.
#include <game-text-input/gametextinput.h>
#include <stdlib.h>
#include <string.h>

struct GameTextInput {
  GameTextInputState state;
  char* text;
};

GameTextInput* GameTextInput_init(JNIEnv*, uint32_t) {
  GameTextInput* input = static_cast<GameTextInput*>(calloc(1, sizeof(GameTextInput)));
  input->state = {"", 0, {0, 0}, {SPAN_UNDEFINED, SPAN_UNDEFINED}};
  return input;
}

void GameTextInput_destroy(GameTextInput* input) {
  if (input != nullptr) free(input->text);
  free(input);
}

void GameTextInput_setState(GameTextInput* input, const GameTextInputState* state) {
  if (state == nullptr) return;
  // The new text may be the old one, so that is freed last.
  char* const old = input->text;
  const bool has_text = state->text_UTF8 != nullptr && state->text_length > 0;
  input->text = has_text ? strndup(state->text_UTF8, static_cast<size_t>(state->text_length)) : strdup("");
  input->state = {input->text, static_cast<int32_t>(strlen(input->text)), state->selection, state->composingRegion};
  free(old);
}

void GameTextInput_getState(GameTextInput* input, GameTextInputGetStateCallback callback, void* context) {
  callback(context, &input->state);
}

void GameTextInput_getImeInsets(const GameTextInput*, ARect* insets) {
  vkeel_phone_faked(__func__);
  *insets = ARect();
}

void GameTextInput_setInputConnection(GameTextInput*, jobject) { vkeel_phone_faked(__func__); }
void GameTextInput_processEvent(GameTextInput*, jobject) { vkeel_phone_faked(__func__); }
void GameTextInput_processImeInsets(GameTextInput*, const ARect*) { vkeel_phone_faked(__func__); }
void GameTextInput_showIme(GameTextInput*, uint32_t) { vkeel_phone_faked(__func__); }
void GameTextInput_hideIme(GameTextInput*, uint32_t) { vkeel_phone_faked(__func__); }
void GameTextInput_restartInput(GameTextInput*) { vkeel_phone_faked(__func__); }
void GameTextInput_setEventCallback(GameTextInput*, GameTextInputEventCallback, void*) { vkeel_phone_faked(__func__); }
void GameTextInput_setImeInsetsCallback(GameTextInput*, GameTextInputImeInsetsCallback, void*) {
  vkeel_phone_faked(__func__);
}
