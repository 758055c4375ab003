#pragma once

#include <utility>

#include "../instance.hpp"
#include "function_loading.hpp"
#include "instance_plan.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel {

namespace detail {

struct InstanceState {
  Loader loader;  // First, so that the library is closed last.
  Messenger messenger;
  Dispatcher table;
  VkInstance handle = nullptr;
  const vk::AllocationCallbacks* allocator = nullptr;
  Version version;
  Version loader_version;
  Enabled enabled;
  std::vector<std::string> offered;

  InstanceState() = default;
  InstanceState(const InstanceState&) = delete;
  InstanceState& operator=(const InstanceState&) = delete;
  ~InstanceState() {
    if (handle == nullptr) return;
    messenger.stop(handle, table, raw(allocator));
    table.vkDestroyInstance(handle, raw(allocator));
  }
};

}  // namespace detail

VKEEL_COLD VKEEL_INLINE Result<Instance> Instance::create(const ContextOptions& options) {
  if (const Result<> cleared = detail::clear_for_vulkan(options); !cleared) return cleared.error();
  auto state = std::make_shared<detail::InstanceState>();
  auto loader = options.loader ? Result<Loader>{options.loader} : Loader::open();
  if (!loader) return loader.error();
  state->loader = *loader;
  state->allocator = options.allocator;

  const auto loader_version = loader->version();
  if (!loader_version) return loader_version.error();
  const auto version = detail::plan_instance_version(*loader_version, options);
  if (!version) return version.error();
  state->version = *version;
  state->loader_version = *loader_version;

  if (const Result<> planned = detail::plan_layers(*loader, options, state->enabled); !planned) return planned.error();
  auto offered = detail::offered_extensions(*loader, state->enabled);
  if (!offered) return offered.error();
  state->offered = std::move(*offered);
  Result<> step = detail::plan_instance_extensions(*loader, options, *version, state->offered, state->enabled);
  if (step) step = start(*state, options);
  if (!step) return step.error();
  return Instance{std::move(state)};
}

VKEEL_COLD VKEEL_INLINE vk::Instance Instance::handle() const { return vk::Instance{state_->handle}; }

VKEEL_COLD VKEEL_INLINE Version Instance::version() const { return state_->version; }

VKEEL_COLD VKEEL_INLINE Version Instance::loader_version() const { return state_->loader_version; }

VKEEL_COLD VKEEL_INLINE const Enabled& Instance::enabled() const { return state_->enabled; }

VKEEL_COLD VKEEL_INLINE const std::vector<std::string>& Instance::offered_extensions() const { return state_->offered; }

VKEEL_COLD VKEEL_INLINE const Dispatcher& Instance::dispatch() const { return state_->table; }

VKEEL_COLD VKEEL_INLINE const vk::AllocationCallbacks* Instance::allocator() const { return state_->allocator; }

VKEEL_COLD VKEEL_INLINE MessageCounts Instance::message_counts() const { return state_->messenger.counts(); }

VKEEL_COLD VKEEL_INLINE std::vector<std::string> Instance::recent_messages() const {
  return state_->messenger.recent();
}

VKEEL_COLD VKEEL_INLINE Instance::Instance(std::shared_ptr<const detail::InstanceState> state)
    : state_(std::move(state)) {}

VKEEL_COLD VKEEL_INLINE Result<> Instance::start(detail::InstanceState& state, const ContextOptions& options) {
  auto app = detail::make<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
  app.pApplicationName = options.app_name.c_str();
  app.applicationVersion = options.app_version;
  app.pEngineName = options.engine_name.c_str();
  app.engineVersion = options.engine_version;
  app.apiVersion = state.version.packed();

  const std::vector<std::string>& names = state.enabled.instance_extensions;
  detail::LayerSettings settings{options.instance.layer_settings};
  if (options.validation != Validation::off) settings.add_checks(options.debug);
  const void* next = settings.link(names, options.instance.next);
  if (detail::listens(options)) next = state.messenger.link(options.log, options.debug, names, next);
  const std::vector<const char*> layers = detail::c_strings(state.enabled.layers);
  const std::vector<const char*> extensions = detail::c_strings(names);
  auto info = detail::make<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, next);
  info.flags = detail::raw(options.instance.flags);
  if (detail::contains(names, detail::portability_enumeration_extension)) {
    info.flags |= VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
  }
  info.pApplicationInfo = &app;
  info.enabledLayerCount = detail::count_of(layers);
  info.ppEnabledLayerNames = layers.data();
  info.enabledExtensionCount = detail::count_of(extensions);
  info.ppEnabledExtensionNames = extensions.data();

  state.table.init(state.loader.get_instance_proc_addr());
  if (state.table.vkCreateInstance == nullptr) {
    return Error{ErrorCode::no_library, "the Vulkan entry point does not give vkCreateInstance"};
  }
  VkInstance handle = nullptr;
  const VkResult result = state.table.vkCreateInstance(&info, detail::raw(state.allocator), &handle);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) return detail::no_driver();
  if (result < 0) return detail::call_failed("vkCreateInstance", result);
  state.handle = handle;
  detail::load_instance_functions(state.table, handle);
  return detail::check("creating the debug messenger",
                       state.messenger.start(handle, state.table, detail::raw(state.allocator)));
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
