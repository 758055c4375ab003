file(GLOB sources CONFIGURE_DEPENDS *.cpp)
vkeel_program(vkeel-info SOURCES ${sources} SHADERS shaders/hash.comp
              LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads vkeel::phone)
set_target_properties(vkeel-info PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(VKEEL_INSTALL)
  install(TARGETS vkeel-info)
endif()
