# What a program includes to learn of the phone. It works on every system, and finds no phone where there is none.
add_library(vkeel_phone INTERFACE)
add_library(vkeel::phone ALIAS vkeel_phone)
target_include_directories(vkeel_phone INTERFACE include)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

# The layer is loaded into other people's programs, so it is never sanitized. It stays loaded between instances.
find_library(VKEEL_STB_LIBRARY stb REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS layer/*.cpp model/*.cpp)
add_library(vkeel-phone-layer SHARED ${sources})
target_link_libraries(vkeel-phone-layer PRIVATE vkeel vkeel_warnings nlohmann_json::nlohmann_json "${VKEEL_STB_LIBRARY}")
target_compile_definitions(vkeel-phone-layer PRIVATE VK_NO_PROTOTYPES _GLIBCXX_ASSERTIONS)
target_link_options(vkeel-phone-layer PRIVATE LINKER:-z,nodelete LINKER:-z,defs LINKER:-Bsymbolic)
set_target_properties(vkeel-phone-layer PROPERTIES CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                   LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_executable(vkeel-phone launcher/main.cpp)
target_link_libraries(vkeel-phone PRIVATE vkeel vkeel_warnings vkeel-phone-layer CLI11::CLI11 nlohmann_json::nlohmann_json)

if(VKEEL_INSTALL)
  file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(vkeel-phone PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
  install(TARGETS vkeel-phone vkeel-phone-layer)
  install(DIRECTORY include/vkeel-phone TYPE INCLUDE)
endif()
