# A recent Vulkan stack from conda-forge, kept under build/. The generated tables come from its registry.
# shellcheck shell=bash

latest_release=1.4.341
latest_stack=$PWD/build/vulkan-$latest_release

need_latest_stack() {
  [[ ! -f $latest_stack/.complete ]] || return 0
  command -v micromamba >/dev/null ||
    die "this command gets Vulkan $latest_release from conda-forge with micromamba; install micromamba and put it on PATH"
  say "installing Vulkan $latest_release from conda-forge into $latest_stack"
  rm -rf "$latest_stack"
  micromamba create --yes --quiet --prefix "$latest_stack" --channel conda-forge \
    {libvulkan-headers,libvulkan-loader,vulkan-validation-layers}="$latest_release" mesa-lavapipe vulkan-memory-allocator=3.3
  touch "$latest_stack/.complete"
}

use_latest_stack() {
  local drivers=("$latest_stack"/share/vulkan/icd.d/lvp_icd*.json)
  unset VK_DRIVER_FILES
  export LD_LIBRARY_PATH=$latest_stack/lib VK_ICD_FILENAMES=${drivers[0]}
  export VK_LAYER_PATH=$latest_stack/share/vulkan/explicit_layer.d
}
