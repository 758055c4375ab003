# The linters behind `tools/dev lint`, quickest first.
# shellcheck shell=bash disable=SC2034,SC2154  # tools/dev reads `linters` and sets `jobs`.

linters=(format python shell tidy)

# files PATHSPEC...: the project's files, committed or not, each ended by a NUL.
files() {
  local file
  git ls-files -z --cached --others --exclude-standard -- "$@" | while IFS= read -r -d '' file; do
    [[ ! -f $file ]] || printf '%s\0' "$file"
  done
}

# A release's frozen files stay as they are.
cpp_files() { files '*.cpp' '*.hpp' '*.ipp' '*.c' include/vkeel/vkeel.h tools/phone/include/'*.h' examples/'*.h' ':!tests/released/*/*'; }

lint_format() { cpp_files | xargs -0 clang-format-19 --dry-run --Werror; }

lint_python() {
  files '*.py' tools/shader | xargs -0 flake8
  files '*.py' tools/shader ':!tests/' ':!packaging/' | xargs -0 mypy --strict --cache-dir=build/mypy
}

lint_shell() {
  git grep -z --untracked -lE '^(#!/usr/bin/env bash|# shellcheck shell=)' -- ':!*.md' | xargs -0 shellcheck --external-sources
}

# for_each_line COMMAND...: runs it in parallel, without clang's counts of the warnings that it left out.
for_each_line() { xargs -d '\n' -n 1 -P "$jobs" "$@" 2> >(grep -v ' generated\.$' >&2); }

# From release 21 clang-tidy passes over system headers, which makes it several times quicker on vulkan.hpp.
# It reads each program as one file.
lint_tidy() {
  need_latest_stack
  need_from_conda "$PWD/build/clang-tidy-22" {clang,clang-tools}=22
  local tidy=(build/clang-tidy-22/bin/clang-tidy --quiet --extra-arg=-Wno-error)
  configure lint -DVKEEL_VMA_INCLUDE_DIR="$latest_stack/include/vma"
  compile lint vkeel_shaders
  sed -n '/vkeel_precompiled/d; s/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/lint/compile_commands.json >build/lint/sources

  # The library is checked with src/implementation.cpp and the test programs. These others get it precompiled, as a system header.
  local others='/build/lint/(examples|tools/info)/|/examples/tutorial/\w+\.cpp$|/(vkeel-bench|bench-start-vkeel)\.dir/|/tests/(consumers|fuzz|sync/volk)/\w+\.cpp$'
  echo '#include <vkeel/vkeel.hpp>' >build/lint/vkeel.hpp
  build/clang-tidy-22/bin/clang++-22 --no-default-config --sysroot=/ --gcc-toolchain=/usr \
    -std=c++20 -DVK_NO_PROTOTYPES -DVKEEL_SEPARATE_COMPILATION -isystem "$PWD/include" -fpch-instantiate-templates "$PWD/build/lint/vkeel.hpp" -o build/lint/vkeel.pch
  grep -vE "$others" build/lint/sources | for_each_line "${tidy[@]}" -p build/lint
  grep -E "$others" build/lint/sources | for_each_line "${tidy[@]}" -p build/lint --extra-arg={-include-pch,"$PWD/build/lint/vkeel.pch"}

  "${tidy[@]}" src/*.cpp tests/desktops/wayland.cpp -- --no-default-config --sysroot=/ --gcc-toolchain=/usr --target="$(g++ -dumpmachine)" \
    -std=c++20 -DVK_NO_PROTOTYPES -DVKEEL_SEPARATE_COMPILATION -I"$PWD/include" -Itests -isystem/usr/include/SDL2

  need "${mingw_packages[@]}"
  local runtime
  runtime=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")
  "${tidy[@]}" tests/cross/win32_window.cpp -- --target=x86_64-w64-mingw32 -std=c++20 -Iinclude -Itests \
    -isystem{"$runtime"/include/c++{,/x86_64-w64-mingw32},/usr/x86_64-w64-mingw32/include} -idirafter/usr/include
}
