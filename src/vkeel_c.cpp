// The one C++20 file behind <vkeel/vkeel.h>. It translates arguments and results, and decides nothing.
#include <vkeel/vkeel.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <vector>
#include <vkeel/boot/adopt.hpp>
#include <vkeel/boot/decision.hpp>
#include <vkeel/debug/device_loss.hpp>
#include <vkeel/platform/android_window.hpp>
#include <vkeel/present/swapchain.hpp>

namespace vkeel::detail::c {
namespace {

constexpr VkeelStatus status_of(ErrorCode code) { return static_cast<VkeelStatus>(-1 - static_cast<int>(code)); }
static_assert(status_of(ErrorCode::lost_before) == VKEEL_ERROR_LOST_BEFORE);
static_assert(static_cast<int>(Skip::not_due) == VKEEL_SKIP_NOT_DUE);
static_assert(static_cast<int>(Severity::error) == VKEEL_ERROR);
static_assert(static_cast<int>(Encoding::other) == VKEEL_ENCODING_OTHER);
static_assert(match_display == VKEEL_MATCH_DISPLAY);

}  // namespace

/// What both handles keep of their latest failure.
class Failures {
 public:
  [[nodiscard]] VkeelError last() const { return last_; }

  VkeelStatus fail(const Error& error) {
    message_ = error.message();
    last_ = {status_of(error.code()), error.result(), message_.c_str()};
    return last_.code;
  }
  /// It allocates nothing, so `message` must be a literal.
  VkeelStatus refuse(const char* message, VkeelStatus code = VKEEL_ERROR_INVALID_ARGUMENT) {
    last_ = {code, VK_SUCCESS, message};
    return code;
  }
  template <class T>
  VkeelStatus report(const Outcome<T>& empty) {
    return empty.failed() ? fail(empty.error()) : static_cast<VkeelStatus>(empty.skipped());
  }

 private:
  std::string message_;
  VkeelError last_{VKEEL_OK, VK_SUCCESS, ""};
};

namespace {

/// No exception reaches C. The library throws none of its own, so only an allocation can.
template <class Work, class OutOfMemory>
auto attempt(const Work& work, [[maybe_unused]] const OutOfMemory& out_of_memory) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  }
#else
  return work();
#endif
}

template <class Work>
VkeelStatus status_from(Failures* handle, const Work& work) {
  if (handle == nullptr) return VKEEL_ERROR_INVALID_ARGUMENT;
  return attempt(work, [handle] { return handle->refuse("host memory ran out", VKEEL_ERROR_OUT_OF_MEMORY); });
}

/// For a function that has no status: it gives zeros, or does nothing, if it cannot do its work.
template <class Work>
auto value_from(const void* handle, const Work& work) {
  const auto nothing = [] { return decltype(work())(); };
  return handle != nullptr ? attempt(work, nothing) : nothing();
}

template <class T>
T or_zeros(const T* given) {
  return given != nullptr ? *given : T{};
}

struct EngineLock {
  VkeelDevice engine;
  VkQueue queue;
  void lock() const { engine.lock_queue(engine.user, queue); }
  void unlock() const { engine.unlock_queue(engine.user, queue); }
};

Queue queue_of(const VkeelDevice& engine, VkQueue handle, std::uint32_t family) {
  Queue queue{vk::Queue{handle}, family};
  if (engine.lock_queue != nullptr) queue.lock = std::make_shared<EngineLock>(EngineLock{engine, handle});
  return queue;
}

LogSink log_of(const VkeelOptions& options) {
  if (options.log == nullptr) return default_log;
  return [log = options.log, user = options.user](const LogMessage& message) {
    log(user, static_cast<VkeelSeverity>(message.severity), std::string{message.id}.c_str(),
        std::string{message.text}.c_str());
  };
}

