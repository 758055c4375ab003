// A small engine in C99 on volk, with its own device, submits, frame numbers and cache of framebuffers. It does not
// know of vkeel.
#ifndef ENGINE_H
#define ENGINE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <volk.h>

#define MUST(call) ((call) < 0 ? (fprintf(stderr, "%s failed\n", #call), exit(1)) : (void)0)

enum { engine_slots = 2 };

typedef struct Target {
  VkImageView view;
  VkFramebuffer framebuffer;
  struct Target* next;
} Target;

typedef struct Engine {
  VkInstance instance;
  VkPhysicalDevice gpu;
  VkDevice device;
  VkQueue queue;
  uint32_t family;
  const char* extensions[2];
  uint32_t extension_count;
  VkCommandPool pool;
  VkCommandBuffer commands[engine_slots];
  VkFence fences[engine_slots];
  uint64_t frames;
  VkRenderPass pass;
  Target* targets;
} Engine;

static inline void engine_create_instance(Engine* engine, const char* const* extensions, uint32_t count,
                                          uint32_t version, uint32_t gpu_index) {
  const VkApplicationInfo app = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = version};
  const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &app,
                                     .enabledExtensionCount = count,
                                     .ppEnabledExtensionNames = extensions};
  MUST(volkInitialize());
  MUST(vkCreateInstance(&info, NULL, &engine->instance));
  volkLoadInstanceOnly(engine->instance);
  VkPhysicalDevice gpus[16];
  count = 16;
  MUST(vkEnumeratePhysicalDevices(engine->instance, &count, gpus));
  MUST(gpu_index < count ? VK_SUCCESS : VK_ERROR_UNKNOWN);
  engine->gpu = gpus[gpu_index];
}

static inline void engine_create_device(Engine* engine) {
  VkQueueFamilyProperties families[16];
  uint32_t count = 16;
  vkGetPhysicalDeviceQueueFamilyProperties(engine->gpu, &count, families);
  while (engine->family + 1 < count && !(families[engine->family].queueFlags & VK_QUEUE_GRAPHICS_BIT)) ++engine->family;

  // With the second, the display tells vkeel when each frame was shown.
  engine->extensions[0] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  engine->extensions[1] = VK_GOOGLE_DISPLAY_TIMING_EXTENSION_NAME;
  engine->extension_count = 1;
  static VkExtensionProperties offered[1000];
  count = 1000;
  MUST(vkEnumerateDeviceExtensionProperties(engine->gpu, NULL, &count, offered));
  for (uint32_t i = 0; i < count; ++i) {
    if (strcmp(offered[i].extensionName, engine->extensions[1]) == 0) engine->extension_count = 2;
  }

  const float priority = 1;
  const VkDeviceQueueCreateInfo queues = {
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, engine->family, 1, &priority};
  const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queues,
                                   .enabledExtensionCount = engine->extension_count,
                                   .ppEnabledExtensionNames = engine->extensions};
  MUST(vkCreateDevice(engine->gpu, &info, NULL, &engine->device));
  volkLoadDevice(engine->device);
  vkGetDeviceQueue(engine->device, engine->family, 0, &engine->queue);

  const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                        VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, engine->family};
  MUST(vkCreateCommandPool(engine->device, &pool, NULL, &engine->pool));
  const VkCommandBufferAllocateInfo buffers = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, engine->pool,
                                               VK_COMMAND_BUFFER_LEVEL_PRIMARY, engine_slots};
  MUST(vkAllocateCommandBuffers(engine->device, &buffers, engine->commands));
  const VkFenceCreateInfo signalled = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, VK_FENCE_CREATE_SIGNALED_BIT};
  for (int i = 0; i < engine_slots; ++i) MUST(vkCreateFence(engine->device, &signalled, NULL, &engine->fences[i]));
}

