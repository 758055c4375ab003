// Instance creation, the first step of start-up for an application that runs the steps one by one. See context.hpp.
#pragma once

#include <memory>

#include "../debug/validation.hpp"
#include "options.hpp"

namespace vkeel {

class Instance;
namespace detail {
struct InstanceState;
[[nodiscard]] const InstanceState& state_of(const Instance& instance);
}  // namespace detail

/// Owns a `VkInstance`, which its copies share. A `Context` keeps its instance alive, so you may destroy the two in
/// either order. Any thread may read an instance.
class Instance {
 public:
  /// Loads Vulkan and creates an instance, unless the system's facts or the crash marker rule Vulkan out.
  [[nodiscard]] static Result<Instance> create(const ContextOptions& options);

  /// Returns the handle, which is valid while this object or a `Context` created from it lives.
  [[nodiscard]] vk::Instance handle() const;
  /// Returns the instance's `apiVersion`. For the version that a device can use, see `Gpu::api_version`.
  [[nodiscard]] Version version() const;
  /// Returns the enabled layers and instance extensions.
  [[nodiscard]] const Enabled& enabled() const;
  /// Returns the dispatcher for instance and physical device calls. For device calls, use `Gpu::dispatch`.
  [[nodiscard]] const Dispatcher& dispatch() const;
  /// Returns how many errors and warnings the layers and the driver have reported so far.
  [[nodiscard]] MessageCounts message_counts() const;

 private:
  friend const detail::InstanceState& detail::state_of(const Instance& instance);

  explicit Instance(std::shared_ptr<const detail::InstanceState> state);

  std::shared_ptr<const detail::InstanceState> state_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/instance.ipp"
#endif
