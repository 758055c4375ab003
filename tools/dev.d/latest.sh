# A recent Vulkan stack from conda-forge, kept under build/. The generated tables come from its registry.
# shellcheck shell=bash

latest_release=1.4.341
latest_stack=$PWD/build/vulkan-$latest_release

# need_from_conda FOLDER PACKAGE...
need_from_conda() { [[ -f $1/.complete ]] || alone install_from_conda "$@"; }

install_from_conda() {
  [[ ! -f $1/.complete ]] || return 0
  command -v micromamba >/dev/null || die "this command gets ${*:2} from conda-forge; install micromamba and put it on PATH"
  say "installing ${*:2} from conda-forge into $1"
  rm -rf "$1"
  micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}"
  touch "$1/.complete"
}

need_latest_stack() {
  need_from_conda "$latest_stack" {libvulkan-headers,libvulkan-loader,vulkan-validation-layers}="$latest_release" \
    mesa-lavapipe vulkan-memory-allocator=3.3
}

use_latest_stack() {
  local drivers=("$latest_stack"/share/vulkan/icd.d/lvp_icd*.json)
  unset VK_DRIVER_FILES
  export LD_LIBRARY_PATH=$latest_stack/lib VK_ICD_FILENAMES=${drivers[0]}
  export VK_LAYER_PATH=$latest_stack/share/vulkan/explicit_layer.d
}