SystemFacts facts_of(const VkeelSystem* given) {
  if (given == nullptr) return read_system_facts();
  SystemFacts facts;
  if (given->android_api_level > 0) facts.android_api_level = given->android_api_level;
  if (given->property != nullptr) {
    facts.property = [read = given->property](std::string_view name) {
      char value[92] = "";
      read(std::string{name}.c_str(), value);
      return std::string{value};
    };
    facts.os_build = facts.property("ro.build.fingerprint");
  }
  facts.ndk_function = given->ndk_function;
  if (given->now != nullptr && given->sleep_until != nullptr) {
    facts.clock = {[now = given->now] { return Time{Duration{now()}}; },
                   [sleep = given->sleep_until](Time time) { sleep(time.time_since_epoch().count()); }};
  }
  return facts;
}

bool lacks_list(std::uint32_t count, const void* list) { return count > 0 && list == nullptr; }

template <class CreateInfo>
bool lacks_names(const CreateInfo& info) {
  return lacks_list(info.enabledExtensionCount, info.ppEnabledExtensionNames);
}

VkeelSwapchainInfo to_c(const SwapchainInfo& info) {
  VkeelSwapchainInfo made{info.generation,
                          raw(info.handle),
                          {static_cast<VkFormat>(info.format), static_cast<VkColorSpaceKHR>(info.color_space)},
                          static_cast<VkeelEncoding>(info.encoding),
                          static_cast<VkPresentModeKHR>(info.present_mode),
                          raw(info.usage),
                          info.rotation.transform(),
                          info.rotation.image_extent(),
                          info.rotation.user_extent(),
                          count_of(info.images),
                          reinterpret_cast<const VkImage*>(info.images.data()),
                          reinterpret_cast<const VkImageView*>(info.views.data()),
                          {}};
  const ShaderRotation for_shaders = info.rotation.shader_data();
  static_assert(sizeof for_shaders == sizeof made.shader_rotation);
  std::memcpy(made.shader_rotation, &for_shaders, sizeof for_shaders);
  return made;
}

VkeelTimes to_c(const Histogram& times) {
  return {times.mean().count(), times.percentile(50).count(), times.percentile(99).count()};
}

Rotation rotation_of(const VkeelSwapchainInfo* info) {
  if (info == nullptr) return {};
  const Rotation rotation{info->transform, info->user_extent};
  const VkExtent2D image = info->extent;
  return rotation.drawn_at(rotation.swaps_axes() ? VkExtent2D{image.height, image.width} : image);
}

VkeelStatus configure(Swapchain& swapchain, const VkeelSwapchainOptions* given, Failures& failures) {
  if (given == nullptr) return failures.refuse("the swapchain's options are null");
  if (lacks_list(given->format_count, given->formats) || lacks_list(given->present_mode_count, given->present_modes))
    return failures.refuse("the swapchain's options count formats or present modes that they do not list");

  SwapchainOptions options{.pre_rotate = given->no_pre_rotation == VK_FALSE,
                           .hdr = given->hdr != VK_FALSE,
                           .on_destroy = swapchain.options().on_destroy};
  options.formats.assign(given->formats, given->formats + given->format_count);
  for (std::uint32_t i = 0; i < given->present_mode_count; ++i)
    options.present_modes.push_back(static_cast<vk::PresentModeKHR>(given->present_modes[i]));
  if (given->usage != 0) options.usage = vk::ImageUsageFlags{given->usage};
  if (given->image_count != 0) options.image_count = given->image_count;
  if (given->size_scale != 0) options.size_scale = given->size_scale;
  PacingOptions pacing{.refresh_rate = given->refresh_rate, .measure_uncapped = given->measure_uncapped != VK_FALSE};
  if (given->least_render_scale != 0) pacing.render_scale.least = given->least_render_scale;

  swapchain.set_options(std::move(options));
  swapchain.set_pacing_options(std::move(pacing));
  swapchain.set_target_fps(given->target_fps);
  return VKEEL_OK;
}

}  // namespace
}  // namespace vkeel::detail::c

namespace face = vkeel::detail::c;
using vkeel::detail::raw;

struct Vkeel : face::Failures {
  vkeel::LogSink log;
  vkeel::SystemFacts system;
  std::unique_ptr<vkeel::CrashMarker> marker;
  std::optional<vkeel::Gpu> gpu;

