// Stands in for Paddleboat, the game controller library. No controller, mouse or keyboard is ever connected.
#pragma once
#include <android/input.h>
#include <common/gamesdk_common.h>
#include <jni.h>

#define PADDLEBOAT_PACKED_VERSION ANDROID_GAMESDK_PACKED_VERSION(2, 1, 0)
#define PADDLEBOAT_MAPPING_FILE_IDENTIFIER 0xadd1eb0a
#define PADDLEBOAT_MAX_CONTROLLERS 8
#define PADDLEBOAT_STRING_TABLE_ENTRY_MAX_SIZE 64

typedef enum Paddleboat_ErrorCode {
  PADDLEBOAT_NO_ERROR = 0,
  PADDLEBOAT_ERROR_ALREADY_INITIALIZED = -2000,
  PADDLEBOAT_ERROR_NOT_INITIALIZED = -2001,
  PADDLEBOAT_ERROR_INIT_GCM_FAILURE = -2002,
  PADDLEBOAT_ERROR_INVALID_CONTROLLER_INDEX = -2003,
  PADDLEBOAT_ERROR_NO_CONTROLLER = -2004,
  PADDLEBOAT_ERROR_NO_MOUSE = -2005,
  PADDLEBOAT_ERROR_FEATURE_NOT_SUPPORTED = -2006,
  PADDLEBOAT_ERROR_INVALID_PARAMETER = -2007,
} Paddleboat_ErrorCode;

typedef enum Paddleboat_Buttons {
  PADDLEBOAT_BUTTON_DPAD_UP = 1 << 0,
  PADDLEBOAT_BUTTON_DPAD_LEFT = 1 << 1,
  PADDLEBOAT_BUTTON_DPAD_DOWN = 1 << 2,
  PADDLEBOAT_BUTTON_DPAD_RIGHT = 1 << 3,
  PADDLEBOAT_BUTTON_A = 1 << 4,
  PADDLEBOAT_BUTTON_B = 1 << 5,
  PADDLEBOAT_BUTTON_X = 1 << 6,
  PADDLEBOAT_BUTTON_Y = 1 << 7,
  PADDLEBOAT_BUTTON_L1 = 1 << 8,
  PADDLEBOAT_BUTTON_L2 = 1 << 9,
  PADDLEBOAT_BUTTON_L3 = 1 << 10,
  PADDLEBOAT_BUTTON_R1 = 1 << 11,
  PADDLEBOAT_BUTTON_R2 = 1 << 12,
  PADDLEBOAT_BUTTON_R3 = 1 << 13,
  PADDLEBOAT_BUTTON_SELECT = 1 << 14,
  PADDLEBOAT_BUTTON_START = 1 << 15,
  PADDLEBOAT_BUTTON_SYSTEM = 1 << 16,
  PADDLEBOAT_BUTTON_TOUCHPAD = 1 << 17,
  PADDLEBOAT_BUTTON_AUX1 = 1 << 18,
  PADDLEBOAT_BUTTON_AUX2 = 1 << 19,
  PADDLEBOAT_BUTTON_AUX3 = 1 << 20,
  PADDLEBOAT_BUTTON_AUX4 = 1 << 21,
  PADDLEBOAT_BUTTON_COUNT = 22,
} Paddleboat_Buttons;

typedef enum Paddleboat_Controller_Flags {
  PADDLEBOAT_CONTROLLER_FLAG_GENERIC_PROFILE = 1 << 4,
  PADDLEBOAT_CONTROLLER_FLAG_ACCELEROMETER = 1 << 22,
  PADDLEBOAT_CONTROLLER_FLAG_GYROSCOPE = 1 << 23,
  PADDLEBOAT_CONTROLLER_FLAG_LIGHT_PLAYER = 1 << 24,
  PADDLEBOAT_CONTROLLER_FLAG_LIGHT_RGB = 1 << 25,
  PADDLEBOAT_CONTROLLER_FLAG_BATTERY = 1 << 26,
  PADDLEBOAT_CONTROLLER_FLAG_VIBRATION = 1 << 27,
  PADDLEBOAT_CONTROLLER_FLAG_VIBRATION_DUAL_MOTOR = 1 << 28,
  PADDLEBOAT_CONTROLLER_FLAG_TOUCHPAD = 1 << 29,
  PADDLEBOAT_CONTROLLER_FLAG_VIRTUAL_MOUSE = 1 << 30,
} Paddleboat_Controller_Flags;

