# Defines vkeel::compiled. It is built in the user's own build, with its compiler, flags and Vulkan headers, and only if
# something links it. For a setting that the rest of the program gets from a target, give it to vkeel_compiled too.
function(vkeel_add_compiled source)
  add_library(vkeel_compiled STATIC EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(vkeel_compiled PUBLIC vkeel::vkeel)
  target_compile_definitions(vkeel_compiled PUBLIC VKEEL_SEPARATE_COMPILATION)
  # An Android app is a shared library. With a section for each function, a linker can drop those that it does not use.
  set_target_properties(vkeel_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_compile_options(vkeel_compiled PRIVATE
                         "$<$<NOT:$<BOOL:${MSVC}>>:-ffunction-sections;-fdata-sections>")
  # An imported target keeps its name when the user exports one of their own that links it.
  add_library(vkeel::compiled INTERFACE IMPORTED GLOBAL)
  target_link_libraries(vkeel::compiled INTERFACE vkeel_compiled)
endfunction()