  // What the pointers that were handed out point to.
  vkeel::Refusal refusal;
  std::vector<std::string> reason_ids;
  std::vector<VkeelReason> reasons;
  std::optional<vkeel::StoredLoss> loss;
};

struct VkeelSwapchain : face::Failures {
  VkeelSwapchain(vkeel::Swapchain made, vkeel::CrashMarker* counter) : chain(std::move(made)), marker(counter) {}

  vkeel::Swapchain chain;
  vkeel::CrashMarker* marker;
  vkeel::SwapchainImage image;  ///< Only its `signal` is kept, which is what tells one image from another.
};

VkeelError vkeel_error(const Vkeel* vkeel) {
  return vkeel != nullptr ? vkeel->last() : VkeelError{VKEEL_ERROR_INVALID_ARGUMENT, VK_SUCCESS, "the handle is null"};
}

VkeelError vkeel_swapchain_error(const VkeelSwapchain* swapchain) {
  return swapchain != nullptr ? swapchain->last() : vkeel_error(nullptr);
}

Vkeel* vkeel_create(const VkeelOptions* options) {
  const VkeelOptions given = face::or_zeros(options);
  return face::value_from(&given, [&] {
    auto made = std::make_unique<Vkeel>();
    made->log = face::log_of(given);
    made->system = face::facts_of(given.system);
    if (given.crash_marker_folder != nullptr) {
      made->marker = std::make_unique<vkeel::CrashMarker>(
          vkeel::CrashMarkerOptions{.folder = given.crash_marker_folder,
                                    .app_version = given.app_version != nullptr ? given.app_version : "",
                                    .os_build = made->system.os_build,
                                    .log = made->log});
    }
    return made.release();
  });
}

void vkeel_destroy(Vkeel* vkeel) { delete vkeel; }

VkeelStatus vkeel_decide(Vkeel* vkeel, const VkeelRequirements* requirements, VkeelVerdict* verdict) {
  VkeelVerdict unwanted;
  VkeelVerdict& answer = verdict != nullptr ? *verdict : unwanted;
  answer = {};
  return face::status_from(vkeel, [&] {
    const VkeelRequirements given = face::or_zeros(requirements);
    const VkDeviceCreateInfo device = face::or_zeros(given.device_info);
    constexpr vkeel::Requirements presets[] = {
        {}, vkeel::android_recommended, vkeel::android_broad, vkeel::android_legacy};
    std::uint32_t preset = 0;  // C lets an enum hold any number, and C++ does not.
    std::memcpy(&preset, &given.preset, sizeof preset);
    if (preset >= std::size(presets)) return vkeel->refuse("there is no such preset");
    if (face::lacks_names(device)) return vkeel->refuse("device_info counts extensions that it does not list");

    vkeel::ContextOptions options{.requirements = presets[preset],
                                  .crash_marker = vkeel->marker.get(),
                                  .loader = given.get_instance_proc_addr,
                                  .log = vkeel->log,
                                  .system = vkeel->system};
    vkeel::Version& least = options.requirements.min_version;
    least = (std::max)(least, vkeel::Version::unpack(given.min_version));
    if (given.max_version != 0) options.max_version = vkeel::Version::unpack(given.max_version);
    vkeel::Enabled needed = vkeel::enabled_by({}, device);
    options.device.extensions = std::move(needed.device_extensions);
    options.device.features = std::move(needed.features);

    const vkeel::Decision decision = vkeel::decide(options);
    if (decision) {
      answer = {decision.candidate().index, decision.candidate().api_version.packed(), 0, nullptr};
      return VKEEL_OK;
    }
    const vkeel::Refusal& refusal = vkeel->refusal = *decision.verdict().refusal;
    vkeel->reason_ids.assign(refusal.reasons.size(), {});
    vkeel->reasons.clear();
    for (const vkeel::Reason& each : refusal.reasons) {
      const std::string& id = vkeel->reason_ids[vkeel->reasons.size()] = each.id;
      vkeel->reasons.push_back(
          {id.c_str(), each.item.c_str(), each.needed.c_str(), each.found.c_str(), each.text.c_str()});
    }
    answer = {0, 0, vkeel::detail::count_of(vkeel->reasons), vkeel->reasons.data()};
    return vkeel->fail({refusal.code, vkeel::detail::join(decision.verdict().reasons, "; "), refusal.result});
  });
}

