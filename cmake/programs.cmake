# How vkeel's own tests, examples and tools are built. None of this reaches a project that uses vkeel.
option(VKEEL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(VKEEL_WERROR "Make compiler warnings errors" OFF)
option(VKEEL_TESTS "Build the tests" ON)
option(VKEEL_COMPILED "Build the tests, examples and tools on vkeel::compiled, which is quicker" ON)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_package(CLI11 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)

add_library(vkeel_warnings INTERFACE)
if(NOT MSVC)
  target_compile_options(vkeel_warnings INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast
                                                  "$<$<BOOL:${VKEEL_WERROR}>:-Werror>")
endif()

add_library(vkeel_flags INTERFACE)
target_link_libraries(vkeel_flags INTERFACE vkeel_warnings)
# Nothing links to Vulkan, and volk can follow the precompiled header.
target_compile_definitions(vkeel_flags INTERFACE VK_NO_PROTOTYPES)
# GNU ld takes a second for each program.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  string(REGEX MATCH "^[0-9]+" vkeel_clang_release "${CMAKE_CXX_COMPILER_VERSION}")
  find_program(VKEEL_LLD ld.lld-${vkeel_clang_release})
  target_link_options(vkeel_flags INTERFACE "$<$<BOOL:${VKEEL_LLD}>:--ld-path=${VKEEL_LLD}>")
endif()
if(VKEEL_SANITIZE)
  set(vkeel_sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  # Vulkan hands out functions of types that a caller may only have a look-alike of.
  target_compile_options(vkeel_flags INTERFACE ${vkeel_sanitizers} "$<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>")
  target_link_options(vkeel_flags INTERFACE ${vkeel_sanitizers})
  add_library(vkeel_keep_loaded OBJECT tests/harness/keep_loaded.cpp)
  target_link_libraries(vkeel_flags INTERFACE vkeel_keep_loaded "$<TARGET_OBJECTS:vkeel_keep_loaded>")
endif()

# The simulations are millions of small steps in the library and the phone, and ten times slower with no optimisation.
if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  set(vkeel_optimise "$<$<AND:$<CONFIG:>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>")
endif()

add_library(vkeel_library INTERFACE)
if(VKEEL_COMPILED)
  target_compile_options(vkeel_compiled PRIVATE ${vkeel_optimise})
  target_compile_options(vkeel_compiled PRIVATE "$<TARGET_PROPERTY:vkeel_flags,INTERFACE_COMPILE_OPTIONS>")
  target_link_libraries(vkeel_library INTERFACE vkeel::compiled vkeel_flags)
else()
  target_link_libraries(vkeel_library INTERFACE vkeel vkeel_flags)
endif()

# vkeel and vulkan.hpp are parsed once for all programs.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/precompiled.cpp" CONTENT "")
add_library(vkeel_precompiled OBJECT "${PROJECT_BINARY_DIR}/precompiled.cpp")
target_link_libraries(vkeel_precompiled PRIVATE vkeel_library)
target_precompile_headers(vkeel_precompiled PRIVATE <vkeel/vkeel.hpp>)

# Compiles every shader and no C++, which is all that clang-tidy needs.
add_custom_target(vkeel_shaders)

# vkeel_program(NAME SOURCES file... [SHADERS file...] [LIBRARIES library...])
function(vkeel_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;SHADERS;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE vkeel_library ${arg_LIBRARIES})
  target_precompile_headers(${name} REUSE_FROM vkeel_precompiled)
  if(arg_SHADERS)
    vkeel_add_shaders(${name} SOURCES ${arg_SHADERS} HLSL_COMPILER glslc GLSLC_OPTIONS -Werror)
    add_dependencies(vkeel_shaders ${name}-shaders)
  endif()
endfunction()

# vkeel_c_program(NAME SOURCE [library...]) is one in C99. It has the system's Vulkan headers, whatever vkeel's are.
target_link_libraries(vkeel_c PRIVATE vkeel_flags)
function(vkeel_c_program name source)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tools/phone/include")
  target_link_libraries(${name} PRIVATE vkeel::c ${ARGN})
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow "$<$<BOOL:${VKEEL_WERROR}>:-Werror>")
  endif()
endfunction()
