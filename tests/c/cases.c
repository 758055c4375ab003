// <vkeel/vkeel.h> as a C program uses it. on_phone.py runs each case, by its name, on the simulated phone.
#define VOLK_IMPLEMENTATION
#include "../../examples/c/engine.h"

// After volk.
#include <vkeel-phone/phone.h>
#include <vkeel/vkeel.h>

#define CHECK(truth) ((truth) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #truth), exit(1)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static Vkeel* vkeel;
static VkeelSwapchain* swapchain;
static Engine engine;
static VkeelSwapchainOptions options;
static char logged[4096];
static uint64_t passed, last_ticket[16];
static int destroyed[16], lock_depth, locks;

static void phone(const char* script) {
  int (*run)(const char*, const char**) = NULL;
  void* found = vkeel_phone_find("vkeel_phone_run");
  const char* answer = NULL;
  memcpy(&run, &found, sizeof found);
  CHECK(run != NULL && run(script, &answer) == 0);
}

static void on_log(void* text, VkeelSeverity severity, const char* id, const char* words) {
  if (severity >= VKEEL_WARNING) snprintf(text, sizeof logged, "%d %s: %s", (int)severity, id, words);
}

static VkResult wait_for(void* user, uint64_t ticket, uint64_t timeout) {
  const VkResult result = engine_wait(user, ticket, timeout);
  if (result == VK_SUCCESS && ticket > passed) passed = ticket;
  return result;
}

static void on_destroy(void* user, const VkeelSwapchainInfo* info) {
  CHECK(info->generation > 0 && info->generation < COUNT(destroyed) && passed == engine.frames);
  ++destroyed[info->generation];
  uint32_t count = 0;
  CHECK(vkGetSwapchainImagesKHR(engine.device, info->handle, &count, NULL) == VK_SUCCESS && count == info->image_count);
  engine_forget_framebuffers(user);
}

static void lock(void* user, VkQueue queue) {
  CHECK(user == &engine && queue == engine.queue && lock_depth++ == 0);
  ++locks;
}

static void unlock(void* user, VkQueue queue) { CHECK(user == &engine && queue == engine.queue && --lock_depth == 0); }

