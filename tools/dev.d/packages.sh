# The Debian and Ubuntu packages that tools/dev needs, and installing them.
# shellcheck shell=bash disable=SC2034  # tools/dev reads the lists.

program_packages=(g++ cmake ninja-build glslc libvulkan-dev libgles-dev libglfw3-dev libcli11-dev libstb-dev
  libcsv-dev libpugixml-dev libunistring-dev nlohmann-json3-dev libsdl2-dev libimgui-dev libvulkan-volk-dev pkg-config)
driver_packages=(libvulkan1 mesa-vulkan-drivers)
test_packages=("${program_packages[@]}" "${driver_packages[@]}"
  doctest-dev libx11-dev openbox python3 vulkan-tools vulkan-validationlayers xvfb
  libegl1 libegl-mesa0 libgl1-mesa-dri libgles2 x11-apps x11-xserver-utils librenderdoc renderdoccmd git make meson mesa-utils mpv netpbm valgrind
  android-platform-frameworks-native-headers android-liblog-dev android-libnativehelper-dev libegl-dev
  clang-19 lld-19 libc++-19-dev libc++abi-19-dev)
browser_packages=(chromium chromium-driver python3-selenium fonts-dejavu-core)
swiftshader_packages=(chromium-common)
clang_packages=(clang-19 libclang-rt-19-dev lld-19 llvm-19)
libcxx_packages=(libc++-19-dev libc++abi-19-dev)
arm_packages=(g++-arm-linux-gnueabihf libstdc++-12-dev-arm64-cross qemu-user)
mingw_packages=(g++-mingw-w64-x86-64-posix)
apk_packages=(aapt android-framework-res apksigner zipalign)
format_packages=(git clang-format-19)
lint_packages=("${test_packages[@]}" clang-19 flake8 mypy shellcheck)

# alone COMMAND...: commands of tools/dev that run side by side take turns to install.
alone() {
  mkdir -p build
  {
    flock 9
    "$@" 9>&-
  } 9>build/install.lock
}

# need PACKAGE...: installs those that are missing. Without apt it lists them all, and the build finds what it can.
need() {
  if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    [[ -z $(missing_from "$@") ]] || alone install_from_apt "$@"
  else
    say "this is not Debian or Ubuntu; install your system's equivalents of: $*"
  fi
}

missing_from() {
  local package installed
  installed=$'\n'$(dpkg-query --show --showformat='${Package} ${db:Status-Abbrev}\n' "$@" 2>/dev/null || true)
  for package; do [[ $installed == *$'\n'"$package "[ih]i* ]] || echo "$package"; done
}

install_from_apt() {
  local missing as_root=()
  mapfile -t missing < <(missing_from "$@")
  ((${#missing[@]})) || return 0

  say "missing packages: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  # One unreachable source fails the update, and the packages may well come from another.
  "${as_root[@]}" apt-get update -qq || say "apt-get update failed; trying the package lists that are here"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" ||
    die "could not install: ${missing[*]}"
}
