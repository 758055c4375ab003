#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <mutex>
#include <vector>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/fallback.hpp"
#include "../../debug/labels.hpp"
#include "../../support/detail/feature_chain.hpp"
#include "../context.hpp"
#include "complete_gpu.hpp"
#include "recheck.hpp"

namespace vkeel {

namespace detail {

inline void destroy_device(Gpu& gpu) {
  if (!gpu.dispatcher) return;
  watch_for_loss(gpu, gpu.dispatch().vkDeviceWaitIdle(raw(gpu.device)));
  gpu.dispatch().vkDestroyDevice(raw(gpu.device), raw(gpu.allocator));
  gpu.dispatcher.reset();
}

inline Result<> check_queues(const Candidate& choice) {
  const auto refuse = [](std::initializer_list<Piece> why) { return refusal(ErrorCode::invalid_argument, why); };
  if (choice.queues.empty()) return refuse({"a device needs at least one entry in queues"});
  const auto entries = [&](std::uint32_t family) {
    return std::ranges::count(choice.queues, family, &QueueRequest::family);
  };
  for (const QueueRequest& request : choice.queues) {
    const std::uint32_t family = request.family;
    const std::uint32_t most = family < choice.queue_families.size() ? choice.queue_families[family].queueCount : 0;
    if (request.priorities.empty() || request.priorities.size() > most) {
      return refuse({"queue family ", family, " has ", most, " queues, but was asked for ", request.priorities.size()});
    }
    if (entries(family) > 1) return refuse({"queue family ", family, " has more than one entry in queues"});
    for (const float priority : request.priorities) {
      if (priority >= 0.0F && priority <= 1.0F) continue;
      return refuse({"a priority in queue family ", family, " is not between 0 and 1"});
    }
  }
  const QueueFamilies& roles = choice.families;
  for (const std::uint32_t family : {roles.graphics, roles.present, roles.compute, roles.transfer}) {
    if (family == VK_QUEUE_FAMILY_IGNORED || entries(family) > 0) continue;
    return refuse({"queue family ", family, " has a role, so it needs an entry in queues"});
  }
  return {};
}

constexpr bool has_role(const QueueFamilies& roles, std::uint32_t family) {
  return family == roles.graphics || family == roles.present || family == roles.compute || family == roles.transfer;
}

inline VkResult create_device(const Instance& instance, const Candidate& choice, const Enabled& enabled,
                              const QueueFamilies& roles, const void* next, VkDevice& device) {
  std::vector<VkDeviceQueueCreateInfo> queues;
  for (const QueueRequest& request : choice.queues) {
    if (has_role(choice.families, request.family) && !has_role(roles, request.family) && request.priorities.size() == 1)
      continue;
    queues.push_back({VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, request.next, 0, request.family,
                      count_of(request.priorities), request.priorities.data()});
  }
  FeatureChain chain{choice.api_version};
  for (const Feature feature : enabled.features) chain.enable(feature);
  const VkPhysicalDeviceFeatures2* features = chain.link(next);
  const std::vector<const char*> extensions = c_strings(enabled.device_extensions);

  // The 1.0 features go in their own member, which every version has, and the chain starts after them.
  auto info = make<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, chain.rest());
  info.pEnabledFeatures = &features->features;
  info.queueCreateInfoCount = count_of(queues);
  info.pQueueCreateInfos = queues.data();
  info.enabledExtensionCount = count_of(extensions);
  info.ppEnabledExtensionNames = extensions.data();
  const VkResult result =
      instance.dispatch().vkCreateDevice(raw(choice.handle), &info, raw(state_of(instance).allocator), &device);
  return made(result, device);
}

inline Result<> fetch_queues(const Candidate& choice, const QueueFamilies& families, const ContextOptions& options,
                             Gpu& gpu) {
  const std::array<QueueRole, 5> roles = roles_of(families, options.device.queues);
  Queue* const queues[] = {&gpu.graphics, &gpu.second_graphics, &gpu.transfer, &gpu.compute, &gpu.present};
  std::uint32_t indices[roles.size()] = {};
  for (Queue* queue : queues) *queue = {};
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const std::uint32_t family = roles[i].family;
    std::uint32_t next = 0;
    for (std::size_t before = 0; before < i; ++before)
      next += roles[before].family == family && indices[before] == next ? 1U : 0U;
    for (const QueueRequest& request : choice.queues) {
      if (roles[i].wants_own && request.family == family && next < request.priorities.size()) indices[i] = next;
    }
    if (family == VK_QUEUE_FAMILY_IGNORED || (queues[i] == &gpu.second_graphics && indices[i] == 0)) continue;
    // A queue that has a role already comes with that role's lock.
    Queue queue = gpu.queue(family, indices[i], options.queue_lock);
    if (!queue.handle) return call_failed("vkGetDeviceQueue", VK_ERROR_UNKNOWN);
    if (!queue.lock && options.lock_each_queue) queue.lock = std::make_shared<std::recursive_mutex>();
    *queues[i] = queue;
  }
  return {};
}

/// The families of the roles, once those that may go anywhere have moved to the graphics queue.
inline QueueFamilies shared_families(const Candidate& choice, const QueueNeeds& needs) {
  QueueFamilies roles = choice.families;
  if (roles.graphics >= choice.queue_families.size()) return roles;
  const bool computes = (raw(choice.queue_families[roles.graphics].queueFlags) & VK_QUEUE_COMPUTE_BIT) != 0;
  if (!insists(needs.compute) && computes) roles.compute = roles.graphics;
  if (!insists(needs.transfer)) roles.transfer = roles.graphics;
  return roles;
}

