// Whether the program presents through vkeel.
#pragma once

#include <link.h>

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace phone {

/// vkeel tells Vulkan nothing of itself, and symbols may be stripped. So this looks for the text of one of its
/// swapchain's log messages, in the program and in its own libraries.
inline bool program_has_vkeel() {
  const auto search = [](dl_phdr_info* object, std::size_t /*size*/, void* /*user*/) {
    static constexpr char text[] = "the window is gone or in use, so frames are skipped: ";
    const std::string_view name = object->dlpi_name;
    if (name.starts_with("/usr/lib") || name.starts_with("/lib")) return 0;
    for (const ElfW(Phdr) & segment : std::span{object->dlpi_phdr, object->dlpi_phnum}) {
      if (segment.p_type != PT_LOAD || (segment.p_flags & (PF_R | PF_W)) != PF_R) continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the dynamic linker gives addresses as numbers.
      const auto* start = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
      const bool is_the_phone = text >= start && text < start + segment.p_filesz;
      // Not with memmem: in a program built with ASan, that takes the padding between constants for an overflow.
      const char* end = start + segment.p_filesz;
      const std::boyer_moore_horspool_searcher searcher{std::begin(text), std::end(text)};
      if (!is_the_phone && std::search(start, end, searcher) != end) return 1;
    }
    return 0;
  };
  return dl_iterate_phdr(search, nullptr) != 0;
}

}  // namespace phone
