/* vkeel for C99 and C++11, for an engine that makes its own device and submits. Compile vkeel_c.cpp once, as C++20.
 *
 *   Vkeel* vkeel = vkeel_create(&options);
 *   if (vkeel_decide(vkeel, &requirements, &verdict) != VKEEL_OK) return run_gles(vkeel_error(vkeel).message);
 *   vkeel_adopt(vkeel, &device);                              // once the engine has made its instance and device
 *   vkeel_create_swapchain(vkeel, &swapchain_options, &swapchain);
 *   vkeel_attach(swapchain, &window);
 *
 *   if (vkeel_pace(swapchain, &frame) == VKEEL_OK && vkeel_acquire(swapchain, &image) == VKEEL_OK)
 *     vkeel_present(swapchain, record_and_submit(&image), NULL);
 *
 * A zeroed struct has the defaults, and vkeel copies what it is given unless a member says otherwise. A handle is for
 * one thread at a time unless a function says otherwise. A callback must not call vkeel or throw. A null handle gives
 * VKEEL_ERROR_INVALID_ARGUMENT, zeros or no effect. Times are nanoseconds on the steady clock. See docs/c-api.md. */
#ifndef VKEEL_H
#define VKEEL_H

#ifndef VULKAN_CORE_H_
#include <vulkan/vulkan_core.h>
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */
#ifdef __cplusplus
extern "C" {
#endif

struct ANativeWindow;
/* One launch: the log, the crash marker and the adopted device. */
typedef struct Vkeel Vkeel;
/* One window's surface, swapchain and pacing. */
typedef struct VkeelSwapchain VkeelSwapchain;

/* ---- Results. */

/* A status above 0 means that the frame was skipped, so try again. docs/symptoms.md explains each error. */
typedef enum VkeelStatus {
  VKEEL_OK = 0,
  VKEEL_SKIP_NO_WINDOW = 1,
  VKEEL_SKIP_ZERO_SIZE = 2,
  VKEEL_SKIP_TIMEOUT = 3,
  VKEEL_SKIP_OUT_OF_DATE = 4,
  VKEEL_SKIP_NOT_DUE = 5,
  VKEEL_ERROR_NO_LIBRARY = -1,
  VKEEL_ERROR_NO_DRIVER = -2,
  VKEEL_ERROR_NO_DEVICE = -3,
  VKEEL_ERROR_VERSION_TOO_LOW = -4,
  VKEEL_ERROR_MISSING_LAYER = -5,
  VKEEL_ERROR_MISSING_EXTENSION = -6,
  VKEEL_ERROR_NO_SUITABLE_DEVICE = -7,
  VKEEL_ERROR_UNSUPPORTED = -8,
  VKEEL_ERROR_INVALID_ARGUMENT = -9,
  VKEEL_ERROR_OUT_OF_MEMORY = -10,
  VKEEL_ERROR_DEVICE_LOST = -11,
  VKEEL_ERROR_VULKAN_CALL_FAILED = -12,
  VKEEL_ERROR_RULED_OUT = -13,
  VKEEL_ERROR_CRASHED_BEFORE = -14,
  VKEEL_ERROR_FILE_MISSING = -15,
  VKEEL_ERROR_FILE_FAILED = -16,
  VKEEL_ERROR_BAD_DATA = -17,
  VKEEL_ERROR_LOST_BEFORE = -18
} VkeelStatus;

typedef struct VkeelError {
  VkeelStatus code;
  VkResult result;     /* What the Vulkan call returned, or VK_SUCCESS if vkeel itself refused. */
  const char* message; /* Never null. Valid until the handle's next failure. */
} VkeelError;

/* Return the handle's latest failure. The code is VKEEL_OK if there has been none. */
VkeelError vkeel_error(const Vkeel* vkeel);
VkeelError vkeel_swapchain_error(const VkeelSwapchain* swapchain);

/* ---- The launch. */

typedef enum VkeelSeverity { VKEEL_DEBUG, VKEEL_INFO, VKEEL_WARNING, VKEEL_ERROR } VkeelSeverity;

/* A replacement for the real system, for tests. <vkeel-phone/phone.h> gives the simulated phone's. */
typedef struct VkeelSystem {
  int android_api_level;                          /* 0 if it is not Android. */
  int (*property)(const char* name, char* value); /* As __system_property_get: it writes at most 92 bytes. */
  void* (*ndk_function)(const char* name);        /* Finds a function of libandroid.so, or returns null. */
  int64_t (*now)(void);                           /* Give both of these or neither. */
  void (*sleep_until)(int64_t time);
} VkeelSystem;

typedef struct VkeelOptions {
  const char* crash_marker_folder; /* A UTF-8 path that must exist. Without one there is no crash marker. */
  const char* app_version;         /* The marker expires when this changes. */
  /* May be called on any thread. `id` is from docs/reasons.md. By default messages go to stderr or logcat. */
  void (*log)(void* user, VkeelSeverity severity, const char* id, const char* text);
  void* user;
  const VkeelSystem* system; /* By default the real one. */
} VkeelOptions;

/* Creates the handle, with no Vulkan call. `options` may be null. Returns null only if memory ran out. */
Vkeel* vkeel_create(const VkeelOptions* options);
/* Destroys the handle, and records that this launch did not crash. Destroy its swapchains first. */
void vkeel_destroy(Vkeel* vkeel);

/* ---- Vulkan or OpenGL ES. */

/* See docs/vulkan-or-gles.md. The default accepts any working device. */
typedef enum VkeelPreset {
  VKEEL_PRESET_NONE,
  VKEEL_PRESET_ANDROID_RECOMMENDED,
  VKEEL_PRESET_ANDROID_BROAD,
  VKEEL_PRESET_ANDROID_LEGACY
} VkeelPreset;

typedef struct VkeelRequirements {
  VkeelPreset preset;
  uint32_t min_version; /* Such as VK_API_VERSION_1_1. Can only raise the preset's minimum. */
  uint32_t max_version; /* The highest that the engine is written for. By default 1.4. */
  /* The required extensions and features, those in pNext included. The queues are ignored. */
  const VkDeviceCreateInfo* device_info;
  PFN_vkGetInstanceProcAddr get_instance_proc_addr; /* By default vkeel opens the system's library. */
} VkeelRequirements;

/* docs/reasons.md lists each id, with what its item and values are. No member is null. */
typedef struct VkeelReason {
  const char *id, *item, *needed, *found, *text;
} VkeelReason;

typedef struct VkeelVerdict {
  uint32_t gpu_index;         /* With Vulkan: the best GPU's place in vkEnumeratePhysicalDevices' list. */
  uint32_t api_version;       /* With Vulkan: the version to use with that GPU. */
  uint32_t reason_count;      /* With OpenGL ES: at least 1. */
  const VkeelReason* reasons; /* Valid until the next vkeel_decide. */
} VkeelVerdict;

/* Returns VKEEL_OK for Vulkan, and an error for OpenGL ES. Probes with a temporary instance of its own, and
 * leaves the crash marker armed until ten frames have been presented. The last two arguments may be null. */
VkeelStatus vkeel_decide(Vkeel* vkeel, const VkeelRequirements* requirements, VkeelVerdict* verdict);
/* Returns the lowest of three packed versions, capped by this Android release, or 0 if that has no Vulkan. */
uint32_t vkeel_negotiate_version(const Vkeel* vkeel, uint32_t loader, uint32_t device, uint32_t app);

/* Records that this launch has not crashed so far. Call it when the application is paused, on any thread. */
void vkeel_clear_crash_marker(Vkeel* vkeel);
/* Forgets earlier crashes and lost devices, so that Vulkan gets another chance. */
void vkeel_reset_crash_marker(Vkeel* vkeel);

typedef struct VkeelLoss {
  uint32_t launches;              /* How many launches in a row lost the device. */
  const char *signature, *report; /* Null with no stored loss. Valid until the next vkeel_last_loss. */
} VkeelLoss;

/* Returns the device loss that the crash marker has stored. See docs/device-lost.md. */
VkeelLoss vkeel_last_loss(Vkeel* vkeel);
/* Deletes the stored report, once you have sent it. The count of losses stays. */
void vkeel_forget_last_loss(Vkeel* vkeel);
/* Reports that one of the engine's own Vulkan calls returned VK_ERROR_DEVICE_LOST. Any thread may call this, but only
 * after vkeel_adopt has returned and before that device is destroyed. */
void vkeel_note_device_loss(const Vkeel* vkeel);

/* ---- The engine's device. */

typedef struct VkeelDevice {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr; /* Required, as are the next four. */
  VkInstance instance;
  VkPhysicalDevice physical_device;
  VkDevice device;
  VkQueue queue; /* The graphics queue. */
  uint32_t queue_family;
  VkQueue present_queue; /* By default `queue`. */
  uint32_t present_family;
  uint32_t api_version; /* The apiVersion that the instance was made with. By default 1.0. */
  /* The engine's create infos. vkeel reads their layers, extensions and features, and uses only those. */
  const VkInstanceCreateInfo* instance_info;
  const VkDeviceCreateInfo* device_info;
  const VkAllocationCallbacks* allocator; /* Must outlive the swapchains. */
  /* If other threads use the queues, give both. vkeel calls them around each of its own calls on a queue. */
  void (*lock_queue)(void* user, VkQueue queue);
  void (*unlock_queue)(void* user, VkQueue queue);
  void* user;
} VkeelDevice;

/* Borrows the engine's handles, which must outlive the swapchains. After a lost device, adopt the new one. */
VkeelStatus vkeel_adopt(Vkeel* vkeel, const VkeelDevice* device);
/* Chooses a depth attachment format. Add VK_IMAGE_ASPECT_STENCIL_BIT for a stencil, and `features` for more uses.
 * Returns VK_FORMAT_UNDEFINED, and sets the error, if there is none. */
VkFormat vkeel_depth_format(Vkeel* vkeel, VkImageAspectFlags aspects, VkFormatFeatureFlags features);

/* ---- The swapchain. */

/* What a shader must write. */
typedef enum VkeelEncoding {
  VKEEL_ENCODING_LINEAR,
  VKEEL_ENCODING_SRGB,
  VKEEL_ENCODING_HDR10,
  VKEEL_ENCODING_SCRGB,
  VKEEL_ENCODING_OTHER
} VkeelEncoding;

typedef struct VkeelSwapchainInfo {
  uint64_t generation; /* Counts the swapchains made, from 1. It is 0 while there is none. */
  VkSwapchainKHR handle;
  VkSurfaceFormatKHR format;
  VkeelEncoding encoding;
  VkPresentModeKHR present_mode;
  VkImageUsageFlags usage;
  VkSurfaceTransformFlagBitsKHR transform;
  VkExtent2D extent;      /* The size of the images, framebuffers and depth images. */
  VkExtent2D user_extent; /* The window's size as the user sees it, for layout and projection. */
  uint32_t image_count;
  const VkImage* images; /* vkeel owns both lists, which last as long as this swapchain. */
  const VkImageView* views;
  float shader_rotation[8]; /* For the struct VkeelRotation of <vkeel/shaders/rotation.h>. */
} VkeelSwapchainInfo;

typedef struct VkeelSwapchainOptions {
  /* Required. Waits until the GPU has passed a ticket, and returns as vkWaitForFences does. Tickets are the engine's
   * own frame numbers: they are above 0 and never fall, and passing one means having passed all before it. */
  VkResult (*wait)(void* user, uint64_t ticket, uint64_t timeout);
  /* Called once for each swapchain, before it is replaced or destroyed and after the GPU has passed every ticket given
   * to vkeel_present. Destroy framebuffers and depth images here, and make them again when they are needed. */
  void (*on_destroy)(void* user, const VkeelSwapchainInfo* info);
  void* user;

  double target_fps;         /* Above 0, frames are paced. VKEEL_MATCH_DISPLAY follows the refresh rate. */
  double least_render_scale; /* The least share of the pixels that pacing may suggest, from 1/64. By default 1. */
  double refresh_rate;       /* In Hz, for a system where Vulkan cannot tell it. */
  VkBool32 measure_uncapped; /* With no target, still find the refresh rate and keep statistics. */

  uint32_t format_count;
  const VkSurfaceFormatKHR* formats; /* In order of preference. By default 8-bit sRGB. */
  uint32_t present_mode_count;
  const VkPresentModeKHR* present_modes; /* In order of preference. FIFO is the last resort. */
  VkImageUsageFlags usage;               /* By default a colour attachment. */
  uint32_t image_count;                  /* By default 3. */
  float size_scale;                      /* The image size as a fraction of the window's. By default 1. */
  VkBool32 hdr;                          /* Takes HDR10 or scRGB where the surface has one. */
  VkBool32 no_pre_rotation;              /* Leaves the rotation to the compositor, which costs power. */
} VkeelSwapchainOptions;

#define VKEEL_MATCH_DISPLAY 1e6

/* Give one of the first three. vkeel never uses the window after vkeel_detach has returned. */
typedef struct VkeelWindow {
  struct ANativeWindow* android_window;
  /* Makes a surface, which vkeel then owns. It is called again after a surface is lost. */
  VkResult (*create_surface)(void* user, VkInstance instance, const VkAllocationCallbacks* allocator,
                             VkSurfaceKHR* surface);
  VkSurfaceKHR borrowed_surface;  /* vkeel never destroys it. */
  VkExtent2D (*size)(void* user); /* In pixels. It is needed where the surface leaves its size open, as on Wayland. */
  void* user;
} VkeelWindow;

typedef struct VkeelFrame {
  int64_t on_screen; /* When the frame is expected to be shown. */
  int64_t time_step; /* The time by which to advance the game. */
} VkeelFrame;

/* Submit work that waits for `wait`, signals `signal`, and leaves the image in VK_IMAGE_LAYOUT_PRESENT_SRC_KHR. */
typedef struct VkeelImage {
  VkImage image; /* Its contents are undefined. */
  VkImageView view;
  VkSemaphore wait;
  VkSemaphore signal;
  VkPipelineStageFlags wait_stages; /* For pWaitDstStageMask, and as the source of the first barrier. */
  uint32_t index;
  VkBool32 rebuilt; /* Nothing has been presented from this swapchain yet. */
} VkeelImage;

/* Creates a swapchain after vkeel_adopt, with no Vulkan call. On failure it is null, and vkeel_error says why. */
VkeelStatus vkeel_create_swapchain(Vkeel* vkeel, const VkeelSwapchainOptions* options, VkeelSwapchain** swapchain);
/* Destroys the swapchain after its images' last use, so the engine's fences must still exist. */
void vkeel_destroy_swapchain(VkeelSwapchain* swapchain);
/* Replaces the options from the next frame on, except for `wait`, `on_destroy` and `user`, which stay. */
VkeelStatus vkeel_set_options(VkeelSwapchain* swapchain, const VkeelSwapchainOptions* options);

/* Detaches any earlier window. The next prepare, pace or acquire makes the surface. */
VkeelStatus vkeel_attach(VkeelSwapchain* swapchain, const VkeelWindow* window);
/* Waits for the GPU, and destroys the swapchain and the surface. Call it before onNativeWindowDestroyed returns. */
void vkeel_detach(VkeelSwapchain* swapchain);
/* Says that the window may have been resized or rotated. Any thread may call it, at any time. */
void vkeel_notify(const VkeelSwapchain* swapchain);

/* Optional: makes or rebuilds the swapchain now, so that vkeel_info and vkeel_rates hold before the first frame. */
VkeelStatus vkeel_prepare(VkeelSwapchain* swapchain);
/* Prepares, and sleeps until the frame should start. Then read input, record, acquire, submit and present. */
VkeelStatus vkeel_pace(VkeelSwapchain* swapchain, VkeelFrame* frame);
/* Acquires an image. One that was never submitted to is returned again, so dropping a frame is safe. */
VkeelStatus vkeel_acquire(VkeelSwapchain* swapchain, VkeelImage* image);
/* Presents the image that was acquired last. `ticket` is its submit's, and `next` goes on VkPresentInfoKHR. */
VkeelStatus vkeel_present(VkeelSwapchain* swapchain, uint64_t ticket, const void* next);
/* Describes the current swapchain. Valid until the next prepare, pace, acquire, attach or detach. */
VkeelSwapchainInfo vkeel_info(const VkeelSwapchain* swapchain);

/* ---- Pacing. */

typedef struct VkeelPacing {
  double fps;          /* The rate that frames are held to, or 0. */
  double refresh_rate; /* In Hz, or 0 while it is not known. */
  double render_scale; /* The share of the width, and of the height, to draw at. */
  const char* source;  /* The extension that reports when frames were shown, or "clock". */
} VkeelPacing;

typedef struct VkeelTimes {
  int64_t mean, median, p99;
} VkeelTimes;

typedef struct VkeelStatistics {
  uint64_t frames;   /* Frames shown or dropped. */
  uint64_t measured; /* Frames whose time on screen the display reported. */
  uint64_t late, dropped, uneven;
  double fps;
  VkeelTimes cpu, gpu, latency, frame_time;
  VkBool32 is_slow_session; /* By Google Play's measure, over the swapchain's whole life. */
  double session_fps;       /* The mean rate over the swapchain's whole life, paced or not. */
  uint32_t session_p90_fps, session_p99_fps;
} VkeelStatistics;

VkeelPacing vkeel_pacing(const VkeelSwapchain* swapchain);
/* Writes the target rates that can be held evenly, from the highest down to 20, and returns how many it wrote. There
 * are none without `target_fps` or `measure_uncapped`, or while the refresh rate is not known. */
uint32_t vkeel_rates(const VkeelSwapchain* swapchain, double* rates, uint32_t capacity);
/* Returns the statistics since the start or the last reset. The last few frames are still missing. */
VkeelStatistics vkeel_statistics(const VkeelSwapchain* swapchain);
void vkeel_reset_statistics(VkeelSwapchain* swapchain);

/* ---- Pre-rotation. These read only `transform`, `extent` and `user_extent`, and any thread may call them. */

typedef struct VkeelPoint {
  float x, y;
} VkeelPoint;

/* Writes the column-major rotation to apply after the projection. Set `negative_viewport` if you flip y that way. */
void vkeel_clip_matrix(const VkeelSwapchainInfo* info, VkBool32 negative_viewport, float matrix[16]);
/* Convert between the user's space, in which touches arrive, and the image's space. */
VkRect2D vkeel_rect_to_image(const VkeelSwapchainInfo* info, VkRect2D rect);
VkViewport vkeel_viewport_to_image(const VkeelSwapchainInfo* info, VkViewport viewport);
VkeelPoint vkeel_point_to_image(const VkeelSwapchainInfo* info, VkeelPoint point);
VkeelPoint vkeel_point_to_user(const VkeelSwapchainInfo* info, VkeelPoint point);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
