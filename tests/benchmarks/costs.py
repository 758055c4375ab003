#!/usr/bin/env python3
"""Prints the costs that are counted rather than timed, and the compile times.

Usage: costs.py VKEEL_BENCH VULKAN_HEADERS [instructions|size|compile]...
"""

import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BENCH = sys.argv[1]
COMPILER = [os.environ.get("CXX", "g++"), "-std=c++20", f"-I{HERE.parents[1] / 'include'}", "-isystem", sys.argv[2]]


def callgrind(scratch, *options):
    subprocess.run(["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={scratch}", *options], check=True)
    return int(re.search(r"^totals: (\d+)", scratch.read_text(), re.M)[1])


def instructions(scratch):
    for name, table in ("vkeel", "Dispatch"), ("volk", "Volk"):
        total = callgrind(scratch, f"--toggle-collect=*call_through<*{table}*", BENCH, "count-calls")
        print(f"{total / 1e6:8.1f} instructions for a call through the table of {name}")
    for load in ("", "--after 1000000", "--paced", "--paced --after 1000000", "--retired 10", "--retired 100",
                 "--scopes 10", "--scopes 100"):
        total = callgrind(scratch, "--instr-atstart=no", BENCH, "count-frames", *load.split())
        print(f"{total / 1000:8.0f} instructions for a frame {load}")


def size(scratch):
    sizes = []
    for name in "vkeel", "raw":
        subprocess.run([*COMPILER, "-O2", "-DNDEBUG", "-s", "-ffunction-sections", "-fdata-sections",
                        "-Wl,--gc-sections", HERE / f"startup/{name}.cpp", "-o", scratch], check=True)
        sizes.append(scratch.stat().st_size)
    print(f"{(sizes[0] - sizes[1]) / 1000:8.0f} kB over plain C calls, for start-up with the 2022 profile")


def compile_times(scratch):
    def seconds(*headers):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([*COMPILER, "-c", "-x", "c++", "-", "-o", scratch], check=True, text=True,
                       input="".join(f"#include <{name}.hpp>\n" for name in headers))
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    pure = ["vkeel/core/version", "vkeel/display/rotation", "vkeel/display/pacer"]
    turns = [(seconds("vulkan/vulkan"), seconds("vkeel/vkeel"), seconds(*pure)) for _ in range(7)]
    print(f"{statistics.median(turn[0] for turn in turns):8.2f} s to compile vulkan.hpp")
    for index, name in (1, "vkeel.hpp"), (2, "the version, rotation and pacer headers"):
        print(f"{statistics.median(turn[index] / turn[0] for turn in turns):8.2f} times that for {name}")


PARTS = {"instructions": instructions, "size": size, "compile": compile_times}
with tempfile.TemporaryDirectory() as folder:
    for part in sys.argv[3:] or PARTS:
        PARTS[part](Path(folder, "scratch"))
