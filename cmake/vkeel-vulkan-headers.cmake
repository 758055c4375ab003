# Gives a target the Vulkan headers: the project's own Vulkan::Headers, else the system's, else a pinned release.
# The C and C++ headers must come from one release, so the folder is found by vulkan.hpp. The loader is never linked.
function(vkeel_use_vulkan_headers target)
  if(TARGET Vulkan::Headers)
    # find_package(Vulkan) makes such a target of the NDK's headers, which have no vulkan.hpp.
    get_target_property(folder Vulkan::Headers INTERFACE_INCLUDE_DIRECTORIES)
    if(NOT IS_DIRECTORY "${folder}" OR EXISTS "${folder}/vulkan/vulkan.hpp")
      target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:Vulkan::Headers>")
      return()
    endif()
  endif()
  find_path(VKEEL_VULKAN_INCLUDE_DIR vulkan/vulkan.hpp HINTS ENV VULKAN_SDK PATH_SUFFIXES include Include
            DOC "The folder that holds vulkan/vulkan.hpp")
  set(folder "${VKEEL_VULKAN_INCLUDE_DIR}")
  if(NOT folder)
    set(VKEEL_VULKAN_HEADERS_URL https://github.com/KhronosGroup/Vulkan-Headers.git CACHE STRING "Where to fetch them")
    set(VKEEL_VULKAN_HEADERS_TAG vulkan-sdk-1.4.350.1 CACHE STRING "Which release to fetch")
    message(STATUS "vkeel found no vulkan/vulkan.hpp, so it fetches Vulkan-Headers ${VKEEL_VULKAN_HEADERS_TAG}")
    include(FetchContent)
    # That subfolder has no CMakeLists.txt, so no target is added.
    FetchContent_Declare(vkeel_vulkan_headers GIT_REPOSITORY "${VKEEL_VULKAN_HEADERS_URL}"
                         GIT_TAG "${VKEEL_VULKAN_HEADERS_TAG}" GIT_SHALLOW ON SOURCE_SUBDIR include)
    FetchContent_MakeAvailable(vkeel_vulkan_headers)
    set(folder "${vkeel_vulkan_headers_SOURCE_DIR}/include")
  endif()
  target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${folder}>")
endfunction()