typedef enum Paddleboat_Mouse_Buttons {
  PADDLEBOAT_MOUSE_BUTTON_LEFT = 1 << 0,
  PADDLEBOAT_MOUSE_BUTTON_RIGHT = 1 << 1,
  PADDLEBOAT_MOUSE_BUTTON_MIDDLE = 1 << 2,
  PADDLEBOAT_MOUSE_BUTTON_BACK = 1 << 3,
  PADDLEBOAT_MOUSE_BUTTON_FORWARD = 1 << 4,
  PADDLEBOAT_MOUSE_BUTTON_6 = 1 << 5,
  PADDLEBOAT_MOUSE_BUTTON_7 = 1 << 6,
  PADDLEBOAT_MOUSE_BUTTON_8 = 1 << 7,
} Paddleboat_Mouse_Buttons;

typedef enum Paddleboat_Mapping_Axis {
  PADDLEBOAT_MAPPING_AXIS_LEFTSTICK_X,
  PADDLEBOAT_MAPPING_AXIS_LEFTSTICK_Y,
  PADDLEBOAT_MAPPING_AXIS_RIGHTSTICK_X,
  PADDLEBOAT_MAPPING_AXIS_RIGHTSTICK_Y,
  PADDLEBOAT_MAPPING_AXIS_L1,
  PADDLEBOAT_MAPPING_AXIS_L2,
  PADDLEBOAT_MAPPING_AXIS_R1,
  PADDLEBOAT_MAPPING_AXIS_R2,
  PADDLEBOAT_MAPPING_AXIS_HATX,
  PADDLEBOAT_MAPPING_AXIS_HATY,
  PADDLEBOAT_MAPPING_AXIS_COUNT,
} Paddleboat_Mapping_Axis;

typedef enum Paddleboat_Ignored_Axis {
  PADDLEBOAT_AXIS_BUTTON_IGNORED = 0xFE,
  PADDLEBOAT_AXIS_IGNORED = 0xFFFE,
} Paddleboat_Ignored_Axis;

typedef enum Paddleboat_Ignored_Buttons {
  PADDLEBOAT_BUTTON_IGNORED = 0xFFFE,
} Paddleboat_Ignored_Buttons;

typedef enum Paddleboat_BatteryStatus {
  PADDLEBOAT_CONTROLLER_BATTERY_UNKNOWN,
  PADDLEBOAT_CONTROLLER_BATTERY_CHARGING,
  PADDLEBOAT_CONTROLLER_BATTERY_DISCHARGING,
  PADDLEBOAT_CONTROLLER_BATTERY_NOT_CHARGING,
  PADDLEBOAT_CONTROLLER_BATTERY_FULL,
} Paddleboat_BatteryStatus;

typedef enum Paddleboat_ControllerStatus {
  PADDLEBOAT_CONTROLLER_INACTIVE,
  PADDLEBOAT_CONTROLLER_ACTIVE,
  PADDLEBOAT_CONTROLLER_JUST_CONNECTED,
  PADDLEBOAT_CONTROLLER_JUST_DISCONNECTED,
} Paddleboat_ControllerStatus;

typedef enum Paddleboat_ControllerButtonLayout {
  PADDLEBOAT_CONTROLLER_LAYOUT_STANDARD,
  PADDLEBOAT_CONTROLLER_LAYOUT_SHAPES,
  PADDLEBOAT_CONTROLLER_LAYOUT_REVERSE,
  PADDLEBOAT_CONTROLLER_LAYOUT_ARCADE_STICK,
  PADDLEBOAT_CONTROLLER_LAYOUT_MASK = 3,
} Paddleboat_ControllerButtonLayout;