uint32_t vkeel_negotiate_version(const Vkeel* vkeel, uint32_t loader, uint32_t device, uint32_t app) {
  constexpr auto unpack = vkeel::Version::unpack;
  if (vkeel == nullptr) return 0;
  return vkeel::negotiate_version({unpack(loader), unpack(device), unpack(app), vkeel->system.android_api_level})
      .packed();
}

void vkeel_clear_crash_marker(Vkeel* vkeel) {
  face::value_from(vkeel, [&] { return vkeel->marker ? vkeel->marker->clear() : void(); });
}

void vkeel_reset_crash_marker(Vkeel* vkeel) {
  face::value_from(vkeel, [&] { return vkeel->marker ? vkeel->marker->reset() : void(); });
}

VkeelLoss vkeel_last_loss(Vkeel* vkeel) {
  return face::value_from(vkeel, [&]() -> VkeelLoss {
    if (!vkeel->marker) return {};
    const std::optional<vkeel::StoredLoss>& loss = vkeel->loss = vkeel->marker->last_loss();
    return {vkeel->marker->losses(), loss ? loss->signature.c_str() : nullptr, loss ? loss->report.c_str() : nullptr};
  });
}

void vkeel_forget_last_loss(Vkeel* vkeel) {
  face::value_from(vkeel, [&] { return vkeel->marker ? vkeel->marker->forget_last_loss() : void(); });
}

void vkeel_note_device_loss(const Vkeel* vkeel) {
  face::value_from(vkeel, [&] { return vkeel->gpu ? vkeel::note_device_loss(*vkeel->gpu) : void(); });
}

VkeelStatus vkeel_adopt(Vkeel* vkeel, const VkeelDevice* device) {
  return face::status_from(vkeel, [&] {
    vkeel->gpu.reset();
    const VkeelDevice given = face::or_zeros(device);
    const VkInstanceCreateInfo instance_info = face::or_zeros(given.instance_info);
    const VkDeviceCreateInfo device_info = face::or_zeros(given.device_info);
    if ((given.lock_queue == nullptr) != (given.unlock_queue == nullptr))
      return vkeel->refuse("give both lock_queue and unlock_queue, or neither");
    if (face::lacks_names(instance_info) || face::lacks_names(device_info) ||
        face::lacks_list(instance_info.enabledLayerCount, instance_info.ppEnabledLayerNames))
      return vkeel->refuse("instance_info or device_info counts names that it does not list");

    vkeel::Result<vkeel::Gpu> gpu =
        vkeel::adopt_gpu({.get_instance_proc_addr = given.get_instance_proc_addr,
                          .instance = vkeel::vk::Instance{given.instance},
                          .physical_device = vkeel::vk::PhysicalDevice{given.physical_device},
                          .device = vkeel::vk::Device{given.device},
                          .api_version = vkeel::Version::unpack(given.api_version),
                          .enabled = vkeel::enabled_by(instance_info, device_info),
                          .graphics = face::queue_of(given, given.queue, given.queue_family),
                          .present = face::queue_of(given, given.present_queue, given.present_family),
                          .allocator = reinterpret_cast<const vkeel::vk::AllocationCallbacks*>(given.allocator),
                          .log = vkeel->log,
                          .system = vkeel->system,
                          .crash_marker = vkeel->marker.get()});
    if (!gpu) return vkeel->fail(gpu.error());
    vkeel->gpu = std::move(*gpu);
    return VKEEL_OK;
  });
}

VkFormat vkeel_depth_format(Vkeel* vkeel, VkImageAspectFlags aspects, VkFormatFeatureFlags features) {
  VkFormat format = VK_FORMAT_UNDEFINED;
  face::status_from(vkeel, [&] {
    if (!vkeel->gpu) return vkeel->refuse("vkeel_depth_format needs vkeel_adopt first");
    const auto chosen =
        vkeel->gpu->depth_format(vkeel::vk::ImageAspectFlags{aspects}, vkeel::vk::FormatFeatureFlags{features});
    if (!chosen) return vkeel->fail(chosen.error());
    format = static_cast<VkFormat>(*chosen);
    return VKEEL_OK;
  });
  return format;
}