static inline void engine_destroy(Engine* engine) {
  vkDeviceWaitIdle(engine->device);
  vkDestroyRenderPass(engine->device, engine->pass, NULL);
  for (int i = 0; i < engine_slots; ++i) vkDestroyFence(engine->device, engine->fences[i], NULL);
  vkDestroyCommandPool(engine->device, engine->pool, NULL);
  vkDestroyDevice(engine->device, NULL);
  vkDestroyInstance(engine->instance, NULL);
}

static inline VkResult engine_wait(void* user, uint64_t frame, uint64_t timeout) {
  const Engine* engine = user;
  if (frame + engine_slots <= engine->frames) return VK_SUCCESS;  // Its slot has been used again.
  return vkWaitForFences(engine->device, 1, &engine->fences[frame % engine_slots], VK_TRUE, timeout);
}

static inline void engine_create_pass(Engine* engine, VkFormat format) {
  const VkAttachmentDescription color = {.format = format,
                                         .samples = VK_SAMPLE_COUNT_1_BIT,
                                         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                         .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                         .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                         .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
  const VkAttachmentReference use = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
  const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &use};
  const VkSubpassDependency after_acquire = {.srcSubpass = VK_SUBPASS_EXTERNAL,
                                             .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                             .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                             .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
  const VkRenderPassCreateInfo info = {
      VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, NULL, 0, 1, &color, 1, &subpass, 1, &after_acquire};
  MUST(vkCreateRenderPass(engine->device, &info, NULL, &engine->pass));
}

static inline VkFramebuffer engine_framebuffer(Engine* engine, VkImageView view, VkExtent2D extent) {
  for (const Target* each = engine->targets; each != NULL; each = each->next) {
    if (each->view == view) return each->framebuffer;
  }
  Target* made = malloc(sizeof *made);
  if (made == NULL) abort();
  *made = (Target){view, VK_NULL_HANDLE, engine->targets};
  engine->targets = made;
  const VkFramebufferCreateInfo info = {
      VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, NULL, 0, engine->pass, 1, &view, extent.width, extent.height, 1};
  MUST(vkCreateFramebuffer(engine->device, &info, NULL, &made->framebuffer));
  return made->framebuffer;
}

static inline void engine_forget_framebuffers(Engine* engine) {
  while (engine->targets != NULL) {
    Target* first = engine->targets;
    engine->targets = first->next;
    vkDestroyFramebuffer(engine->device, first->framebuffer, NULL);
    free(first);
  }
}

// Draws a white box on green, and returns the frame's number.
static inline uint64_t engine_draw(Engine* engine, VkImageView view, VkExtent2D extent, VkRect2D box, VkSemaphore wait,
                                   VkPipelineStageFlags stages, VkSemaphore signal) {
  const uint64_t slot = (engine->frames + 1) % engine_slots;
  VkCommandBuffer commands = engine->commands[slot];
  MUST(vkWaitForFences(engine->device, 1, &engine->fences[slot], VK_TRUE, UINT64_MAX));
  MUST(vkBeginCommandBuffer(commands,
                            &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
  const VkClearValue green = {{{0, 1, 0, 1}}};
  const VkRenderPassBeginInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      .renderPass = engine->pass,
                                      .framebuffer = engine_framebuffer(engine, view, extent),
                                      .renderArea = {{0, 0}, extent},
                                      .clearValueCount = 1,
                                      .pClearValues = &green};
  vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
  const VkClearAttachment white = {VK_IMAGE_ASPECT_COLOR_BIT, 0, {{{1, 1, 1, 1}}}};
  vkCmdClearAttachments(commands, 1, &white, 1, &(VkClearRect){box, 0, 1});
  vkCmdEndRenderPass(commands);
  MUST(vkEndCommandBuffer(commands));

  const VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, NULL, 1, &wait, &stages, 1, &commands, 1, &signal};
  MUST(vkResetFences(engine->device, 1, &engine->fences[slot]));
  MUST(vkQueueSubmit(engine->queue, 1, &submit, engine->fences[slot]));
  return ++engine->frames;
}

#endif