typedef enum Paddleboat_LightType {
  PADDLEBOAT_LIGHT_PLAYER_NUMBER,
  PADDLEBOAT_LIGHT_RGB,
} Paddleboat_LightType;

typedef enum Paddleboat_Motion_Type {
  PADDLEBOAT_MOTION_ACCELEROMETER,
  PADDLEBOAT_MOTION_GYROSCOPE,
} Paddleboat_Motion_Type;

typedef enum Paddleboat_Integrated_Motion_Sensor_Flags {
  PADDLEBOAT_INTEGRATED_SENSOR_NONE,
  PADDLEBOAT_INTEGRATED_SENSOR_ACCELEROMETER,
  PADDLEBOAT_INTEGRATED_SENSOR_GYROSCOPE,
} Paddleboat_Integrated_Motion_Sensor_Flags;

typedef enum Paddleboat_Motion_Data_Callback_Sensor_Index {
  PADDLEBOAT_INTEGRATED_SENSOR_INDEX = 1 << 30,
} Paddleboat_Motion_Data_Callback_Sensor_Index;

typedef enum Paddleboat_MouseStatus {
  PADDLEBOAT_MOUSE_NONE,
  PADDLEBOAT_MOUSE_CONTROLLER_EMULATED,
  PADDLEBOAT_MOUSE_PHYSICAL,
} Paddleboat_MouseStatus;

typedef enum Paddleboat_Remap_Addition_Mode {
  PADDLEBOAT_REMAP_ADD_MODE_DEFAULT,
  PADDLEBOAT_REMAP_ADD_MODE_REPLACE_ALL,
} Paddleboat_Remap_Addition_Mode;

typedef struct Paddleboat_Controller_Battery {
  Paddleboat_BatteryStatus batteryStatus;
  float batteryLevel;
} Paddleboat_Controller_Battery;

typedef struct Paddleboat_Controller_Pointer {
  float pointerX, pointerY;
} Paddleboat_Controller_Pointer;

typedef struct Paddleboat_Controller_Thumbstick {
  float stickX, stickY;
} Paddleboat_Controller_Thumbstick;

typedef struct Paddleboat_Controller_Thumbstick_Precision {
  float stickFlatX, stickFlatY, stickFuzzX, stickFuzzY;
} Paddleboat_Controller_Thumbstick_Precision;

typedef struct Paddleboat_Controller_Data {
  uint64_t timestamp;
  uint32_t buttonsDown;
  Paddleboat_Controller_Thumbstick leftStick, rightStick;
  float triggerL1, triggerL2, triggerR1, triggerR2;
  Paddleboat_Controller_Pointer virtualPointer;
  Paddleboat_Controller_Battery battery;
} Paddleboat_Controller_Data;

typedef struct Paddleboat_Controller_Info {
  uint32_t controllerFlags;
  int32_t controllerNumber, vendorId, productId, deviceId;
  Paddleboat_Controller_Thumbstick_Precision leftStickPrecision, rightStickPrecision;
} Paddleboat_Controller_Info;

typedef struct Paddleboat_Motion_Data {
  uint64_t timestamp;
  Paddleboat_Motion_Type motionType;
  float motionX, motionY, motionZ;
} Paddleboat_Motion_Data;

typedef struct Paddleboat_Mouse_Data {
  uint64_t timestamp;
  uint32_t buttonsDown;
  int32_t mouseScrollDeltaH, mouseScrollDeltaV;
  float mouseX, mouseY;
} Paddleboat_Mouse_Data;

typedef struct Paddleboat_Vibration_Data {
  int32_t durationLeft, durationRight;
  float intensityLeft, intensityRight;
} Paddleboat_Vibration_Data;

typedef struct Paddleboat_Controller_Mapping_Data {
  int16_t minimumEffectiveApiLevel, maximumEffectiveApiLevel;
  int32_t vendorId, productId, flags;
  uint16_t axisMapping[PADDLEBOAT_MAPPING_AXIS_COUNT];
  uint8_t axisPositiveButtonMapping[PADDLEBOAT_MAPPING_AXIS_COUNT];
  uint8_t axisNegativeButtonMapping[PADDLEBOAT_MAPPING_AXIS_COUNT];
  uint16_t buttonMapping[PADDLEBOAT_BUTTON_COUNT];
} Paddleboat_Controller_Mapping_Data;

