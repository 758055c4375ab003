# Gives a target the Vulkan headers: the project's own Vulkan::Headers if it has one, else the system's.
# The C and C++ headers must come from one release, so the folder is found by vulkan.hpp. The loader is never linked.
function(vkeel_use_vulkan_headers target)
  if(TARGET Vulkan::Headers)
    target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:Vulkan::Headers>")
    return()
  endif()
  find_path(VKEEL_VULKAN_INCLUDE_DIR vulkan/vulkan.hpp HINTS ENV VULKAN_SDK PATH_SUFFIXES include Include
            DOC "The folder that holds vulkan/vulkan.hpp")
  if(VKEEL_VULKAN_INCLUDE_DIR)
    target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${VKEEL_VULKAN_INCLUDE_DIR}>")
  else()
    message(WARNING "vkeel found no vulkan/vulkan.hpp. Install the Vulkan headers, define Vulkan::Headers before adding "
                    "vkeel, or set VKEEL_VULKAN_INCLUDE_DIR.")
  endif()
endfunction()
