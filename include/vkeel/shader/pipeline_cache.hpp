// A pipeline cache on disk that cannot poison the next launch.
//
//   auto cache = vkeel::PipelineCache::open(gpu, cache_folder + "/pipelines");
//   device.createGraphicsPipeline(cache->handle(), info, nullptr, gpu.dispatch());
//   cache->save();   // after loading a level, and when the application is paused
#pragma once

#include <string>
#include <utility>

#include "../core/owned.hpp"
#include "../debug/labels.hpp"
#include "../platform/files.hpp"
#include "cache_format.hpp"

namespace vkeel {

struct PipelineCacheOptions {
  std::size_t max_size = std::size_t{256} << 20U;  ///< Of the file. A larger one is neither read nor written.
  vk::PipelineCacheCreateFlags flags{};
  const void* next = nullptr;  ///< `VkPipelineCacheCreateInfo::pNext`.
};

/// Destroying it does not save. Any thread may use its handle, as Vulkan allows, and call `save`.
class PipelineCache {
 public:
  /// A file that is missing, damaged, or from another device or driver gives an empty cache, and the log says why.
  /// It fails only if not even an empty cache can be made.
  [[nodiscard]] static Result<PipelineCache> open(const Gpu& gpu, std::string path,
                                                  const PipelineCacheOptions& options = {}) {
    PipelineCache cache{gpu, std::move(path), options.max_size};
    const Result<std::string> file = detail::read_file(cache.path_, options.max_size);
    const Result<std::string_view> data = file ? detail::unwrap_cache(cache.device_, *file) : file.error();
    Result<> made = data ? cache.create(gpu, options, *data) : data.error();
    if (!made) {
      const bool is_first_launch = made.error().code() == ErrorCode::file_missing;
      detail::log(gpu.log, is_first_launch ? Severity::info : Severity::warning,
                  {"the pipeline cache ", cache.path_, " starts empty: ", made.error().message()});
      made = cache.create(gpu, options, {});
    }
    if (!made) return made.error();
    set_name(gpu, cache.handle(), "vkeel pipeline cache");
    return cache;
  }

  [[nodiscard]] vk::PipelineCache handle() const { return owned_.handle(); }
  /// How many bytes the driver was given; 0 if it started empty.
  [[nodiscard]] std::size_t loaded_size() const { return loaded_size_; }

  /// After a failure, or a kill, the earlier file is still whole. Of two saves at once, one fails.
  [[nodiscard]] Result<> save() const {
    const auto get = [&](std::size_t* size, void* data) {
      return owned_.dispatch().vkGetPipelineCacheData(owned_.raw_device(), detail::raw(handle()), size, data);
    };
    std::size_t size = 0;
    VkResult result = get(&size, nullptr);
    if (result >= 0 && (size > max_size_ || max_size_ - size < detail::cache_header_size)) {
      return detail::too_large("the pipeline cache", max_size_);
    }
    // If another thread adds to it meanwhile, what fits is still valid. The second size is the true one.
    std::string data(result >= 0 ? size : 0, '\0');
    if (result >= 0) result = get(&size, data.data());
    if (result < 0) return detail::call_failed("vkGetPipelineCacheData", result);
    if (size < data.size()) data.resize(size);
    if (data.size() < 32) return Error{ErrorCode::bad_data, "the driver gave no pipeline cache data"};
    return detail::replace_file(path_, {detail::cache_header(device_, data), data});
  }

 private:
  PipelineCache(const Gpu& gpu, std::string path, std::size_t max_size)
      : device_(detail::raw_struct(gpu.properties)), path_(std::move(path)), max_size_(max_size) {}

  Result<> create(const Gpu& gpu, const PipelineCacheOptions& options, std::string_view data) {
    // Some Android drivers crash on a pointer with no size, and may expect more alignment than the file gives.
    std::vector<std::uint64_t> aligned((data.size() + 7) / 8);
    const void* initial = data.empty() ? nullptr : std::memcpy(aligned.data(), data.data(), data.size());
    const VkPipelineCacheCreateInfo info{VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO, options.next,
                                         detail::raw(options.flags), data.size(), initial};
    loaded_size_ = data.size();
    return detail::check("vkCreatePipelineCache", owned_.create(gpu, gpu.dispatch().vkCreatePipelineCache, info));
  }

  detail::Owned<vk::PipelineCache> owned_;
  VkPhysicalDeviceProperties device_;
  std::string path_;
  std::size_t max_size_;
  std::size_t loaded_size_ = 0;
};

}  // namespace vkeel
