cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# vkeel_add_shaders(TARGET SOURCES file...
#                   [VULKAN 1.1] [DEFINES NAME[=VALUE]...] [INCLUDE_DIRECTORIES folder...] [ENTRY_POINT name]
#                   [OPTIMIZE none|performance|size] [HLSL_COMPILER dxc|glslc] [GLSLC_OPTIONS ...] [DXC_OPTIONS ...]
#                   [NAMESPACE name] [SUFFIX text] [OUTPUT_DIRECTORY folder] [SPV_FILES variable])
#
# Compiles the shaders whenever TARGET is built. sky.frag gives sky.frag.spv, and sky.frag.hpp with the words as
# shaders::sky_frag. See docs/shaders.md. tools/shader/vkeel-shader is the same for Meson.
function(vkeel_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg ""
                        "VULKAN;ENTRY_POINT;OPTIMIZE;HLSL_COMPILER;NAMESPACE;SUFFIX;OUTPUT_DIRECTORY;SPV_FILES"
                        "SOURCES;DEFINES;INCLUDE_DIRECTORIES;GLSLC_OPTIONS;DXC_OPTIONS")
  if(NOT TARGET "${target}" OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Call vkeel_add_shaders(TARGET SOURCES FILE...) with a target that exists. Got: ${ARGV}")
  endif()
  _vkeel_choose(VULKAN 1.0 1.1 1.2 1.3 1.4)
  _vkeel_choose(OPTIMIZE none performance size)
  _vkeel_choose(HLSL_COMPILER any dxc glslc)
  foreach(default IN ITEMS ENTRY_POINT=main NAMESPACE=shaders "OUTPUT_DIRECTORY=${target}.shaders")
    string(REGEX MATCH "^[A-Z_]+" key "${default}")
    if(NOT DEFINED arg_${key})
      string(REGEX REPLACE "^[A-Z_]+=" "" arg_${key} "${default}")
    endif()
  endforeach()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE folder)
  file(MAKE_DIRECTORY "${folder}")
  file(REAL_PATH "${folder}" real_folder)

  # These run on the host, also when cross-compiling.
  file(GLOB ndk_tools "${ANDROID_NDK}/shader-tools/*" "${CMAKE_ANDROID_NDK}/shader-tools/*")
  find_program(VKEEL_GLSLC glslc HINTS ${ndk_tools} ENV VULKAN_SDK PATH_SUFFIXES bin Bin NO_CMAKE_FIND_ROOT_PATH)
  if(NOT VKEEL_GLSLC)
    message(FATAL_ERROR "vkeel_add_shaders needs glslc, from shaderc, the Vulkan SDK or the NDK. Or set VKEEL_GLSLC.")
  endif()
  set(dxc "")
  if(NOT arg_HLSL_COMPILER STREQUAL "glslc")
    find_program(VKEEL_DXC dxc HINTS ENV VULKAN_SDK PATH_SUFFIXES bin Bin NO_CMAKE_FIND_ROOT_PATH)
    if(VKEEL_DXC)
      set(dxc "${VKEEL_DXC}")
    elseif(arg_HLSL_COMPILER STREQUAL "dxc")
      message(FATAL_ERROR "vkeel_add_shaders found no dxc. Set VKEEL_DXC.")
    endif()
  endif()

  list(TRANSFORM arg_DEFINES PREPEND -D OUTPUT_VARIABLE preprocessor)
  get_target_property(own_includes vkeel::vkeel INTERFACE_INCLUDE_DIRECTORIES)
  list(GET own_includes 0 own_includes)
  foreach(include IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH include)
    list(APPEND preprocessor "-I${include}")
  endforeach()
  list(APPEND preprocessor "-I${own_includes}")

  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME name)
    set(stem "${folder}/${name}${arg_SUFFIX}")
    get_property(taken GLOBAL PROPERTY VKEEL_SHADER_OUTPUTS)
    if("${real_folder}/${name}${arg_SUFFIX}" IN_LIST taken)
      message(FATAL_ERROR "Two shaders would both be written to ${stem}.spv. Give one a SUFFIX or an OUTPUT_DIRECTORY.")
    endif()
    set_property(GLOBAL APPEND PROPERTY VKEEL_SHADER_OUTPUTS "${real_folder}/${name}${arg_SUFFIX}")
    string(MAKE_C_IDENTIFIER "${name}${arg_SUFFIX}" symbol)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/vkeel-compile-shader.cmake")
    add_custom_command(
      OUTPUT "${stem}.spv" "${stem}.hpp"
      COMMAND "${CMAKE_COMMAND}" "-Dsource=${source}" "-Dstem=${stem}" "-Dglslc=${VKEEL_GLSLC}" "-Ddxc=${dxc}"
              "-Dvulkan=${arg_VULKAN}" "-Dentry=${arg_ENTRY_POINT}" "-Doptimize=${arg_OPTIMIZE}"
              "-Dpreprocessor=${preprocessor}" "-Dglslc_options=${arg_GLSLC_OPTIONS}" "-Ddxc_options=${arg_DXC_OPTIONS}"
              "-Dnamespace=${arg_NAMESPACE}" "-Dsymbol=${symbol}" -P "${script}"
      DEPENDS "${source}" "${script}" DEPFILE "${stem}.d" COMMENT "Compiling shader ${name}${arg_SUFFIX}" VERBATIM)
    list(APPEND binaries "${stem}.spv")
  endforeach()

  set(builder "${target}-shaders")
  while(TARGET "${builder}")
    string(APPEND builder "+")
  endwhile()
  add_custom_target("${builder}" DEPENDS ${binaries})
  add_dependencies("${target}" "${builder}")
  get_target_property(type "${target}" TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    target_include_directories("${target}" INTERFACE "$<BUILD_INTERFACE:${folder}>")
  elseif(NOT type STREQUAL "UTILITY")
    target_include_directories("${target}" PRIVATE "${folder}")
  endif()
  if(arg_SPV_FILES)
    set(${arg_SPV_FILES} "${binaries}" PARENT_SCOPE)
  endif()
endfunction()

# Holds arg_KEY to the values given, the first of which is its default.
function(_vkeel_choose key first)
  if(NOT DEFINED arg_${key})
    set(arg_${key} "${first}" PARENT_SCOPE)
  elseif(NOT arg_${key} STREQUAL first AND NOT arg_${key} IN_LIST ARGN)
    message(FATAL_ERROR "vkeel_add_shaders: ${key} is one of ${first};${ARGN}, not ${arg_${key}}")
  endif()
endfunction()

cmake_policy(POP)
