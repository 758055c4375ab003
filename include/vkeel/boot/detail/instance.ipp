#pragma once

#include <utility>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/fallback.hpp"
#include "../instance.hpp"
#include "instance_plan.hpp"
#include "instance_state.hpp"

namespace vkeel {

namespace detail {

inline Result<> start_instance(InstanceState& state, const ContextOptions& options) {
  auto app = make<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
  app.pApplicationName = options.app_name.c_str();
  app.applicationVersion = options.app_version;
  app.pEngineName = options.engine_name.c_str();
  app.engineVersion = options.engine_version;
  app.apiVersion = state.version.packed();

  const std::vector<std::string>& names = state.enabled.instance_extensions;
  LayerSettings settings{options.instance.layer_settings};
  if (options.validation != Validation::off)
    settings.add_checks(options.debug, options.system.android_api_level.has_value());
  const void* next = settings.link(names, options.instance.next);
  if (listens(options)) next = state.messenger.link(options.log, options.debug, names, next);
  const std::vector<const char*> layers = c_strings(state.enabled.layers);
  const std::vector<const char*> extensions = c_strings(names);
  auto info = make<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, next);
  info.flags = raw(options.instance.flags);
  if (contains(names, portability_enumeration_extension)) {
    info.flags |= VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
  }
  info.pApplicationInfo = &app;
  info.enabledLayerCount = count_of(layers);
  info.ppEnabledLayerNames = layers.data();
  info.enabledExtensionCount = count_of(extensions);
  info.ppEnabledExtensionNames = extensions.data();

  state.table.init(state.loader.get_instance_proc_addr());
  if (state.table.vkCreateInstance == nullptr) {
    return Error{ErrorCode::no_library, "the entry point lacks vkCreateInstance"};
  }
  VkInstance handle = nullptr;
  VkResult result = state.table.vkCreateInstance(&info, raw(state.allocator), &handle);
  result = made(result, handle);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) return no_driver();
  if (result < 0) return call_failed("vkCreateInstance", result);
  state.handle = handle;
  load_instance_functions(state.table, handle);
  result = state.messenger.start(handle, state.table, raw(state.allocator));
  if (result >= 0 || options.validation == Validation::required) return check("creating the debug messenger", result);
  log(options.log, Severity::warning, {"optional_dropped", "messenger", "", result_name(result)},
      {"doing without the debug messenger, which failed with ", result_name(result)});
  return {};
}

/// Makes the instance in a state that has its loader and versions, without the optional parts that are dropped.
inline Result<> create_instance(InstanceState& state, const ContextOptions& options,
                                const std::vector<std::string>& layers, const std::vector<std::string>& dropped) {
  for (const std::string& layer : layers) {
    const bool is_required = contains(options.instance.layers, layer) ||
                             (options.validation == Validation::required && layer == validation_layer);
    if (is_required || !contains(dropped, layer)) state.enabled.layers.push_back(layer);
  }
  auto offered = offered_extensions(state.loader, state.enabled);
  if (!offered) return offered.error();
  state.offered = std::move(*offered);
  const Result<> step =
      plan_instance_extensions(state.loader, options, state.version, state.offered, dropped, state.enabled);
  return step ? start_instance(state, options) : step;
}

}  // namespace detail

VKEEL_INLINE Result<Instance> Instance::create(const ContextOptions& options) {
  if (const Result<> cleared = detail::clear_for_vulkan(options); !cleared) return cleared.error();
  auto loader = options.loader ? Result<Loader>{options.loader} : Loader::open();
  if (!loader) return loader.error();

  Result<Version> loader_version = loader->version();
  if (!loader_version) loader_version = loader->version();
  if (!loader_version) return loader_version.error();
  const auto version = detail::plan_instance_version(*loader_version, options);
  if (!version) return version.error();
  Enabled planned;
  if (const Result<> listed = detail::plan_layers(*loader, options, planned); !listed) return listed.error();

  std::shared_ptr<detail::InstanceState> state;
  const auto attempt = [&](const std::vector<std::string>& dropped) {
    state = std::make_shared<detail::InstanceState>();
    state->loader = *loader;
    state->allocator = options.allocator;
    state->version = *version;
    state->loader_version = *loader_version;
    return detail::create_instance(*state, options, planned.layers, dropped);
  };
  Result<> step = attempt({});
  if (!step && step.error().result() < 0 &&
      find_quirks(options.system, {}, options.quirks).has(Quirk::optional_parts_fail)) {
    std::vector<std::string> parts = planned.layers;
    for (const std::string& name : state->enabled.instance_extensions) parts.emplace_back(name);
    step = detail::keep_what_works(parts, attempt, options.log);
  }
  if (!step) return step.error();
  if (!options.instance.layer_settings.empty() && !state->enabled.has_extension(detail::layer_settings_extension)) {
    detail::log(options.log, Severity::warning, {"layer_settings_ignored", detail::layer_settings_extension},
                {"layer_settings are ignored: no enabled layer offers ", detail::layer_settings_extension});
  }
  return Instance{std::move(state)};
}

VKEEL_INLINE vk::Instance Instance::handle() const { return vk::Instance{state_->handle}; }

VKEEL_INLINE Version Instance::version() const { return state_->version; }

VKEEL_INLINE const Enabled& Instance::enabled() const { return state_->enabled; }

VKEEL_INLINE const Dispatcher& Instance::dispatch() const { return state_->table; }

VKEEL_INLINE MessageCounts Instance::message_counts() const { return state_->messenger.counts(); }

VKEEL_INLINE const detail::InstanceState& detail::state_of(const Instance& instance) { return *instance.state_; }

VKEEL_INLINE Instance::Instance(std::shared_ptr<const detail::InstanceState> state) : state_(std::move(state)) {}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
