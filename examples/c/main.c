// An engine in C99 takes vkeel's verdict, swapchain, pacing and pre-rotation. Usage: with-c [FRAMES]
#define VOLK_IMPLEMENTATION
#include "engine.h"

// After volk.
#include <GLFW/glfw3.h>
#include <inttypes.h>
#include <vkeel-phone/phone.h>
#include <vkeel/vkeel.h>

static VkResult create_surface(void* window, VkInstance instance, const VkAllocationCallbacks* allocator,
                               VkSurfaceKHR* surface) {
  return glfwCreateWindowSurface(instance, window, allocator, surface);
}

static VkExtent2D size_of(void* window) {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window, &width, &height);
  return (VkExtent2D){(uint32_t)width, (uint32_t)height};
}

static void forget_framebuffers(void* engine, const VkeelSwapchainInfo* going) {
  (void)going;
  engine_forget_framebuffers(engine);
}

static VkeelStatus draw_frame(Engine* engine, VkeelSwapchain* swapchain) {
  VkeelImage image;
  VkeelStatus status = vkeel_pace(swapchain, NULL);
  glfwPollEvents();
  if (status == VKEEL_OK) status = vkeel_acquire(swapchain, &image);
  if (status != VKEEL_OK) return status;

  const VkeelSwapchainInfo info = vkeel_info(swapchain);
  if (engine->pass == VK_NULL_HANDLE) engine_create_pass(engine, info.format.format);
  const VkRect2D top_left = {{0, 0}, {(info.user_extent.width + 1) / 2, (info.user_extent.height + 1) / 2}};
  const uint64_t frame = engine_draw(engine, image.view, info.extent, vkeel_rect_to_image(&info, top_left), image.wait,
                                     image.wait_stages, image.signal);
  return vkeel_present(swapchain, frame, NULL);
}

static int fail(const char* what, VkeelError error) {
  fprintf(stderr, "%s: %s\n", what, error.message);
  return 1;
}

static int play(Vkeel* vkeel, Engine* engine, GLFWwindow* window, uint32_t version, long frames) {
  const VkDeviceCreateInfo enabled = {.enabledExtensionCount = engine->extension_count,
                                      .ppEnabledExtensionNames = engine->extensions};
  const VkeelDevice device = {.get_instance_proc_addr = vkGetInstanceProcAddr,
                              .instance = engine->instance,
                              .physical_device = engine->gpu,
                              .device = engine->device,
                              .queue = engine->queue,
                              .queue_family = engine->family,
                              .api_version = version,
                              .device_info = &enabled};
  const VkeelSwapchainOptions options = {
      .wait = engine_wait, .on_destroy = forget_framebuffers, .user = engine, .target_fps = 30};
  VkeelSwapchain* swapchain = NULL;
  if (vkeel_adopt(vkeel, &device) < 0 || vkeel_create_swapchain(vkeel, &options, &swapchain) < 0)
    return fail("no swapchain", vkeel_error(vkeel));

  VkeelStatus status =
      vkeel_attach(swapchain, &(VkeelWindow){.create_surface = create_surface, .size = size_of, .user = window});
  while (status >= 0 && frames != 0 && !glfwWindowShouldClose(window)) {
    status = draw_frame(engine, swapchain);
    if (status == VKEEL_OK && frames > 0) --frames;
  }

  const VkeelStatistics seen = vkeel_statistics(swapchain);
  printf("%" PRIu64 " frames, %" PRIu64 " measured by %s, %.1f ms apart\n", seen.frames, seen.measured,
         vkeel_pacing(swapchain).source, (double)seen.frame_time.median / 1e6);
  const int code = status < 0 ? fail("no frame", vkeel_swapchain_error(swapchain)) : 0;
  vkeel_destroy_swapchain(swapchain);
  return code;
}

static int run(Vkeel* vkeel, GLFWwindow* window, long frames) {
  VkeelVerdict verdict;
  if (vkeel_decide(vkeel, &(VkeelRequirements){.max_version = VK_API_VERSION_1_1}, &verdict) != VKEEL_OK)
    return fail("a game would use OpenGL ES", vkeel_error(vkeel));

  Engine engine = {0};
  uint32_t count = 0;
  const char** extensions = glfwGetRequiredInstanceExtensions(&count);
  engine_create_instance(&engine, extensions, count, verdict.api_version, verdict.gpu_index);
  engine_create_device(&engine);
  const int code = play(vkeel, &engine, window, verdict.api_version, frames);
  engine_destroy(&engine);
  return code;
}

int main(int argc, char** argv) {
  char* rest = "";
  const long frames = argc > 1 ? strtol(argv[1], &rest, 10) : -1;
  if (argc > 2 || *rest != '\0' || (argc > 1 && frames < 1)) {
    fputs("usage: with-c [FRAMES]\n", stderr);
    return 2;
  }
  GLFWwindow* window = NULL;
  if (glfwInit()) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window = glfwCreateWindow(640, 480, "vkeel in C", NULL, NULL);
  }
  if (window == NULL) {
    fputs("cannot open a window\n", stderr);
    return 1;
  }

  VkeelSystem phone;
  Vkeel* vkeel = vkeel_create(&(VkeelOptions){.system = vkeel_phone_system(&phone)});
  const int code = run(vkeel, window, frames);
  vkeel_destroy(vkeel);
  glfwTerminate();
  return code;
}
