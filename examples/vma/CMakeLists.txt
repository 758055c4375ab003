# Debian 12 has no package of it. The Vulkan SDK has it, and `tools/dev test-latest` supplies it.
find_path(VKEEL_VMA_INCLUDE_DIR vk_mem_alloc.h HINTS "${VKEEL_VULKAN_INCLUDE_DIR}" PATH_SUFFIXES vma)
if(VKEEL_VMA_INCLUDE_DIR)
  vkeel_program(with-vma SOURCES vma.cpp LIBRARIES glfw vkeel::phone)
  target_include_directories(with-vma SYSTEM PRIVATE "${VKEEL_VMA_INCLUDE_DIR}")
endif()
