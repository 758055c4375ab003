#!/usr/bin/env bash
# Uses each flag, script step and build option of the release. Never edit it.
# It runs in a copy of its folder, with the tools on PATH and SOURCE naming vkeel's checkout.
set -euxo pipefail
report=device-report.json
mkdir reports && cp $report reports

vkeel-info --json
vkeel-info $report
vkeel-info describe --json $report
vkeel-info report --gpu 0 --json -o a.json
vkeel-info report --output a.json
vkeel-info check --json --profile tiers.json $report
vkeel-info verdict --json --api-level 35 --preset none --property ro.a=b --profile tiers.json $report
vkeel-info verdict --preset recommended $report || (($? == 1))
vkeel-info verdict --preset legacy $report || (($? == 1))
vkeel-info coverage --json --profile tiers.json --top 3 reports
vkeel-info selftest --json --gpu 0 --validate
vkeel-info bug-report --json --gpu 0 --profile tiers.json -o a.json
vkeel-info bug-report --output a.txt
vkeel-info embed --namespace ours -o a.hpp tiers.json
vkeel-info embed --output a.hpp tiers.json

vkeel-phone --list-calls >calls.txt
while read -r call; do grep -qw "$call" calls.txt; done <calls-that-fail.txt
vkeel-phone --api-level 35 --rotation 90 --size 96x160 --device $report --property ro.a=b --screenshot a.png \
  --sheet b.png --json a.json --strict --allow{=rules,=rotated,=stretched,=idles,=rebuilds,=leaks} --quiet --script "
  reset 34; device $report; offer VK_KHR_present_wait; hide VK_KHR_present_wait; time-domain local; time-domain both
  feedback missing; feedback nonsense; feedback late; feedback normal; withhold 1; blocking on; blocking off
  order random 3; order fifo; capture off; capture on; vsync real; vsync virtual 2; refresh 90; vsync off; skew 1
  fail vkQueuePresentKHR 99 VK_ERROR_OUT_OF_DATE_KHR 2; heal; 2: rotate 90 mirrored; 4: flip; 6: resize 96x80
  8: fold 160x160 90; 10: lose-window; +10ms: regain-window; 14: snapshot; screenshot c.png; timeline; report
  16: lose-device; quit" -- upright

printf 'cpu_ms,gpu_ms\n' >steady.csv
for _ in {1..600}; do echo 5,6; done >>steady.csv
vkeel-pace --realistic manifest.json
vkeel-pace --timeline steady manifest.json

printf '#version 450\nvoid main() {}\n' >a.comp
vkeel-shader a.comp -o a.spv --depfile a.d --vulkan 1.1 -D A=1 -I . --entry-point main --optimize size \
  --hlsl-compiler glslc --glslc-option=-g --dxc-option=-Zi --namespace ours
vkeel-shader a.comp --output a.hpp

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(ours LANGUAGES CXX)
add_subdirectory("$ENV{SOURCE}" vkeel)
add_library(ours INTERFACE)
target_link_libraries(ours INTERFACE vkeel::vkeel)
vkeel_add_shaders(ours SOURCES a.comp VULKAN 1.1 ENTRY_POINT main OPTIMIZE size HLSL_COMPILER glslc NAMESPACE ours
                  SUFFIX .h OUTPUT_DIRECTORY out SPV_FILES files DEFINES A=1 INCLUDE_DIRECTORIES . GLSLC_OPTIONS -g
                  DXC_OPTIONS -Zi)
END
cmake -G Ninja -B cmake -DVKEEL_HEADERS_ONLY=ON -DVKEEL_INSTALL=ON -DVKEEL_VULKAN_INCLUDE_DIR=/usr/include \
  -DVKEEL_GLSLC="$(command -v glslc)" 2>&1 | tee cmake.txt
if grep 'not used by the project' cmake.txt; then exit 1; fi
meson setup meson "$SOURCE" -Dheaders_only=true -Dtests=false -Ddata_dir= -Dfetch_vulkan_headers=false \
  -Dvulkan_include_dir=/usr/include
