// The implementation and the files that use it must agree on Vulkan-Hpp's dispatcher and structs. If they do not, this
// makes the link fail, with a message that names the symbol below. It works as link_check.hpp does, with one function
// for each layout.
#pragma once

#include "../hpp.hpp"

#define VKEEL_SYMBOL "vkeel_compiled_needs_the_same_Vulkan_headers_and_macros_in_all_source_files"

#if defined(_MSC_VER)
#pragma detect_mismatch(VKEEL_SYMBOL, _CRT_STRINGIZE(VK_HEADER_VERSION))
#elif defined(__ELF__) || defined(__MINGW32__)
namespace vkeel::detail {

template <class Table, std::size_t Size, int Headers>
[[gnu::used]] void built_with() {
  __asm__(".globl " VKEEL_SYMBOL "\n" VKEEL_SYMBOL ":");
}
[[maybe_unused]] inline constexpr auto layout = built_with<Dispatcher, sizeof(Dispatcher), VK_HEADER_VERSION>;

}  // namespace vkeel::detail
#endif

#undef VKEEL_SYMBOL
