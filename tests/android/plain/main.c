// A NativeActivity in plain C Vulkan, which clears its window. The property debug.mistake plants one of the mistakes
// that Android games are known for.
#define VK_USE_PLATFORM_ANDROID_KHR
#include <android/log.h>
#include <android_native_app_glue.h>
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/system_properties.h>
#ifdef ON_VOLK
#include <volk.h>
#else
#include <vulkan/vulkan.h>
#endif

#define MUST(call) \
  ((call) < 0 ? (__android_log_print(ANDROID_LOG_FATAL, "plain", "%s failed", #call), abort()) : (void)0)

enum { most_images = 8 };

struct game {
  char mistake[PROP_VALUE_MAX];
  VkClearColorValue color;
  VkInstance instance;
  VkPhysicalDevice gpu;
  VkDevice device;
  VkQueue queue;
  VkCommandPool pool;
  VkCommandBuffer commands;
  VkFence done;
  VkSemaphore acquired;
  VkSemaphore drawn[most_images];
  VkSurfaceKHR surface;
  VkSwapchainKHR swapchain;
  VkImage images[most_images];
  VkSurfaceCapabilitiesKHR made_for;
  int windows;
  int swapchains;
  int is_stale;
};

static int makes(const struct game* game, const char* mistake) { return strcmp(game->mistake, mistake) == 0; }

static void start(struct game* game) {
  const char* of_instance[] = {"VK_KHR_surface", "VK_KHR_android_surface"};
  const char* of_device = "VK_KHR_swapchain";
  const float priority = 1;
  uint32_t count = 1;
#ifdef ON_VOLK
  MUST(volkInitialize());
#endif
  MUST(vkCreateInstance(&(VkInstanceCreateInfo){VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .enabledExtensionCount = 2,
                                                .ppEnabledExtensionNames = of_instance},
                        NULL, &game->instance));
#ifdef ON_VOLK
  volkLoadInstance(game->instance);
#endif
  MUST(vkEnumeratePhysicalDevices(game->instance, &count, &game->gpu));
  const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue, .enabledExtensionCount = 1,
                                     .ppEnabledExtensionNames = &of_device};
  MUST(vkCreateDevice(game->gpu, &device, NULL, &game->device));
  vkGetDeviceQueue(game->device, 0, 0, &game->queue);
  const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
  MUST(vkCreateCommandPool(game->device, &pool, NULL, &game->pool));
  const VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                .commandPool = game->pool, .commandBufferCount = 1};
  MUST(vkAllocateCommandBuffers(game->device, &commands, &game->commands));
  MUST(vkCreateFence(game->device,
                     &(VkFenceCreateInfo){VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT},
                     NULL, &game->done));
  const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  MUST(vkCreateSemaphore(game->device, &semaphore, NULL, &game->acquired));
  for (int i = 0; i < most_images; ++i) MUST(vkCreateSemaphore(game->device, &semaphore, NULL, &game->drawn[i]));
}

static void destroy_swapchain(struct game* game) {
  if (game->swapchain == VK_NULL_HANDLE) return;
  if (!makes(game, "no-wait")) MUST(vkDeviceWaitIdle(game->device));
  vkDestroySwapchainKHR(game->device, game->swapchain, NULL);
  game->swapchain = VK_NULL_HANDLE;
}

static void let_window_go(struct game* game) {
  destroy_swapchain(game);
  vkDestroySurfaceKHR(game->instance, game->surface, NULL);
  game->surface = VK_NULL_HANDLE;
}

static void stop(struct game* game) {
  MUST(vkDeviceWaitIdle(game->device));
  let_window_go(game);
  for (int i = 0; i < most_images; ++i) vkDestroySemaphore(game->device, game->drawn[i], NULL);
  vkDestroySemaphore(game->device, game->acquired, NULL);
  vkDestroyFence(game->device, game->done, NULL);
  vkDestroyCommandPool(game->device, game->pool, NULL);
  vkDestroyDevice(game->device, NULL);
  vkDestroyInstance(game->instance, NULL);
}

/// Makes a swapchain if there is none that suits the window, and says whether there is one.
static int follow_window(struct game* game) {
  VkSurfaceCapabilitiesKHR now;
  if (vkGetPhysicalDeviceSurfaceCapabilitiesKHR(game->gpu, game->surface, &now) < 0)
    return game->swapchain != VK_NULL_HANDLE;
  const int is_resized = memcmp(&now.currentExtent, &game->made_for.currentExtent, sizeof now.currentExtent) != 0;
  const int is_turned = now.currentTransform != game->made_for.currentTransform && !makes(game, "misses-flip");
  if (game->swapchain != VK_NULL_HANDLE && !game->is_stale && !is_resized && !is_turned) return 1;

  destroy_swapchain(game);
  VkSwapchainCreateInfoKHR info = {
      VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
      .surface = game->surface,
      .minImageCount = now.minImageCount,
      .imageFormat = VK_FORMAT_R8G8B8A8_UNORM,
      .imageExtent = now.currentExtent,
      .imageArrayLayers = 1,
      .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
      .preTransform = makes(game, "no-pre-rotation") ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : now.currentTransform,
      .compositeAlpha = makes(game, "opaque") ? VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR : VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR,
      .presentMode = VK_PRESENT_MODE_FIFO_KHR};
  if ((info.preTransform & (VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR | VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR)) &&
      !makes(game, "unswapped-extent")) {
    info.imageExtent = (VkExtent2D){now.currentExtent.height, now.currentExtent.width};
  }
  if (vkCreateSwapchainKHR(game->device, &info, NULL, &game->swapchain) < 0) return 0;
  uint32_t count = most_images;
  MUST(vkGetSwapchainImagesKHR(game->device, game->swapchain, &count, game->images));
  game->made_for = now;
  ++game->swapchains;
  assert(game->swapchains < 3 || !makes(game, "rebuilds-once"));
  game->is_stale = 0;
  return 1;
}

static void change_layout(const struct game* game, VkImageMemoryBarrier* barrier, VkImageLayout layout,
                          VkAccessFlags access) {
  barrier->oldLayout = barrier->newLayout;
  barrier->srcAccessMask = barrier->dstAccessMask;
  barrier->newLayout = layout;
  barrier->dstAccessMask = access;
  vkCmdPipelineBarrier(game->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0,
                       NULL, 1, barrier);
}

static void draw(struct game* game) {
  if (!follow_window(game)) return;
  MUST(vkWaitForFences(game->device, 1, &game->done, VK_TRUE, UINT64_MAX));
  uint32_t index = 0;
  game->is_stale =
      vkAcquireNextImageKHR(game->device, game->swapchain, UINT64_MAX, game->acquired, VK_NULL_HANDLE, &index) < 0;
  if (game->is_stale) return;

  const int is_heavy = makes(game, "heavy-frames");
  VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .image = game->images[index],
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  MUST(vkBeginCommandBuffer(game->commands,
                            &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
  change_layout(game, &barrier, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_ACCESS_TRANSFER_WRITE_BIT);
  for (int left = is_heavy ? 100 : 1; left > 0; --left) {
    vkCmdClearColorImage(game->commands, barrier.image, barrier.newLayout, &game->color, 1, &barrier.subresourceRange);
    if (left > 1) change_layout(game, &barrier, barrier.newLayout, VK_ACCESS_TRANSFER_WRITE_BIT);
  }
  change_layout(game, &barrier, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, 0);
  MUST(vkEndCommandBuffer(game->commands));

  const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
  const VkSubmitInfo batch = {
      VK_STRUCTURE_TYPE_SUBMIT_INFO, NULL, 1, &game->acquired, &stage, 1, &game->commands, 1, &game->drawn[index]};
  MUST(vkResetFences(game->device, 1, &game->done));
  MUST(vkQueueSubmit(game->queue, 1, &batch, game->done));
  if (is_heavy) assert(vkWaitForFences(game->device, 1, &game->done, VK_TRUE, 20000000) == VK_SUCCESS);
  const VkPresentInfoKHR present = {
      VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, NULL, 1, &game->drawn[index], 1, &game->swapchain, &index, NULL};
  game->is_stale = vkQueuePresentKHR(game->queue, &present) < 0;
}

static void on_command(struct android_app* app, int32_t command) {
  struct game* game = app->userData;
  if (command == APP_CMD_TERM_WINDOW && !makes(game, "keeps-drawing")) let_window_go(game);
  if (command == APP_CMD_TERM_WINDOW && makes(game, "deadlock")) {
    for (;;) ALooper_pollOnce(-1, NULL, NULL, NULL);
  }
  if (command != APP_CMD_INIT_WINDOW || (game->windows++ > 0 && makes(game, "one-window"))) return;
  let_window_go(game);
  const VkAndroidSurfaceCreateInfoKHR info = {VK_STRUCTURE_TYPE_ANDROID_SURFACE_CREATE_INFO_KHR, .window = app->window};
  MUST(vkCreateAndroidSurfaceKHR(game->instance, &info, NULL, &game->surface));
  if (!makes(game, "never-acquires")) ANativeWindow_acquire(app->window);
  ANativeWindow_release(app->window);
}

static int32_t on_input(struct android_app* app, AInputEvent* event) {
  (void)app;
  if (AInputEvent_getType(event) != AINPUT_EVENT_TYPE_MOTION) return 0;
  __android_log_print(ANDROID_LOG_INFO, "plain", "action %d at %g, %g", AMotionEvent_getAction(event),
                      AMotionEvent_getX(event, 0), AMotionEvent_getY(event, 0));
  return 1;
}

void android_main(struct android_app* app) {
  struct game game = {.color = {{0.2F, 0.4F, 0.8F, 1}}};
  __system_property_get("debug.mistake", game.mistake);
  AAsset* red = AAssetManager_open(app->activity->assetManager, "red.txt", AASSET_MODE_BUFFER);
  if (red != NULL) {
    char digits[8] = "";
    AAsset_read(red, digits, sizeof digits - 1);
    AAsset_close(red);
    game.color.float32[0] = (float)atoi(digits) / 255;
  }
  app->userData = &game;
  app->onAppCmd = on_command;
  app->onInputEvent = on_input;
  start(&game);
  while (!app->destroyRequested) {
    struct android_poll_source* source = NULL;
    ALooper_pollOnce(game.surface != VK_NULL_HANDLE ? 0 : -1, NULL, NULL, (void**)&source);
    if (source != NULL) {
      source->process(app, source);
#ifdef ON_VOLK
    } else if (game.surface != VK_NULL_HANDLE && makes(&game, "falls-back")) {
      void draw_with_egl(struct android_app*);
      follow_window(&game);
      let_window_go(&game);
      draw_with_egl(app);
#endif
    } else if (game.surface != VK_NULL_HANDLE) {
      draw(&game);
    }
  }
  stop(&game);
}
