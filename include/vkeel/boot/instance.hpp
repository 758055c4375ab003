// The first step of start-up, for an application that takes the steps one by one. See context.hpp.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "../debug/validation.hpp"
#include "options.hpp"

namespace vkeel {

namespace detail {
struct ContextState;
struct InstanceState;
}  // namespace detail

/// Owns a `VkInstance`. A `Context` made from it keeps the instance alive, so the two may go in either order.
/// Any thread may read it.
class Instance {
 public:
  /// The other is then fit only to be destroyed or assigned to.
  Instance(Instance&&) noexcept = default;
  /// The other is then fit only to be destroyed or assigned to.
  Instance& operator=(Instance&&) noexcept = default;
  ~Instance() = default;

  /// Loads Vulkan and makes an instance, unless the system's facts or the crash marker rule that out.
  [[nodiscard]] static Result<Instance> create(const ContextOptions& options);

  /// It lasts while this, or a `Context` made from it, does.
  [[nodiscard]] vk::Instance handle() const;
  /// The `apiVersion` that it was made with. What a device can do is `Gpu::api_version`.
  [[nodiscard]] Version version() const;
  /// The highest version that the loader gives.
  [[nodiscard]] Version loader_version() const;
  /// Layers and instance extensions.
  [[nodiscard]] const Enabled& enabled() const;
  /// The instance extensions that the loader and the enabled layers offer.
  [[nodiscard]] const std::vector<std::string>& offered_extensions() const;
  /// For calls on the instance and on physical devices. For a device use `Gpu::dispatch`.
  [[nodiscard]] const Dispatcher& dispatch() const;
  /// `ContextOptions::allocator`.
  [[nodiscard]] const vk::AllocationCallbacks* allocator() const;
  /// Of the layers' and the driver's messages so far.
  [[nodiscard]] MessageCounts message_counts() const;
  /// The validation layer's last 16 warnings and errors, oldest first.
  [[nodiscard]] std::vector<std::string> recent_messages() const;

 private:
  friend struct detail::ContextState;

  explicit Instance(std::shared_ptr<const detail::InstanceState> state);

  std::shared_ptr<const detail::InstanceState> state_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/instance.ipp"
#endif
