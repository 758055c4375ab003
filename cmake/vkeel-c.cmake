# Defines vkeel::c, for <vkeel/vkeel.h>. It is built in the user's own build, and only if something links it. C++20 and
# vkeel's Vulkan headers stay private to its one file, so the engine keeps its own standard and headers.
function(vkeel_add_c source include_folder)
  add_library(vkeel_c STATIC EXCLUDE_FROM_ALL "${source}")
  # A folder's include_directories would put the engine's vulkan_core.h before the one that belongs to vulkan.hpp.
  set_target_properties(vkeel_c PROPERTIES INCLUDE_DIRECTORIES "" POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_link_libraries(vkeel_c PRIVATE vkeel::vkeel)
  target_compile_options(vkeel_c PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:-ffunction-sections;-fdata-sections>")
  add_library(vkeel::c INTERFACE IMPORTED GLOBAL)
  target_link_libraries(vkeel::c INTERFACE vkeel_c)
  target_include_directories(vkeel::c INTERFACE "${include_folder}")
endfunction()