VkeelStatus vkeel_create_swapchain(Vkeel* vkeel, const VkeelSwapchainOptions* options, VkeelSwapchain** swapchain) {
  if (swapchain != nullptr) *swapchain = nullptr;
  return face::status_from(vkeel, [&] {
    if (!vkeel->gpu) return vkeel->refuse("vkeel_create_swapchain needs vkeel_adopt first");
    if (swapchain == nullptr) return vkeel->refuse("vkeel_create_swapchain needs a place for the swapchain");
    if (options == nullptr || options->wait == nullptr) return vkeel->refuse("the swapchain's options need `wait`");

    const auto wait = [call = options->wait, user = options->user](vkeel::Ticket ticket, vkeel::Duration timeout) {
      return call(user, ticket, vkeel::detail::raw_timeout(timeout));
    };
    vkeel::SwapchainOptions first;
    if (options->on_destroy != nullptr) {
      first.on_destroy = [call = options->on_destroy, user = options->user](const vkeel::SwapchainInfo& info) {
        const VkeelSwapchainInfo going = face::to_c(info);
        call(user, &going);
      };
    }
    auto made =
        std::make_unique<VkeelSwapchain>(vkeel::Swapchain{*vkeel->gpu, wait, std::move(first)}, vkeel->marker.get());
    const VkeelStatus status = face::configure(made->chain, options, *vkeel);
    if (status == VKEEL_OK) *swapchain = made.release();
    return status;
  });
}

void vkeel_destroy_swapchain(VkeelSwapchain* swapchain) { delete swapchain; }

VkeelStatus vkeel_set_options(VkeelSwapchain* swapchain, const VkeelSwapchainOptions* options) {
  return face::status_from(swapchain, [&] { return face::configure(swapchain->chain, options, *swapchain); });
}

VkeelStatus vkeel_attach(VkeelSwapchain* swapchain, const VkeelWindow* window) {
  return face::status_from(swapchain, [&] {
    const VkeelWindow given = face::or_zeros(window);
    const bool ways[] = {given.android_window != nullptr, given.create_surface != nullptr,
                         given.borrowed_surface != VK_NULL_HANDLE};
    if (std::ranges::count(ways, true) > 1)
      return swapchain->refuse("give one of android_window, create_surface and borrowed_surface");

    vkeel::Window made = vkeel::android_window(given.android_window);
    made.borrowed_surface = vkeel::vk::SurfaceKHR{given.borrowed_surface};
    if (given.create_surface != nullptr) {
      made.create_surface = [given](const vkeel::SurfaceRequest& request, VkSurfaceKHR* surface) {
        return given.create_surface(given.user, request.instance, request.allocator, surface);
      };
    }
    if (given.size != nullptr) made.size = [given] { return vkeel::vk::Extent2D{given.size(given.user)}; };
    swapchain->chain.attach(std::move(made));
    return VKEEL_OK;
  });
}

void vkeel_detach(VkeelSwapchain* swapchain) { vkeel_attach(swapchain, nullptr); }

void vkeel_notify(const VkeelSwapchain* swapchain) {
  if (swapchain != nullptr) swapchain->chain.notify();
}

VkeelStatus vkeel_prepare(VkeelSwapchain* swapchain) {
  return face::status_from(swapchain, [&] { return swapchain->report(swapchain->chain.prepare()); });
}

VkeelStatus vkeel_pace(VkeelSwapchain* swapchain, VkeelFrame* frame) {
  return face::status_from(swapchain, [=] {
    const vkeel::Outcome<vkeel::FramePlan> plan = swapchain->chain.pace();
    if (!plan) return swapchain->report(plan);
    if (frame != nullptr) *frame = {plan->on_screen.time_since_epoch().count(), plan->step.count()};
    return VKEEL_OK;
  });
}

