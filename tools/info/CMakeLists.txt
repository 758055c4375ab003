file(GLOB sources CONFIGURE_DEPENDS *.cpp)
find_library(VKEEL_CSV_LIBRARY csv REQUIRED)
find_library(VKEEL_UNISTRING_LIBRARY unistring REQUIRED)
vkeel_program(vkeel-info SOURCES ${sources} SHADERS shaders/hash.comp
              LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads vkeel::phone
                        "${VKEEL_CSV_LIBRARY}" "${VKEEL_UNISTRING_LIBRARY}")
set_target_properties(vkeel-info PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(VKEEL_INSTALL)
  install(TARGETS vkeel-info)
endif()
