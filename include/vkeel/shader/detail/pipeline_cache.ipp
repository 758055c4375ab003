#pragma once

#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/failure.hpp"
#include "../../core/detail/logging.hpp"
#include "../../debug/labels.hpp"
#include "../../platform/detail/files.hpp"
#include "../pipeline_cache.hpp"
#include "cache_format.hpp"

namespace vkeel {

VKEEL_INLINE Result<PipelineCache> PipelineCache::open(const Gpu& gpu, std::string path,
                                                       const PipelineCacheOptions& options) {
  PipelineCache cache{gpu, std::move(path), options.max_size};
  const Result<std::string> file = detail::read_file(cache.path_, options.max_size);
  const Result<std::string_view> data = file ? detail::unwrap_cache(cache.device_, *file) : file.error();
  Result<> made = data ? cache.create(gpu, options, *data) : data.error();
  if (!made) {
    const bool is_first_launch = made.error().code() == ErrorCode::file_missing;
    detail::log(gpu.log, is_first_launch ? Severity::info : Severity::warning,
                {"pipeline_cache_empty", cache.path_, "", to_string(made.error().code())},
                {"the pipeline cache ", cache.path_, " starts empty: ", made.error().message()});
    made = cache.create(gpu, options, {});
  }
  if (!made) return made.error();
  set_name(gpu, cache.handle(), "vkeel pipeline cache");
  return cache;
}

VKEEL_INLINE Result<> PipelineCache::save() const {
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
  if (data.size() < 32) return Error{ErrorCode::bad_data, "the driver returned no pipeline cache data"};
  return detail::replace_file(path_, {detail::cache_header(device_, data), data});
}

VKEEL_INLINE PipelineCache::PipelineCache(const Gpu& gpu, std::string path, std::size_t max_size)
    : device_(detail::raw_struct(gpu.properties)), path_(std::move(path)), max_size_(max_size) {}

VKEEL_INLINE Result<> PipelineCache::create(const Gpu& gpu, const PipelineCacheOptions& options,
                                            std::string_view data) {
  // Some Android drivers crash on a pointer with no size, and may expect more alignment than the file gives.
  std::vector<std::uint64_t> aligned((data.size() + 7) / 8);
  const void* initial = data.empty() ? nullptr : std::memcpy(aligned.data(), data.data(), data.size());
  const VkPipelineCacheCreateInfo info{VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO, options.next,
                                       detail::raw(options.flags), data.size(), initial};
  loaded_size_ = data.size();
  return detail::check("vkCreatePipelineCache", owned_.create(gpu, gpu.dispatch().vkCreatePipelineCache, info));
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
