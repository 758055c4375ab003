# The headers and the files behind find_package(vkeel) and pkg-config.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(vkeel_package_dir "${CMAKE_INSTALL_DATADIR}/cmake/vkeel")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/vkeel-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY include/vkeel tools/phone/include/vkeel-phone TYPE INCLUDE)
install(TARGETS vkeel vkeel_phone EXPORT vkeel-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT vkeel-targets NAMESPACE vkeel:: DESTINATION "${vkeel_package_dir}")
install(FILES cmake/vkeel-config.cmake cmake/vkeel-vulkan-headers.cmake cmake/vkeel-shaders.cmake
              cmake/vkeel-compile-shader.cmake cmake/vkeel-compiled.cmake cmake/vkeel-c.cmake
              "${PROJECT_BINARY_DIR}/vkeel-config-version.cmake"
        DESTINATION "${vkeel_package_dir}")

file(RELATIVE_PATH vkeel_pc_to_prefix "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH vkeel_pc_includes "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
if(ANDROID)
  set(vkeel_pc_libraries "-ldl -llog")
elseif(CMAKE_DL_LIBS)
  set(vkeel_pc_libraries "-l${CMAKE_DL_LIBS}")
endif()
configure_file(cmake/vkeel.pc.in vkeel.pc @ONLY)
configure_file(cmake/vkeel-compiled.pc.in vkeel-compiled.pc @ONLY)
configure_file(cmake/vkeel-c.pc.in vkeel-c.pc @ONLY)
install(FILES src/implementation.cpp src/vkeel_c.cpp DESTINATION "${CMAKE_INSTALL_DATADIR}/vkeel")
install(FILES "${PROJECT_BINARY_DIR}/vkeel.pc" "${PROJECT_BINARY_DIR}/vkeel-compiled.pc" "${PROJECT_BINARY_DIR}/vkeel-c.pc"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
install(PROGRAMS tools/shader/vkeel-shader TYPE BIN)
install(FILES LICENSE TYPE DOC)
