// libFuzzer's way into the readers of SPIR-V and of pipeline cache files. Run it with `tools/dev fuzz`.
#include <vkeel/shader/detail/cache_format.hpp>
#include <vkeel/shader/detail/entry_point.hpp>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static_cast<void>(vkeel::detail::find_entry_point({data, size}, {.api_version = {1, 3}}));
  static_cast<void>(vkeel::detail::unwrap_cache({}, {data, size}));
  return 0;
}