static VkResult create_surface(void* user, VkInstance instance, const VkAllocationCallbacks* allocator,
                               VkSurfaceKHR* surface) {
  const VkHeadlessSurfaceCreateInfoEXT info = {.sType = VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
  (void)user;
  return vkCreateHeadlessSurfaceEXT(instance, &info, allocator, surface);
}

static const VkeelWindow window = {.create_surface = create_surface};

static void start(double fps) {
  const char* extensions[] = {"VK_KHR_surface", "VK_EXT_headless_surface"};
  engine_create_instance(&engine, extensions, 2, VK_API_VERSION_1_0, 0);
  engine_create_device(&engine);
  const VkDeviceCreateInfo enabled = {.enabledExtensionCount = engine.extension_count,
                                      .ppEnabledExtensionNames = engine.extensions};
  const VkeelDevice device = {vkGetInstanceProcAddr, engine.instance,        engine.gpu,         engine.device,
                              engine.queue,          engine.family,          .lock_queue = lock, .unlock_queue = unlock,
                              .user = &engine,       .device_info = &enabled};
  CHECK(vkeel_adopt(vkeel, &device) == VKEEL_OK);
  options = (VkeelSwapchainOptions){.wait = wait_for, .on_destroy = on_destroy, .user = &engine, .target_fps = fps};
  CHECK(vkeel_create_swapchain(vkeel, &options, &swapchain) == VKEEL_OK);
  CHECK(vkeel_attach(swapchain, &window) == VKEEL_OK);
}

// Returns the last.
static VkeelFrame draw(int frames) {
  VkeelFrame frame = {0, 0};
  while (frames-- > 0) {
    VkeelImage image;
    CHECK(vkeel_pace(swapchain, &frame) == VKEEL_OK && vkeel_acquire(swapchain, &image) == VKEEL_OK);
    const VkeelSwapchainInfo info = vkeel_info(swapchain);
    CHECK(image.image == info.images[image.index] && image.view == info.views[image.index]);
    CHECK(image.rebuilt == (last_ticket[info.generation] == 0));
    if (engine.pass == VK_NULL_HANDLE) engine_create_pass(&engine, info.format.format);
    last_ticket[info.generation] = engine_draw(&engine, image.view, info.extent, (VkRect2D){{0, 0}, {1, 1}}, image.wait,
                                               image.wait_stages, image.signal);
    CHECK(vkeel_present(swapchain, engine.frames, NULL) == VKEEL_OK);
  }
  return frame;
}

static int is_near(double value, double expected) { return value > expected * 0.99 && value < expected * 1.01; }
static int says(VkeelError error, VkeelStatus code, const char* part) {
  return error.code == code && strstr(error.message, part) != NULL;
}

// ---- The cases. The phone is 96 x 160, at API level 31.

static void the_verdict_has_reasons(void) {
  VkeelVerdict verdict;
  CHECK(vkeel_decide(vkeel, NULL, &verdict) == VKEEL_OK);
  CHECK(verdict.api_version == VK_API_VERSION_1_1 && verdict.reason_count == 0);
  CHECK(vkeel_decide(vkeel, &(VkeelRequirements){.max_version = VK_API_VERSION_1_0}, &verdict) == VKEEL_OK);
  CHECK(verdict.api_version == VK_API_VERSION_1_0);
  CHECK(vkeel_decide(vkeel, &(VkeelRequirements){.min_version = VK_API_VERSION_1_3}, NULL) < 0);

  const char* name = "VK_NOBODY_has_this";
  const VkDeviceCreateInfo needs = {.enabledExtensionCount = 1, .ppEnabledExtensionNames = &name};
  CHECK(vkeel_decide(vkeel, &(VkeelRequirements){.device_info = &needs}, &verdict) == VKEEL_ERROR_NO_SUITABLE_DEVICE);
  CHECK(says(vkeel_error(vkeel), VKEEL_ERROR_NO_SUITABLE_DEVICE, name));
  CHECK(verdict.reason_count > 0 && !strcmp(verdict.reasons->id, "extension") && !strcmp(verdict.reasons->item, name));

  Vkeel* old = vkeel_create(&(VkeelOptions){.system = &(VkeelSystem){.android_api_level = 28}});
  CHECK(vkeel_decide(old, &(VkeelRequirements){.preset = VKEEL_PRESET_ANDROID_BROAD}, &verdict) ==
        VKEEL_ERROR_RULED_OUT);
  CHECK(!strcmp(verdict.reasons->needed, "29") && !strcmp(verdict.reasons->found, "28"));
  CHECK(vkeel_negotiate_version(old, VK_API_VERSION_1_3, VK_API_VERSION_1_3, VK_API_VERSION_1_2) == VK_API_VERSION_1_0);
  vkeel_destroy(old);
}

static void each_swapchain_is_announced_once_before_it_goes(void) {
  phone("vsync virtual; gpu-time 40");
  start(0);
  draw(3);
  phone("rotate 90");
  draw(1);  // Android answers for the old rotation until the next present.
  vkeel_notify(swapchain);
  draw(1);
  CHECK(vkeel_info(swapchain).generation == 2 && destroyed[1] == 1);
  draw(12);
  CHECK(destroyed[1] == 1 && destroyed[2] == 0);
  CHECK(vkeel_set_options(swapchain, &(VkeelSwapchainOptions){.image_count = 5}) == VKEEL_OK);
  draw(1);
  CHECK(vkeel_info(swapchain).image_count >= 5);
  vkeel_detach(swapchain);
  CHECK(destroyed[2] == 1 && destroyed[3] == 1 && engine.targets == NULL && vkeel_info(swapchain).generation == 0);
  CHECK(vkeel_pace(swapchain, NULL) == VKEEL_SKIP_NO_WINDOW);

  VkSurfaceKHR borrowed = VK_NULL_HANDLE;
  MUST(create_surface(NULL, engine.instance, NULL, &borrowed));
  CHECK(vkeel_attach(swapchain, &(VkeelWindow){.borrowed_surface = borrowed}) == VKEEL_OK);
  draw(1);
  vkeel_destroy_swapchain(swapchain);
  swapchain = NULL;
  vkDestroySurfaceKHR(engine.instance, borrowed, NULL);
  CHECK(destroyed[4] == 1 && locks >= 18 && lock_depth == 0);
}

static void rates_are_listed_before_the_first_frame(void) {
  phone("refresh 120; vsync virtual");
  start(0);
  double rates[8];
  CHECK(vkeel_prepare(swapchain) == VKEEL_OK && vkeel_rates(swapchain, rates, 8) == 0);
  options.measure_uncapped = VK_TRUE;
  CHECK(vkeel_set_options(swapchain, &options) == VKEEL_OK && vkeel_prepare(swapchain) == VKEEL_OK);
  CHECK(vkeel_rates(swapchain, rates, 8) == 6 && is_near(rates[0], 120) && is_near(rates[5], 20));
  CHECK(vkeel_rates(swapchain, rates, 2) == 2 && is_near(vkeel_pacing(swapchain).refresh_rate, 120));
}

static void frames_are_paced_and_counted(void) {
  phone("vsync virtual; gpu-time 4");
  start(30);
  const VkeelFrame before = draw(90);
  vkeel_reset_statistics(swapchain);
  const VkeelFrame frame = draw(30);
  CHECK(is_near((double)frame.time_step, 1e9 / 30) &&
        llabs(frame.on_screen - before.on_screen - 1000000000) < 20000000);
  const VkeelStatistics seen = vkeel_statistics(swapchain);
  CHECK(seen.frames > 25 && seen.frames < 35 && seen.measured == seen.frames && seen.uneven == 0 && seen.late == 0);
  CHECK(is_near(seen.fps, 30) && is_near((double)seen.frame_time.p99, 1e9 / 30) && seen.latency.mean > 4000000);
  const VkeelPacing pacing = vkeel_pacing(swapchain);
  CHECK(is_near(pacing.fps, 30) && pacing.render_scale == 1 && !strcmp(pacing.source, "VK_GOOGLE_display_timing"));

  phone("thermal 1");
  options.least_render_scale = 0.25;
  CHECK(vkeel_set_options(swapchain, &options) == VKEEL_OK);
  draw(90);
  CHECK(vkeel_pacing(swapchain).render_scale < 1 && vkeel_pacing(swapchain).render_scale >= 0.5);
}

static void rotation_follows_the_display_and_the_scale(void) {
  phone("rotate 90");
  start(0);
  const VkSurfaceFormatKHR plain = {VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
  options.size_scale = 0.5F;
  options.format_count = 1;
  options.formats = &plain;
  CHECK(vkeel_set_options(swapchain, &options) == VKEEL_OK && vkeel_prepare(swapchain) == VKEEL_OK);
  const VkeelSwapchainInfo info = vkeel_info(swapchain);
  CHECK(info.format.format == plain.format && info.encoding == VKEEL_ENCODING_SRGB);
  CHECK(info.transform == VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR && info.user_extent.width == 160);
  CHECK(info.extent.width == 48 && info.extent.height == 80 && info.shader_rotation[4] == 48);

  const VkRect2D rect = vkeel_rect_to_image(&info, (VkRect2D){{10, 20}, {40, 8}});
  CHECK(rect.offset.x == 34 && rect.offset.y == 5 && rect.extent.width == 4 && rect.extent.height == 20);
  const VkViewport viewport = vkeel_viewport_to_image(&info, (VkViewport){0, 0, 160, 96, 0, 1});
  CHECK(viewport.width == 48 && viewport.height == 80);
  const VkeelPoint point = vkeel_point_to_image(&info, (VkeelPoint){10, 20});
  CHECK(point.x == 38 && point.y == 5 && vkeel_point_to_user(&info, point).y == 20);
  float matrix[16];
  vkeel_clip_matrix(&info, VK_FALSE, matrix);
  CHECK(matrix[0] == 0 && matrix[1] == 1 && matrix[4] == -1 && matrix[15] == 1);
  vkeel_clip_matrix(&info, VK_TRUE, matrix);
  CHECK(matrix[1] == -1);

  options.no_pre_rotation = VK_TRUE;
  CHECK(vkeel_set_options(swapchain, &options) == VKEEL_OK && vkeel_prepare(swapchain) == VKEEL_OK);
  CHECK(vkeel_info(swapchain).transform == VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR);
}

static void a_depth_format_has_what_was_asked_for(void) {
  start(0);
  const VkFormat plain = vkeel_depth_format(vkeel, 0, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT);
  CHECK(plain == VK_FORMAT_D32_SFLOAT || plain == VK_FORMAT_X8_D24_UNORM_PACK32);
  VkFormatProperties d24;
  vkGetPhysicalDeviceFormatProperties(engine.gpu, VK_FORMAT_D24_UNORM_S8_UINT, &d24);
  CHECK(vkeel_depth_format(vkeel, VK_IMAGE_ASPECT_STENCIL_BIT, 0) ==
        (d24.optimalTilingFeatures != 0 ? VK_FORMAT_D24_UNORM_S8_UINT : VK_FORMAT_D32_SFLOAT_S8_UINT));
  CHECK(vkeel_depth_format(vkeel, 0, VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) == VK_FORMAT_UNDEFINED);
  CHECK(says(vkeel_error(vkeel), VKEEL_ERROR_UNSUPPORTED, "no depth format"));
}

static void mistakes_give_a_code_and_a_message(void) {
  const VkeelStatus invalid = VKEEL_ERROR_INVALID_ARGUMENT;
  VkeelSwapchain* none = NULL;
  CHECK(says(vkeel_error(vkeel), VKEEL_OK, "") && says(vkeel_swapchain_error(NULL), invalid, "null"));
  CHECK(vkeel_decide(NULL, NULL, NULL) == invalid && vkeel_pace(NULL, NULL) == invalid);
  CHECK(vkeel_info(NULL).generation == 0 && vkeel_statistics(NULL).frames == 0 && vkeel_last_loss(NULL).launches == 0);
  CHECK(vkeel_decide(vkeel, &(VkeelRequirements){.preset = (VkeelPreset)4}, NULL) == invalid);
  CHECK(vkeel_adopt(vkeel, NULL) == invalid && says(vkeel_error(vkeel), invalid, "get_instance_proc_addr"));
  CHECK(vkeel_adopt(vkeel, &(VkeelDevice){.lock_queue = lock}) < 0 && says(vkeel_error(vkeel), invalid, "unlock"));
  CHECK(vkeel_adopt(vkeel, &(VkeelDevice){.device_info = &(VkDeviceCreateInfo){.enabledExtensionCount = 1}}) < 0);
  CHECK(vkeel_create_swapchain(vkeel, NULL, &none) < 0 && says(vkeel_error(vkeel), invalid, "vkeel_adopt"));
  CHECK(vkeel_depth_format(vkeel, 0, 0) == VK_FORMAT_UNDEFINED);

  start(0);
  CHECK(vkeel_create_swapchain(vkeel, NULL, &none) < 0 && says(vkeel_error(vkeel), invalid, "wait"));
  CHECK(vkeel_create_swapchain(vkeel, &(VkeelSwapchainOptions){wait_for, .format_count = 1}, &none) < 0 && !none);
  CHECK(vkeel_present(swapchain, 1, NULL) < 0 && says(vkeel_swapchain_error(swapchain), invalid, "acquire"));
  CHECK(vkeel_acquire(swapchain, NULL) == invalid && vkeel_set_options(swapchain, NULL) == invalid);
  CHECK(vkeel_attach(swapchain, &(VkeelWindow){(struct ANativeWindow*)&engine, .create_surface = create_surface}) < 0);
  draw(1);
}

// The rest are launches that share a crash marker.

static void plays(void) {
  CHECK(vkeel_decide(vkeel, NULL, NULL) == VKEEL_OK);
  start(0);
  draw(10);
}

static void dies(void) {
  CHECK(vkeel_decide(vkeel, NULL, NULL) == VKEEL_OK);
  _Exit(0);
}

static void dies_when_paused(void) {
  CHECK(vkeel_decide(vkeel, NULL, NULL) == VKEEL_OK);
  vkeel_clear_crash_marker(vkeel);
  _Exit(0);
}

static void is_refused_for_crashes(void) {
  CHECK(vkeel_decide(vkeel, NULL, NULL) == VKEEL_ERROR_CRASHED_BEFORE);
  vkeel_reset_crash_marker(vkeel);
}

static void loses_the_device(void) {
  plays();
  VkeelImage image;
  phone("lose-device");
  CHECK(vkeel_acquire(swapchain, &image) == VKEEL_ERROR_DEVICE_LOST);
  CHECK(vkeel_swapchain_error(swapchain).result == VK_ERROR_DEVICE_LOST && strstr(logged, "3 device_lost: "));
  logged[0] = '\0';
  passed = engine.frames;  // Every wait now fails, which must not keep the swapchain from going.
  vkeel_detach(swapchain);
  CHECK(destroyed[1] == 1);
}

static void notes_a_loss(void) {
  plays();
  vkeel_note_device_loss(vkeel);
}

static void is_refused_for_losses(void) {
  CHECK(vkeel_decide(vkeel, NULL, NULL) == VKEEL_ERROR_LOST_BEFORE);
  const VkeelLoss loss = vkeel_last_loss(vkeel);
  CHECK(loss.launches == 3 && loss.report != NULL && strstr(loss.report, loss.signature) != NULL);
  vkeel_forget_last_loss(vkeel);
  CHECK(vkeel_last_loss(vkeel).report == NULL && vkeel_last_loss(vkeel).launches == 3);
}

#define CASE(function) {#function, function}

int main(int argc, char** argv) {
  const struct {
    const char* name;
    void (*run)(void);
  } cases[] = {CASE(the_verdict_has_reasons),
               CASE(each_swapchain_is_announced_once_before_it_goes),
               CASE(rates_are_listed_before_the_first_frame),
               CASE(frames_are_paced_and_counted),
               CASE(rotation_follows_the_display_and_the_scale),
               CASE(a_depth_format_has_what_was_asked_for),
               CASE(mistakes_give_a_code_and_a_message),
               CASE(plays),
               CASE(dies),
               CASE(dies_when_paused),
               CASE(is_refused_for_crashes),
               CASE(loses_the_device),
               CASE(notes_a_loss),
               CASE(is_refused_for_losses)};
  size_t chosen = 0;
  while (argc == 2 && chosen < COUNT(cases) && strcmp(cases[chosen].name, argv[1]) != 0) ++chosen;
  CHECK(argc == 2 && chosen < COUNT(cases));

  VkeelSystem system;
  vkeel = vkeel_create(&(VkeelOptions){".", "1", on_log, logged, vkeel_phone_system(&system)});
  cases[chosen].run();
  vkeel_destroy_swapchain(swapchain);
  if (engine.device != NULL) engine_destroy(&engine);
  vkeel_destroy(vkeel);
  fputs(logged, stderr);
  return logged[0] != '\0';
}
