find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_path(VKEEL_IMGUI_BACKENDS imgui_impl_vulkan.h HINTS ${imgui_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)
# Debian builds ImGui's backend with prototypes, so this one program links the loader.
find_library(VKEEL_VULKAN_LOADER vulkan REQUIRED)
target_link_libraries(PkgConfig::imgui INTERFACE "${VKEEL_VULKAN_LOADER}")
vkeel_program(with-imgui SOURCES imgui.cpp LIBRARIES PkgConfig::imgui glfw vkeel::phone)
target_include_directories(with-imgui SYSTEM PRIVATE "${VKEEL_IMGUI_BACKENDS}")
