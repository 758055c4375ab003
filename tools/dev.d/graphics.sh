# Stand-ins for a GPU and a display: lavapipe and Xvfb.
# shellcheck shell=bash

has_display() { [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $OSTYPE != linux* ]]; }

has_gpu() { compgen -G '/dev/dri/renderD*' >/dev/null || [[ -e /dev/nvidiactl || $OSTYPE != linux* ]]; }

# Makes lavapipe the only driver, unless the caller has chosen one.
use_lavapipe() {
  [[ -z ${VK_ICD_FILENAMES:-}${VK_DRIVER_FILES:-} ]] || return 0
  local manifest
  for manifest in /usr/share/vulkan/icd.d/lvp_icd{".$(uname -m)",,.*}.json; do
    if [[ -f $manifest ]]; then
      export VK_ICD_FILENAMES=$manifest
      break
    fi
  done
  # Without this variable, libwayland prints an error each time Mesa lists devices.
  export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}
}

# Starts an X server with no window manager, for this shell alone and until it exits.
start_xvfb() {
  command -v Xvfb >/dev/null || {
    echo "Xvfb is not installed" >&2
    return 1
  }
  local number
  # Xvfb picks a free display and names it once it is ready, so parallel runs neither collide nor wait.
  # Without -noreset it refuses connections for a moment whenever its last client leaves.
  exec 9< <(exec Xvfb -displayfd 3 -screen 0 1920x1200x24 -nolisten tcp -noreset 3>&1 >/dev/null 2>&1)
  xvfb_pid=$!
  trap 'kill "$xvfb_pid" 2>/dev/null || true' EXIT
  read -r -t 60 -u 9 number || {
    echo "Xvfb did not start" >&2
    return 1
  }
  export DISPLAY=:$number
  unset WAYLAND_DISPLAY XDG_SESSION_TYPE
  # Hardware drivers need DRI3 to present, which Xvfb lacks.
  use_lavapipe
}