VKEEL_INLINE Result<Context> first_that_works(const Instance& instance, std::vector<Candidate>& ranked,
                                              const ContextOptions& options, std::size_t& chosen) {
  Result<> first;
  for (; ranked[chosen].suitable(); ++chosen) {
    Candidate& gpu = ranked[chosen];
    Result<Context> context = create_context(instance, gpu, options);
    if (context || context.error().code() == ErrorCode::invalid_argument) return context;
    const Error& error = context.error();
    if (first) first = error;
    note_failure(gpu, error);
    gpu.lacks = words_of(gpu.reasons);
    if (chosen + 1 == ranked.size() || !ranked[chosen + 1].suitable() ||
        !quirks_of(gpu, options).has(Quirk::device_creation_fails))
      break;
    log(options.log, Severity::warning, {"gpu_passed_over", gpu.name, "", result_name(error.result())},
        {"trying the next GPU, because ", error.message()});
  }
  return refuse_all(ranked, first ? nullptr : &first.error());
}

inline Result<Context> take_every_step(const ContextOptions& options) {
  const auto instance = Instance::create(options);
  if (!instance) return instance.error();
  auto ranked = rank_devices(*instance, options);
  if (!ranked) return ranked.error();
  std::size_t chosen = 0;
  return first_that_works(*instance, *ranked, options, chosen);
}

}  // namespace detail

VKEEL_INLINE Result<Context> Context::create(const ContextOptions& options) {
  Result<Context> context = detail::take_every_step(options);
  // A refusal is no crash. The instance is gone by now, since even destroying it can be one.
  if (!context && options.crash_marker != nullptr) options.crash_marker->clear();
  return context;
}

VKEEL_INLINE Result<Context> Context::create(const Instance& instance, const Candidate& choice,
                                             const ContextOptions& options) {
  if (!choice.handle)
    return Error{ErrorCode::invalid_argument, "the candidate must come from rank_devices or select_device"};
  if (!choice.suitable()) {
    return detail::refusal(ErrorCode::no_suitable_device, {choice.name, " lacks ", detail::join(choice.lacks, "; ")});
  }
  if (auto checked = detail::check_features(options.device); !checked) return checked.error();
  if (auto checked = detail::recheck_instance(instance, options); !checked) return checked.error();
  const Result<Candidate> complete = detail::recheck_candidate(instance, choice, options);
  return complete ? detail::create_context(instance, *complete, options) : complete.error();
}

VKEEL_INLINE Result<Context> detail::create_context(const Instance& instance, const Candidate& choice,
                                                    const ContextOptions& options) {
  if (auto checked = detail::check_queues(choice); !checked) return checked.error();
  if (auto allowed = check_losses(options.crash_marker, raw_struct(choice.properties)); !allowed)
    return allowed.error();
  // A pause since the instance was made has cleared it.
  if (options.crash_marker != nullptr) options.crash_marker->arm();

  Context context{instance};
  Gpu& gpu = *context.gpu_;
  gpu.instance = instance.handle();
  gpu.physical_device = choice.handle;
  gpu.allocator = state_of(instance).allocator;
  gpu.instance_version = instance.version();
  gpu.system = options.system;
  gpu.log = options.log;
  gpu.quirk_overrides = detail::overrides_for(choice, options);
  gpu.driver_id = choice.identity.driver_id;
  static constexpr const char* separate_queues = "separate queues";
  const auto attempt = [&](const std::vector<std::string>& dropped) -> Result<> {
    destroy_device(gpu);
    gpu.enabled = choice.enabled;
    leave_out(dropped, choice.api_version, options.device, gpu.enabled);
#ifdef VK_KHR_device_fault
    // The feature is newer than the tables, and every device that has the extension has it.
    if (gpu.enabled.has_extension(VK_KHR_DEVICE_FAULT_EXTENSION_NAME))
      gpu.enabled.features.add(khr_device_fault_feature);
#endif
    const QueueFamilies roles =
        contains(dropped, separate_queues) ? shared_families(choice, options.device.queues) : choice.families;
    VkDevice device = nullptr;
    const VkResult result = create_device(instance, choice, gpu.enabled, roles, options.device.next, device);
    if (result < 0) return call_failed(text({"vkCreateDevice on ", choice.name}).c_str(), result);
    gpu.device = vk::Device{device};
    complete(gpu, instance.dispatch(), instance.version());
    return fetch_queues(choice, roles, options, gpu);
  };
  Result<> step = attempt({});
  if (!step && detail::quirks_of(choice, options).has(Quirk::optional_parts_fail)) {
    std::vector<std::string> parts = choice.optional;
    parts.emplace_back(separate_queues);
    step = keep_what_works(parts, attempt, options.log);
  }
  if (!step) return step.error();
  watch_losses(options.crash_marker, gpu);

  // Where roles share a queue, the last name stands.
  set_name(gpu, gpu.present.handle, "vkeel present queue");
  set_name(gpu, gpu.transfer.handle, "vkeel transfer queue");
  set_name(gpu, gpu.compute.handle, "vkeel compute queue");
  set_name(gpu, gpu.graphics.handle, "vkeel graphics queue");
  detail::log(gpu.log, Severity::info, {"gpu_chosen", gpu.name(), "", gpu.api_version},
              {"using ", gpu.name(), " with Vulkan ", gpu.api_version});
  return context;
}

VKEEL_INLINE void Context::DestroyDevice::operator()(Gpu* gpu) const {
  detail::destroy_device(*gpu);
  delete gpu;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