typedef void (*Paddleboat_ControllerStatusCallback)(int32_t index, Paddleboat_ControllerStatus status, void* context);
typedef void (*Paddleboat_MotionDataCallback)(int32_t index, const Paddleboat_Motion_Data* motion, void* context);
typedef void (*Paddleboat_MouseStatusCallback)(Paddleboat_MouseStatus status, void* context);
typedef void (*Paddleboat_PhysicalKeyboardStatusCallback)(bool connected, void* context);

__BEGIN_DECLS
Paddleboat_ErrorCode Paddleboat_init(JNIEnv*, jobject);
bool Paddleboat_isInitialized(void);
void Paddleboat_destroy(JNIEnv*);
void Paddleboat_onStart(JNIEnv*);
void Paddleboat_onStop(JNIEnv*);
void Paddleboat_update(JNIEnv*);
int32_t Paddleboat_processInputEvent(const AInputEvent*);
int32_t Paddleboat_processGameActivityKeyInputEvent(const void*, size_t);
int32_t Paddleboat_processGameActivityMotionInputEvent(const void*, size_t);
uint64_t Paddleboat_getActiveAxisMask(void);
int32_t Paddleboat_getLastKeycode(void);
bool Paddleboat_getBackButtonConsumed(void);
void Paddleboat_setBackButtonConsumed(bool);
bool Paddleboat_getPhysicalKeyboardStatus(void);
Paddleboat_Integrated_Motion_Sensor_Flags Paddleboat_getIntegratedMotionSensorFlags(void);
void Paddleboat_setControllerStatusCallback(Paddleboat_ControllerStatusCallback, void*);
void Paddleboat_setMotionDataCallback(Paddleboat_MotionDataCallback, void*);
void Paddleboat_setMouseStatusCallback(Paddleboat_MouseStatusCallback, void*);
void Paddleboat_setPhysicalKeyboardStatusCallback(Paddleboat_PhysicalKeyboardStatusCallback, void*);
Paddleboat_ErrorCode Paddleboat_setMotionDataCallbackWithIntegratedFlags(Paddleboat_MotionDataCallback,
                                                                         Paddleboat_Integrated_Motion_Sensor_Flags,
                                                                         void*);
Paddleboat_ControllerStatus Paddleboat_getControllerStatus(int32_t);
Paddleboat_ErrorCode Paddleboat_getControllerData(int32_t, Paddleboat_Controller_Data*);
Paddleboat_ErrorCode Paddleboat_getControllerInfo(int32_t, Paddleboat_Controller_Info*);
Paddleboat_ErrorCode Paddleboat_getControllerName(int32_t, size_t, char*);
Paddleboat_ErrorCode Paddleboat_setControllerLight(int32_t, Paddleboat_LightType, uint32_t, JNIEnv*);
Paddleboat_ErrorCode Paddleboat_setControllerVibrationData(int32_t, const Paddleboat_Vibration_Data*, JNIEnv*);
Paddleboat_MouseStatus Paddleboat_getMouseStatus(void);
Paddleboat_ErrorCode Paddleboat_getMouseData(Paddleboat_Mouse_Data*);
void Paddleboat_addControllerRemapData(Paddleboat_Remap_Addition_Mode, int32_t,
                                       const Paddleboat_Controller_Mapping_Data*);
Paddleboat_ErrorCode Paddleboat_addControllerRemapDataFromFd(Paddleboat_Remap_Addition_Mode, int);
Paddleboat_ErrorCode Paddleboat_addControllerRemapDataFromFileBuffer(Paddleboat_Remap_Addition_Mode, const void*,
                                                                     size_t);
int32_t Paddleboat_getControllerRemapTableData(int32_t, Paddleboat_Controller_Mapping_Data*);
__END_DECLS