VkeelStatus vkeel_acquire(VkeelSwapchain* swapchain, VkeelImage* image) {
  return face::status_from(swapchain, [=] {
    if (image == nullptr) return swapchain->refuse("vkeel_acquire needs a place for the image");
    const vkeel::Outcome<vkeel::SwapchainImage> got = swapchain->chain.acquire();
    if (!got) return swapchain->report(got);
    swapchain->image.signal.semaphore = got->signal.semaphore;
    // The stages that can write an image first all have the same bits in both kinds of mask.
    *image = {raw(got->image),
              raw(got->view),
              raw(got->wait.semaphore),
              raw(got->signal.semaphore),
              static_cast<VkPipelineStageFlags>(raw(got->wait.stages)),
              got->index,
              static_cast<VkBool32>(got->rebuilt)};
    return VKEEL_OK;
  });
}

VkeelStatus vkeel_present(VkeelSwapchain* swapchain, uint64_t ticket, const void* next) {
  return face::status_from(swapchain, [=] {
    const vkeel::Outcome<> shown = swapchain->chain.present(swapchain->image, ticket, next);
    if (!shown) return swapchain->report(shown);
    if (swapchain->marker != nullptr) swapchain->marker->count_frame();
    return VKEEL_OK;
  });
}

VkeelSwapchainInfo vkeel_info(const VkeelSwapchain* swapchain) {
  return face::value_from(swapchain, [&] { return face::to_c(swapchain->chain.info()); });
}

VkeelPacing vkeel_pacing(const VkeelSwapchain* swapchain) {
  const vkeel::PacingStatus status = swapchain != nullptr ? swapchain->chain.pacing() : vkeel::PacingStatus{};
  return {status.fps(), status.refresh_rate, status.render_scale.side(), to_string(status.source)};
}

uint32_t vkeel_rates(const VkeelSwapchain* swapchain, double* rates, uint32_t capacity) {
  return face::value_from(swapchain, [&] {
    const std::vector<double> caps = swapchain->chain.pacing().caps();
    const std::uint32_t count = rates != nullptr ? (std::min)(capacity, vkeel::detail::count_of(caps)) : 0;
    std::copy_n(caps.begin(), count, rates);
    return count;
  });
}

VkeelStatistics vkeel_statistics(const VkeelSwapchain* swapchain) {
  return face::value_from(swapchain, [&] {
    const vkeel::FrameStatistics& all = swapchain->chain.statistics();
    return VkeelStatistics{all.frames,
                           all.measured,
                           all.late,
                           all.dropped,
                           all.uneven,
                           all.fps(),
                           face::to_c(all.cpu),
                           face::to_c(all.gpu),
                           face::to_c(all.latency),
                           face::to_c(all.frame_time),
                           static_cast<VkBool32>(all.session.is_slow()),
                           all.session.mean_fps(),
                           all.session.percentile_fps(90),
                           all.session.percentile_fps(99)};
  });
}

void vkeel_reset_statistics(VkeelSwapchain* swapchain) {
  if (swapchain != nullptr) swapchain->chain.reset_statistics();
}

void vkeel_clip_matrix(const VkeelSwapchainInfo* info, VkBool32 negative_viewport, float matrix[16]) {
  if (matrix != nullptr) std::ranges::copy(face::rotation_of(info).clip_matrix4(negative_viewport != VK_FALSE), matrix);
}

VkRect2D vkeel_rect_to_image(const VkeelSwapchainInfo* info, VkRect2D rect) {
  return face::rotation_of(info).to_image(rect);
}

VkViewport vkeel_viewport_to_image(const VkeelSwapchainInfo* info, VkViewport viewport) {
  return face::rotation_of(info).to_image(viewport);
}

VkeelPoint vkeel_point_to_image(const VkeelSwapchainInfo* info, VkeelPoint point) {
  return face::rotation_of(info).to_image(point);
}

VkeelPoint vkeel_point_to_user(const VkeelSwapchainInfo* info, VkeelPoint point) {
  return face::rotation_of(info).to_user(point);
}
