// A pipeline cache on disk that cannot poison the next launch.
//
//   auto cache = vkeel::PipelineCache::open(gpu, cache_folder + "/pipelines");
//   device.createGraphicsPipeline(cache->handle(), info, nullptr, gpu.dispatch());
//   cache->save();   // after loading a level, and when the application is paused
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "../core/detail/owned.hpp"
#include "../core/gpu.hpp"

namespace vkeel {

/// The limits of a `PipelineCache`.
struct PipelineCacheOptions {
  std::size_t max_size = std::size_t{256} << 20U;  ///< Of the file. A larger one is neither read nor written.
  vk::PipelineCacheCreateFlags flags{};            ///< Passed to the driver.
  const void* next = nullptr;                      ///< `VkPipelineCacheCreateInfo::pNext`.
};

/// A pipeline cache that is kept in a file.
/// Destroying it does not save. Any thread may use its handle, as Vulkan allows, and call `save`.
class PipelineCache {
 public:
  /// A file that is missing, damaged, or from another device or driver gives an empty cache, and the log says why.
  /// `path` is UTF-8. It fails only if not even an empty cache can be made.
  [[nodiscard]] static Result<PipelineCache> open(const Gpu& gpu, std::string path,
                                                  const PipelineCacheOptions& options = {});

  /// For the calls that make pipelines.
  [[nodiscard]] vk::PipelineCache handle() const { return owned_.handle(); }
  /// How many bytes the driver was given; 0 if it started empty.
  [[nodiscard]] std::size_t loaded_size() const { return loaded_size_; }

  /// After a failure, or a kill, the earlier file is still whole. Of two saves at once, one fails.
  [[nodiscard]] Result<> save() const;

 private:
  PipelineCache(const Gpu& gpu, std::string path, std::size_t max_size);

  Result<> create(const Gpu& gpu, const PipelineCacheOptions& options, std::string_view data);

  detail::Owned<vk::PipelineCache> owned_;
  VkPhysicalDeviceProperties device_;
  std::string path_;
  std::size_t max_size_;
  std::size_t loaded_size_ = 0;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/pipeline_cache.ipp"
#endif
