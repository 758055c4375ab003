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

cpp_files() { files '*.cpp' '*.hpp'; }

lint_format() { cpp_files | xargs -0 clang-format-19 --dry-run --Werror; }

lint_python() {
  files '*.py' tools/shader | xargs -0 flake8
  files '*.py' tools/shader ':!tests/' | xargs -0 mypy --strict --cache-dir=build/mypy
}

lint_shell() {
  git grep -z --untracked -lE '^(#!/usr/bin/env bash|# shellcheck shell=)' -- ':!*.md' | xargs -0 shellcheck --external-sources
}

# Most of clang-tidy's time goes on vulkan.hpp, so it reads each program as one file and skips the templates that
# the program does not use.
lint_tidy() {
  configure lint
  compile lint vkeel_shaders
  sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/lint/compile_commands.json | grep -v vkeel_precompiled |
    xargs -d '\n' -n 1 -P "$jobs" clang-tidy-19 -p build/lint --quiet \
      --extra-arg={-fdelayed-template-parsing,-Wno-delayed-template-parsing-in-cxx20} 2> >(grep -v ' generated\.$' >&2)
}
