find_package(doctest REQUIRED)
find_package(Python3 3.9 REQUIRED)
find_package(X11 REQUIRED)

set(VKEEL_DATA_DIR "" CACHE PATH "The folder of outside data that some tests read")
if(VKEEL_DATA_DIR AND NOT IS_DIRECTORY "${VKEEL_DATA_DIR}")
  message(FATAL_ERROR "VKEEL_DATA_DIR is not a folder: ${VKEEL_DATA_DIR}")
endif()

add_library(vkeel_harness OBJECT harness/main.cpp)
if(NOT VKEEL_SANITIZE)
  target_sources(vkeel_harness PRIVATE harness/keep_loaded.cpp)
endif()
target_link_libraries(vkeel_harness PUBLIC vkeel_library doctest::doctest Threads::Threads)
target_include_directories(vkeel_harness PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(vkeel_harness INTERFACE "VKEEL_DATA_DIR=\"${VKEEL_DATA_DIR}\"")
target_precompile_headers(vkeel_harness REUSE_FROM vkeel_precompiled)

# vkeel_run(NAME [--window] PROGRAM argument...) makes a test of one command. --window gives it an X server.
# A slow test that rarely breaks gets the label `long`, which leaves it to `tools/dev test-long`.
function(vkeel_run name)
  add_test(NAME ${name} COMMAND "${PROJECT_SOURCE_DIR}/tests/launch" ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

# vkeel_script(NAME FILE [--window]) makes a test of a Python script that runs the built programs.
function(vkeel_script name file)
  vkeel_run(${name} ${ARGN} "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/${file}" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};VKEEL_DATA_DIR=${VKEEL_DATA_DIR}")
endfunction()

# vkeel_test(NAME FOLDERS folder... [ALONE file...] [SUITES driver window] [SHADERS file...]
#            [LIBRARIES library...] [UNDER launcher...])
# Builds test-NAME from the sources and shaders in the folders. They are compiled as one file, because every file that
# includes doctest and the harness costs seconds. ALONE files are compiled apart.
# Each suite that is named runs at each Vulkan version, and all other tests run once.
function(vkeel_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;ALONE;SUITES;SHADERS;LIBRARIES;UNDER")
  set(shaders ${arg_SHADERS})
  foreach(folder IN LISTS arg_FOLDERS)
    file(GLOB found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.cpp")
    list(APPEND sources ${found})
    file(GLOB found CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/shaders/*")
    list(APPEND shaders ${found})
  endforeach()
  vkeel_program(test-${name} SOURCES ${sources} ${arg_ALONE} SHADERS ${shaders} LIBRARIES vkeel_harness ${arg_LIBRARIES})
  set_target_properties(test-${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  set_source_files_properties(${arg_ALONE} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

  set(program "$<TARGET_FILE:test-${name}>")
  list(JOIN arg_SUITES "," suites)
  vkeel_run(${name} ${arg_UNDER} "${program}" "--test-suite-exclude=${suites}")
  foreach(suite IN LISTS arg_SUITES)
    set(window "")
    if(suite STREQUAL "window")
      set(window --window)
    endif()
    foreach(version 1.0 1.1 1.2 1.3)
      vkeel_run(${name}.${suite}.${version} ${window} "${program}" --test-suite=${suite} --vulkan=${version})
    endforeach()
  endforeach()
endfunction()

vkeel_test(boot FOLDERS core support boot extras SUITES driver LIBRARIES nlohmann_json::nlohmann_json)
vkeel_test(sync FOLDERS sync display shader debug ALONE sync/volk/table.cpp SUITES driver
           SHADERS ../tools/info/shaders/hash.comp LIBRARIES nlohmann_json::nlohmann_json)
set_target_properties(test-sync PROPERTIES ENABLE_EXPORTS ON)
vkeel_test(tracking FOLDERS sync/tracking SUITES driver)
vkeel_test(present FOLDERS present SUITES window LIBRARIES glfw X11::X11)
vkeel_test(games FOLDERS present/games)
if(TARGET vkeel-phone)
  vkeel_run(tracking.families "$<TARGET_FILE:vkeel-phone>" --quiet --script "queues 1 1 1" -- "$<TARGET_FILE:test-tracking>"
            --source-file=*queues.cpp)
  vkeel_test(phone FOLDERS phone present/phone SHADERS ../examples/upright/scene.vert ../examples/upright/scene.frag
             LIBRARIES vkeel::phone nlohmann_json::nlohmann_json "${VKEEL_STB_LIBRARY}"
             UNDER "$<TARGET_FILE:vkeel-phone>" --quiet --)
  set_target_properties(test-phone PROPERTIES ENABLE_EXPORTS ON)
  set_tests_properties(phone PROPERTIES COST 100 TIMEOUT 900)  # The longest, so it starts first.
  vkeel_test(hour FOLDERS present/hour LIBRARIES vkeel::phone nlohmann_json::nlohmann_json
             UNDER "$<TARGET_FILE:vkeel-phone>" --quiet --)
  set_tests_properties(hour PROPERTIES COST 90 TIMEOUT 900 LABELS long)
  vkeel_script(phone.launcher phone/launcher.py --window)
  vkeel_script(phone.verdicts phone/verdicts.py --window)
  vkeel_script(phone.outputs phone/outputs.py)
  vkeel_script(phone.probe phone/probe.py)
  vkeel_script(info info/commands.py)
  vkeel_script(info.phones info/phones.py)
  vkeel_script(files info/files.py)
  set_tests_properties(files PROPERTIES LABELS long)
  find_package(SDL2 REQUIRED)
  foreach(name IN ITEMS sdl2 sdl3)
    vkeel_test(neighbours-${name} FOLDERS neighbours LIBRARIES vkeel::phone nlohmann_json::nlohmann_json
               UNDER "$<TARGET_FILE:vkeel-phone>" --quiet --)
    target_include_directories(test-neighbours-${name} PRIVATE neighbours/stand-ins)
    set_target_properties(test-neighbours-${name} PROPERTIES ENABLE_EXPORTS ON)
  endforeach()
  target_link_libraries(test-neighbours-sdl2 PRIVATE SDL2::SDL2)
  file(GLOB stored CONFIGURE_DEPENDS released/0.1.0/*.cpp)
  vkeel_program(released-0.1.0 SOURCES ${stored} LIBRARIES nlohmann_json::nlohmann_json)
  set_target_properties(released-0.1.0 PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  vkeel_script(released.files released/stored_files.py --window)
  vkeel_script(released.options released/options.py)
  vkeel_script(example.fallback examples/fallback.py --window)
  vkeel_script(example.on_phone examples/on_phone.py --window)
  if(EXISTS /usr/include/android/android/native_activity.h)
    add_subdirectory(android)
  endif()
endif()

vkeel_program(vkeel-bench SOURCES benchmarks/bench.cpp SHADERS ../tools/info/shaders/hash.comp
              LIBRARIES CLI11::CLI11 vkeel::phone)
vkeel_program(bench-start-vkeel SOURCES benchmarks/startup/vkeel.cpp)
add_executable(bench-start-raw benchmarks/startup/raw.cpp)
target_link_libraries(bench-start-raw PRIVATE vkeel vkeel_warnings)
add_dependencies(vkeel-bench bench-start-vkeel bench-start-raw)
vkeel_run(allocations "$<TARGET_FILE:vkeel-bench>" --csv allocations)
set_tests_properties(allocations PROPERTIES PASS_REGULAR_EXPRESSION "allocations,0.0000,")

# `tools/dev fuzz` and `test-consumers` build these. They are here for clang-tidy and editors.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(vkeel_built_elsewhere OBJECT EXCLUDE_FROM_ALL ${fuzzers} consumers/main.cpp benchmarks/waking/waking.cpp)
set_target_properties(vkeel_built_elsewhere PROPERTIES UNITY_BUILD OFF)
target_link_libraries(vkeel_built_elsewhere PRIVATE vkeel_library nlohmann_json::nlohmann_json)

add_executable(test-abi support/abi/check.cpp)
target_link_libraries(test-abi PRIVATE vkeel vkeel_flags)
vkeel_run(abi "$<TARGET_FILE:test-abi>")

vkeel_script(shaders shader/building.py)
set_tests_properties(shaders PROPERTIES LABELS long)
vkeel_script(shaders.outputs shader/outputs.py)
vkeel_script(renderdoc debug/renderdoc.py --window)
vkeel_script(pace pace/criterion.py)
vkeel_script(pace.clocks pace/clocks.py)
set_tests_properties(pace.clocks PROPERTIES TIMEOUT 900)
vkeel_run(example.compute "$<TARGET_FILE:compute>" --validate)
vkeel_run(example.triangle --window "$<TARGET_FILE:triangle>" --frames 300 --validate)

# Naming one of the compiler's own folders with -isystem breaks the standard library's #include_next.
if(VKEEL_VULKAN_INCLUDE_DIR AND NOT VKEEL_VULKAN_INCLUDE_DIR IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  set(vulkan_flags "-isystem${VKEEL_VULKAN_INCLUDE_DIR}")
endif()
vkeel_run(docs "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/docs/snippets.py" "${CMAKE_CXX_COMPILER}" ${vulkan_flags})
set_tests_properties(docs PROPERTIES COST 70)
vkeel_run(lifetimes "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/sync/lifetimes.py" ${vulkan_flags})
set_tests_properties(lifetimes PROPERTIES SKIP_RETURN_CODE 77)
vkeel_run(structure "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/project/structure.py")
set_tests_properties(structure PROPERTIES ENVIRONMENT "VKEEL_VULKAN_INCLUDE_DIR=${VKEEL_VULKAN_INCLUDE_DIR}")
