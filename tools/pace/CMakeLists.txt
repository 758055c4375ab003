find_library(VKEEL_CSV_LIBRARY csv REQUIRED)
find_library(VKEEL_UNISTRING_LIBRARY unistring REQUIRED)
add_executable(vkeel-pace main.cpp)
target_link_libraries(vkeel-pace PRIVATE vkeel_library CLI11::CLI11 nlohmann_json::nlohmann_json
                                         "${VKEEL_CSV_LIBRARY}" "${VKEEL_UNISTRING_LIBRARY}")
if(VKEEL_INSTALL)
  install(TARGETS vkeel-pace)
endif()
# A scenario is millions of small steps, which take minutes in a build with no optimisation.
target_compile_options(vkeel-pace PRIVATE $<$<AND:$<CONFIG:,Debug>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
