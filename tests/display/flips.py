#!/usr/bin/env python3
"""Flips each condition of the pacer and its helpers in turn, and lists those that fail no test.

Usage: flips.py VULKAN_HEADERS [--off]. With --off, each whole `if` is made false instead. It takes a few minutes.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FILES = """pacer.ipp pacer_feedback.ipp deadline.hpp governor.hpp cooling.hpp period_fit.hpp recovery.hpp stride.hpp
vsync_grid.hpp work_estimate.hpp""".split()
TESTS = """harness/main display/pacer_helpers display/pacer_steps display/pacer display/stamina present/engine_shapes
present/evenness""".split()
OFF = "--off" in sys.argv
# One program holds every flip, and the environment chooses.
PRELUDE = """#include <cstdlib>
#include <type_traits>
inline const int flipped = std::atoi(std::getenv("FLIP"));
constexpr bool flip(int which, bool value) {
  return std::is_constant_evaluated() || which != flipped ? value : %s;
}
""" % ("false" if OFF else "!value")


def end_of(code, start, stops):
    """The first of these marks that is outside any bracket, or the bracket that closes."""
    depth = 0
    for at in range(start, len(code)):
        if depth == 0 and (code.startswith(stops, at) or code[at] in ")]}"):
            return at
        depth += (code[at] in "([{") - (code[at] in ")]}")


def conditions(code):
    """The spans of every operand of `if`, `?:`, `&&` and `||`."""
    if OFF:
        return [(found.end(), end_of(code, found.end(), ())) for found in re.finditer(r"\bif \((?!const)", code)]
    spans = []
    for found in re.finditer(r"[({]|, |\s= |return |&&|\|\||\s[?:] ", code):
        start, end = found.end(), end_of(code, found.end(), ("&&", "||", " ? ", " : ", ";", ",", " = "))
        is_operand = code.endswith(("if (", "&&", "||"), 0, start) or code.startswith(("&&", "||", " ? "), end)
        if is_operand and not re.match(r"\s*(const |return |if )", code[start:end]):
            spans.append((start, end))
    return spans


def add_flips(path, names):
    code = re.sub(r"//.*", "", path.read_text())
    marks = []
    for start, end in conditions(code):
        names.append(f"{path.name}:{code.count(chr(10), 0, start) + 1}: {' '.join(code[start:end].split())}")
        marks += [(start, -end, f"flip({len(names)}, bool("), (end, -len(code), "))")]
    for at, _, text in sorted(marks, reverse=True):
        code = code[:at] + text + code[at:]
    path.write_text(code)


def main(folder):
    shutil.copytree(ROOT / "include", folder / "include")
    names = []
    for name in FILES:
        add_flips(folder / "include/vkeel/display/detail" / name, names)
    (folder / "prelude.h").write_text(PRELUDE)
    (folder / "all.cpp").write_text("".join(f'#include "{name}.cpp"\n' for name in TESTS))
    subprocess.run(["clang++-19", "-std=c++20", "-O1", "-w", "-include", "prelude.h", "-Iinclude", "-I", ROOT / "tests",
                    "-isystem", Path(sys.argv[1]).resolve(), "all.cpp", "-o", "tests"], cwd=folder, check=True)

    def passes(which):
        return subprocess.run(["timeout", "30", folder / "tests", "--abort-after=1"], capture_output=True,
                              env={**os.environ, "FLIP": str(which)}).returncode == 0

    if not passes(0):
        sys.exit("the tests fail with nothing flipped")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        survivors = [name for name, alive in zip(names, pool.map(passes, range(1, len(names) + 1))) if alive]
    print(*survivors, f"{len(survivors)} of {len(names)} survive", sep="\n")


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
