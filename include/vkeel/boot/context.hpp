// Creates an instance and a device with its queues, in one call:
//
//   auto context = vkeel::Context::create({.app_name = "Tunnel"});
//   if (!context) return report(context.error().message());   // names each GPU and what it lacks
//   const vkeel::Gpu& gpu = context->gpu();
//
// To run the steps one by one, pass the same options to each:
//
//   auto instance = vkeel::Instance::create(options);
//   auto choice = vkeel::select_device(*instance, options);    // or rank_devices, to let the player choose
//   auto context = vkeel::Context::create(*instance, *choice, options);
#pragma once

#include <memory>

#include "adopt.hpp"
#include "select.hpp"

namespace vkeel {
class Context;
namespace detail {
/// For a candidate that was judged by these very options.
[[nodiscard]] Result<Context> create_context(const Instance& instance, const Candidate& choice,
                                             const ContextOptions& options);
/// Tries the GPUs from `chosen` on, which it leaves at the last one tried. Each that fails is left unsuitable. If all
/// do, the error is the best one's.
[[nodiscard]] Result<Context> first_that_works(const Instance& instance, std::vector<Candidate>& ranked,
                                               const ContextOptions& options, std::size_t& chosen);
}  // namespace detail

/// Owns a device, and keeps its instance and the Vulkan library alive. Declare the context before the objects created
/// from it. Do not make it a static, because a driver may be unloaded before static destructors run. A context is
/// move-only, and copies of its `Gpu` stay valid after a move. Any thread may read it.
class Context {
 public:
  /// Creates the instance, selects a GPU and creates the device. If device creation fails, retries without the optional
  /// parts, and then tries the next GPU. `explain` returns an error's reasons as data.
  [[nodiscard]] static Result<Context> create(const ContextOptions& options = {});
  /// Creates a device on the chosen GPU, and tries no other. If the options require more than those of the earlier
  /// steps, the call enables the extra requirements or fails.
  [[nodiscard]] static Result<Context> create(const Instance& instance, const Candidate& choice,
                                              const ContextOptions& options);

  /// Returns the handles, queues and enabled features. The reference stays valid when the context is moved.
  [[nodiscard]] const Gpu& gpu() const { return *gpu_; }
  /// Returns the instance, which lives at least as long as the context.
  [[nodiscard]] const Instance& instance() const { return gpu_.get_deleter().instance; }

 private:
  friend Result<Context> detail::create_context(const Instance& instance, const Candidate& choice,
                                                const ContextOptions& options);

  struct DestroyDevice {
    Instance instance;  ///< Keeps the instance alive until the device is destroyed.
    void operator()(Gpu* gpu) const;
  };

  explicit Context(const Instance& instance) : gpu_(new Gpu, {instance}) {}

  std::unique_ptr<Gpu, DestroyDevice> gpu_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/context.ipp"
#endif
