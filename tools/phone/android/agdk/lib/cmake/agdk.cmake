# What the packages beside this file share. They stand in for the Android Game Development Kit on the simulated phone,
# under the names that Prefab gives. See docs/game-activity.md.
if(NOT CMAKE_CXX_COMPILER_LOADED)
  enable_language(CXX)
endif()

# Defines NAME_static, which is built with the game from these sources, and NAME, which links the same archive.
function(vkeel_agdk_library name)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.." ABSOLUTE)
  string(REGEX REPLACE ".*::" "vkeel-agdk-" archive "${name}")
  if(NOT TARGET ${archive})
    list(TRANSFORM ARGN PREPEND "${root}/" OUTPUT_VARIABLE sources)
    add_library(${archive} STATIC EXCLUDE_FROM_ALL ${sources})
    add_library(${name}_static ALIAS ${archive})
    set_target_properties(${archive} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
    target_include_directories(${archive} SYSTEM PUBLIC "${root}/include")
    target_link_libraries(${archive} INTERFACE android log ${CMAKE_DL_LIBS})
    # The game's own warning flags are not meant for this code, which on Android comes compiled.
    target_compile_options(${archive} PRIVATE -w)
    # A toolchain file gives Android's headers to every target.
    if(COMMAND vkeel_add_activity AND NOT ANDROID_ABI)
      vkeel_add_activity(${archive})
    endif()
  endif()
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED)
    set_target_properties(${name} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${root}/include" INTERFACE_LINK_LIBRARIES ${archive})
  endif()
endfunction()
