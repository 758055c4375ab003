// NDEBUG moves every function in Vulkan-Hpp's dispatcher, so source files that disagree on it would call the wrong
// ones. This makes such a program fail to link instead, with a message that names the symbol below.
//
// Each source file defines the symbol in a group that is named after its setting. The linker keeps one group of each
// name, so two settings leave two definitions.
#pragma once

#if defined(NDEBUG)
#define VKEEL_SETTING "vkeel_with_NDEBUG"
#else
#define VKEEL_SETTING "vkeel_without_NDEBUG"
#endif
#define VKEEL_SYMBOL "vkeel_needs_NDEBUG_alike_in_all_source_files"

// clang-format off
#if defined(_MSC_VER)
#pragma detect_mismatch(VKEEL_SYMBOL, VKEEL_SETTING)
#elif defined(__ELF__)
// Link-time optimisation joins the source files' assembly, so it may be read more than once.
__asm__(".ifndef .L" VKEEL_SETTING "\n"
        ".pushsection .rodata." VKEEL_SETTING ",\"aG\",%progbits," VKEEL_SETTING ",comdat\n"
        ".globl " VKEEL_SYMBOL "\n.hidden " VKEEL_SYMBOL "\n"
        ".L" VKEEL_SETTING ":\n" VKEEL_SYMBOL ": .byte 0\n"
        ".popsection\n.endif");
#elif defined(__MINGW32__) && !defined(__clang__)
__asm__(".ifndef " VKEEL_SETTING "\n"
        ".section .rdata$" VKEEL_SETTING ",\"dr\"\n.linkonce discard\n"
        ".globl " VKEEL_SETTING "\n.globl " VKEEL_SYMBOL "\n"
        VKEEL_SETTING ":\n" VKEEL_SYMBOL ": .byte 0\n"
        ".text\n.endif");
#endif
// clang-format on

#undef VKEEL_SETTING
#undef VKEEL_SYMBOL
