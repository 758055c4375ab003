add_executable(vkeel-pace main.cpp)
target_link_libraries(vkeel-pace PRIVATE vkeel vkeel_flags CLI11::CLI11 nlohmann_json::nlohmann_json)
