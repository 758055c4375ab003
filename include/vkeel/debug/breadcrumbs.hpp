// Breadcrumbs: marks that the GPU writes around each pass, so that a bug report can say which pass lost the device.
//
//   auto breadcrumbs = vkeel::Breadcrumbs::create(gpu);                 // off, until the launch after a loss
//   const vkeel::Breadcrumb pass{*breadcrumbs, commands, "shadows"};    // outside the render pass; also a `Label`
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "labels.hpp"

namespace vkeel {
namespace detail {
class MarkBuffer;
}

/// How much GPU time `Breadcrumbs` may take in order to locate a loss.
enum class BreadcrumbMode : unsigned char {
  off,    ///< No GPU work. Each `Breadcrumb` is only a `Label`.
  cheap,  ///< Marks do not wait for the passes before them. The report names a range of passes.
  exact,  ///< A full barrier surrounds each mark, so passes do not overlap. The report names one pass.
};

/// Owns the buffer that the GPU writes breadcrumb marks to. Requires only Vulkan 1.0.
/// Create one for each device. Destroy it before the device, and after the GPU has finished the commands that use it.
/// Any thread may record with it.
class Breadcrumbs {
 public:
  /// Creates the breadcrumbs. Uses `exact` mode if the crash marker holds a loss from this launch or the previous one.
  [[nodiscard]] static Result<Breadcrumbs> create(const Gpu& gpu, BreadcrumbMode mode = BreadcrumbMode::off);

  /// Returns the mode in use.
  [[nodiscard]] BreadcrumbMode mode() const { return mode_; }

 private:
  friend class Breadcrumb;
  Breadcrumbs(const Gpu& gpu, BreadcrumbMode mode) : gpu_(std::make_shared<const Gpu>(gpu)), mode_(mode) {}

  std::shared_ptr<const Gpu> gpu_;
  std::shared_ptr<detail::MarkBuffer> buffer_;
  BreadcrumbMode mode_;
};

/// A `Label` with a GPU mark at each end.
/// Both ends must be outside a render pass, in a graphics or compute command buffer that is recorded again for each
/// submit. Use a breadcrumb only on the thread that records the command buffer.
class Breadcrumb : detail::Pinned {
 public:
  /// Labels and marks the commands that are recorded until this object is destroyed.
  [[nodiscard]] Breadcrumb(const Breadcrumbs& breadcrumbs, vk::CommandBuffer commands, const char* name,
                           const LabelColor& color = {});
  ~Breadcrumb();

 private:
  detail::MarkBuffer* buffer_;
  VkCommandBuffer commands_;
  std::uint64_t serial_ = 0;
  std::optional<Label> label_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/breadcrumbs.ipp"
#endif
