// The first step of start-up, for an application that takes the steps one by one. See context.hpp.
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

/// Owns a `VkInstance`, which its copies share. A `Context` made from it keeps the instance alive, so the two may go in
/// either order. Any thread may read it.
class Instance {
 public:
  /// Loads Vulkan and makes an instance, unless the system's facts or the crash marker rule that out.
  [[nodiscard]] static Result<Instance> create(const ContextOptions& options);

  /// It lasts while this, or a `Context` made from it, does.
  [[nodiscard]] vk::Instance handle() const;
  /// The `apiVersion` that it was made with. What a device can do is `Gpu::api_version`.
  [[nodiscard]] Version version() const;
  /// Layers and instance extensions.
  [[nodiscard]] const Enabled& enabled() const;
  /// For calls on the instance and on physical devices. For a device use `Gpu::dispatch`.
  [[nodiscard]] const Dispatcher& dispatch() const;
  /// Of the layers' and the driver's messages so far.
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
