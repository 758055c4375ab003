if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

# The layer is loaded into other people's programs, so it is never sanitized. It stays loaded between instances.
find_library(VKEEL_STB_LIBRARY stb REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS android/*.cpp gpu/*.cpp layer/*.cpp model/*.cpp tiler/*.cpp)
add_library(vkeel-phone-layer SHARED ${sources})
target_link_libraries(vkeel-phone-layer PRIVATE vkeel vkeel_warnings Threads::Threads nlohmann_json::nlohmann_json "${VKEEL_STB_LIBRARY}")
target_compile_definitions(vkeel-phone-layer PRIVATE VK_NO_PROTOTYPES _GLIBCXX_ASSERTIONS)
target_compile_options(vkeel-phone-layer PRIVATE ${vkeel_optimise})
target_link_options(vkeel-phone-layer PRIVATE LINKER:-z,nodelete LINKER:-z,defs LINKER:-Bsymbolic)
set_target_properties(vkeel-phone-layer PROPERTIES CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                   LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_library(vkeel-phone-vulkan SHARED android/vulkan/libvulkan.cpp)
target_compile_definitions(vkeel-phone-vulkan PRIVATE VK_NO_PROTOTYPES)
target_link_libraries(vkeel-phone-vulkan PRIVATE vkeel vkeel_warnings vkeel-phone-layer -l:libvulkan.so.1)
target_link_options(vkeel-phone-vulkan PRIVATE LINKER:--no-as-needed LINKER:-Bsymbolic)
set_target_properties(vkeel-phone-vulkan PROPERTIES CXX_VISIBILITY_PRESET hidden INSTALL_RPATH "$ORIGIN"
                                                    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_library(vkeel::vkeel-phone-layer ALIAS vkeel-phone-layer)
add_library(vkeel::vkeel-phone-vulkan ALIAS vkeel-phone-vulkan)
set_property(GLOBAL PROPERTY vkeel_android_stand_ins "${CMAKE_CURRENT_SOURCE_DIR}/android/include")

find_package(pugixml REQUIRED)
add_executable(vkeel-phone launcher/main.cpp)
add_dependencies(vkeel-phone vkeel-phone-vulkan)
target_link_libraries(vkeel-phone PRIVATE vkeel vkeel_warnings vkeel-phone-layer CLI11::CLI11 nlohmann_json::nlohmann_json
                                          pugixml::pugixml "${VKEEL_STB_LIBRARY}")

if(VKEEL_INSTALL)
  file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(vkeel-phone PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
  install(TARGETS vkeel-phone vkeel-phone-layer vkeel-phone-vulkan EXPORT vkeel-phone-targets)
  install(EXPORT vkeel-phone-targets NAMESPACE vkeel:: DESTINATION "${vkeel_package_dir}")
  install(FILES "${PROJECT_SOURCE_DIR}/cmake/vkeel-activity.cmake" "${PROJECT_SOURCE_DIR}/cmake/vkeel-android-names.cmake"
          DESTINATION "${vkeel_package_dir}")
  install(DIRECTORY android/include/ DESTINATION "${CMAKE_INSTALL_DATADIR}/vkeel/android")
  install(DIRECTORY android/agdk android/ndk DESTINATION "${CMAKE_INSTALL_DATADIR}/vkeel" OPTIONAL)

  file(RELATIVE_PATH vkeel_data_to_libraries "${CMAKE_INSTALL_FULL_DATADIR}/vkeel" "${CMAKE_INSTALL_FULL_LIBDIR}")
  file(RELATIVE_PATH vkeel_data_to_prefix "${CMAKE_INSTALL_FULL_DATADIR}/vkeel" "${CMAKE_INSTALL_PREFIX}")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/android.toolchain.cmake.in" android.toolchain.cmake @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/android.toolchain.cmake" DESTINATION "${CMAKE_INSTALL_DATADIR}/vkeel")
endif()
