// A pipeline cache on disk. vkeel checks the file, so that stale or damaged data never reaches the driver.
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

/// The size limit and creation parameters of a `PipelineCache`.
struct PipelineCacheOptions {
  /// The maximum file size in bytes. A larger file is neither read nor written.
  std::size_t max_size = std::size_t{256} << 20U;
  vk::PipelineCacheCreateFlags flags{};  ///< The flags for `VkPipelineCacheCreateInfo`.
  const void* next = nullptr;            ///< `VkPipelineCacheCreateInfo::pNext`.
};

/// A pipeline cache that is stored in a file.
/// The destructor does not save. Any thread may call `save`, and use the handle as Vulkan allows.
class PipelineCache {
 public:
  /// Loads the cache from a UTF-8 path. If the file is missing, damaged, or from another device or driver, logs the
  /// reason and returns an empty cache. Fails only if an empty cache cannot be created.
  [[nodiscard]] static Result<PipelineCache> open(const Gpu& gpu, std::string path,
                                                  const PipelineCacheOptions& options = {});

  /// Returns the handle to pass when creating pipelines.
  [[nodiscard]] vk::PipelineCache handle() const { return owned_.handle(); }
  /// Returns how many bytes were loaded into the driver, or 0 if the cache started empty.
  [[nodiscard]] std::size_t loaded_size() const { return loaded_size_; }

  /// Writes the cache to its file. The old file survives a failure or a kill. Of two concurrent saves, one fails.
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
