// NDEBUG moves every function in Vulkan-Hpp's dispatcher, so source files that disagree on it would call the wrong
// ones. This makes such a program fail to link instead, with a message that names the symbol below.
//
// The symbol is defined inside an inline function that is named after the setting. The linker keeps one function of
// each name, so two settings leave two definitions.
#pragma once

#define VKEEL_SYMBOL "vkeel_needs_NDEBUG_alike_in_all_source_files"

#if defined(_MSC_VER) && defined(NDEBUG)
#pragma detect_mismatch(VKEEL_SYMBOL, "with")
#elif defined(_MSC_VER)
#pragma detect_mismatch(VKEEL_SYMBOL, "without")
#elif defined(__ELF__) || defined(__MINGW32__)
namespace vkeel::detail {

#if defined(NDEBUG)
[[gnu::used]] inline void built_with_ndebug() {
#else
[[gnu::used]] inline void built_without_ndebug() {
#endif
  __asm__(".globl " VKEEL_SYMBOL "\n" VKEEL_SYMBOL ":");
}

}  // namespace vkeel::detail
#endif

#undef VKEEL_SYMBOL
