#include <paddleboat/paddleboat.h>

#include "faked.hpp"

static bool is_initialized;

Paddleboat_ErrorCode Paddleboat_init(JNIEnv*, jobject) {
  is_initialized = true;
  return faked(__func__, PADDLEBOAT_NO_ERROR);
}
bool Paddleboat_isInitialized() { return is_initialized; }
void Paddleboat_destroy(JNIEnv*) { is_initialized = faked(__func__, false); }

void Paddleboat_onStart(JNIEnv*) { vkeel_phone_faked(__func__); }
void Paddleboat_onStop(JNIEnv*) { vkeel_phone_faked(__func__); }
void Paddleboat_update(JNIEnv*) { vkeel_phone_faked(__func__); }
int32_t Paddleboat_processInputEvent(const AInputEvent*) { return faked(__func__, 0); }
int32_t Paddleboat_processGameActivityKeyInputEvent(const void*, size_t) { return faked(__func__, 0); }
int32_t Paddleboat_processGameActivityMotionInputEvent(const void*, size_t) { return faked(__func__, 0); }
uint64_t Paddleboat_getActiveAxisMask() { return faked(__func__, 0); }
int32_t Paddleboat_getLastKeycode() { return faked(__func__, 0); }
bool Paddleboat_getBackButtonConsumed() { return faked(__func__, false); }
void Paddleboat_setBackButtonConsumed(bool) { vkeel_phone_faked(__func__); }
bool Paddleboat_getPhysicalKeyboardStatus() { return faked(__func__, false); }
Paddleboat_Integrated_Motion_Sensor_Flags Paddleboat_getIntegratedMotionSensorFlags() {
  return faked(__func__, PADDLEBOAT_INTEGRATED_SENSOR_NONE);
}
void Paddleboat_setControllerStatusCallback(Paddleboat_ControllerStatusCallback, void*) { vkeel_phone_faked(__func__); }
void Paddleboat_setMotionDataCallback(Paddleboat_MotionDataCallback, void*) { vkeel_phone_faked(__func__); }
void Paddleboat_setMouseStatusCallback(Paddleboat_MouseStatusCallback, void*) { vkeel_phone_faked(__func__); }
void Paddleboat_setPhysicalKeyboardStatusCallback(Paddleboat_PhysicalKeyboardStatusCallback, void*) {
  vkeel_phone_faked(__func__);
}
Paddleboat_ErrorCode Paddleboat_setMotionDataCallbackWithIntegratedFlags(Paddleboat_MotionDataCallback,
                                                                         Paddleboat_Integrated_Motion_Sensor_Flags,
                                                                         void*) {
  return faked(__func__, PADDLEBOAT_NO_ERROR);
}
Paddleboat_ControllerStatus Paddleboat_getControllerStatus(int32_t) {
  return faked(__func__, PADDLEBOAT_CONTROLLER_INACTIVE);
}
Paddleboat_ErrorCode Paddleboat_getControllerData(int32_t, Paddleboat_Controller_Data*) {
  return faked(__func__, PADDLEBOAT_ERROR_NO_CONTROLLER);
}
Paddleboat_ErrorCode Paddleboat_getControllerInfo(int32_t, Paddleboat_Controller_Info*) {
  return faked(__func__, PADDLEBOAT_ERROR_NO_CONTROLLER);
}
Paddleboat_ErrorCode Paddleboat_getControllerName(int32_t, size_t, char*) {
  return faked(__func__, PADDLEBOAT_ERROR_NO_CONTROLLER);
}
Paddleboat_ErrorCode Paddleboat_setControllerLight(int32_t, Paddleboat_LightType, uint32_t, JNIEnv*) {
  return faked(__func__, PADDLEBOAT_ERROR_NO_CONTROLLER);
}
Paddleboat_ErrorCode Paddleboat_setControllerVibrationData(int32_t, const Paddleboat_Vibration_Data*, JNIEnv*) {
  return faked(__func__, PADDLEBOAT_ERROR_NO_CONTROLLER);
}
Paddleboat_MouseStatus Paddleboat_getMouseStatus() { return faked(__func__, PADDLEBOAT_MOUSE_NONE); }
Paddleboat_ErrorCode Paddleboat_getMouseData(Paddleboat_Mouse_Data*) {
  return faked(__func__, PADDLEBOAT_ERROR_NO_MOUSE);
}
void Paddleboat_addControllerRemapData(Paddleboat_Remap_Addition_Mode, int32_t,
                                       const Paddleboat_Controller_Mapping_Data*) {
  vkeel_phone_faked(__func__);
}
Paddleboat_ErrorCode Paddleboat_addControllerRemapDataFromFd(Paddleboat_Remap_Addition_Mode, int) {
  return faked(__func__, PADDLEBOAT_NO_ERROR);
}
Paddleboat_ErrorCode Paddleboat_addControllerRemapDataFromFileBuffer(Paddleboat_Remap_Addition_Mode, const void*,
                                                                     size_t) {
  return faked(__func__, PADDLEBOAT_NO_ERROR);
}
int32_t Paddleboat_getControllerRemapTableData(int32_t, Paddleboat_Controller_Mapping_Data*) {
  return faked(__func__, 0);
}
