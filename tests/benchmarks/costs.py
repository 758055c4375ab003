#!/usr/bin/env python3
"""Prints the costs that are counted rather than timed, and the compile times.

Usage: costs.py VKEEL_BENCH VULKAN_HEADERS [instructions|c|size|compile|compiler-instructions]...

The last part takes minutes, so it runs only when it is named. The first uses VKEEL_BENCH, and the second bench-c
from beside it.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BENCH = sys.argv[1]
COMPILER = [os.environ.get("CXX", "g++"), "-std=c++20", f"-I{HERE.parents[1] / 'include'}", "-isystem", sys.argv[2]]
TRANSITION = """#include <vkeel/render.hpp>
void record(vkeel::Frame& frame) { frame.transition(vkeel::use::color_attachment); }
"""
LOOP = """#include <vkeel/vkeel.hpp>
bool handle_events();
void draw(vk::CommandBuffer commands, vk::ImageView target, const vkeel::Rotation& rotation);
int run_gles(const std::string& why), report(const vkeel::Error& error);
int run(ANativeWindow* window) {
  auto context = vkeel::Context::create({.app_name = "Tunnel", .requirements = vkeel::android_recommended});
  if (!context) return run_gles(context.error().message());
  vkeel::FrameLoop loop{context->gpu(), {.target_fps = 60}};
  loop.attach(vkeel::android_window(window));
  while (handle_events()) {
    auto frame = loop.begin();
    if (frame.failed()) return report(frame.error());
    if (!frame) continue;
    frame->transition(vkeel::use::color_attachment);
    draw(frame->commands(), frame->view(), frame->rotation());
    loop.present(*frame);
  }
  return 0;
}
"""
PURE = "".join(f"#include <vkeel/{name}.hpp>\n" for name in ("core/version", "display/rotation", "display/pacer"))
BASELINE = "#include <vulkan/vulkan.hpp>"
README = re.search(r"```cpp\n(.*?)```", (HERE.parents[1] / "README.md").read_text(), re.S)[1]
COMPILED = "-DVKEEL_SEPARATE_COMPILATION"


def callgrind(scratch, *options):
    subprocess.run(["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={scratch}", *options], check=True)
    return int(re.search(r"^totals: (\d+)", scratch.read_text(), re.M)[1])


def instructions(scratch):
    for name, table in ("vkeel", "Dispatch"), ("volk", "Volk"):
        total = callgrind(scratch, f"--toggle-collect=*call_through<*{table}*", BENCH, "count-calls")
        print(f"{total / 1e6:8.1f} instructions for a call through the table of {name}")
    for load in ("", "--after 1000000", "--paced", "--paced --after 1000000", "--retired 10", "--retired 100",
                 "--scopes 10", "--scopes 100", "--labels 10", "--labels 100"):
        total = callgrind(scratch, "--instr-atstart=no", BENCH, "count-frames", *load.split())
        print(f"{total / 1000:8.0f} instructions for a frame {load}")
    callgrind(scratch, "--combine-dumps=yes", BENCH, "count-barriers")
    for name, total in re.findall(r"^desc: Trigger: Client Request: (.*?)$.*?^totals: (\d+)", scratch.read_text(),
                                  re.M | re.S):
        print(f"{int(total) / 10000:8.0f} instructions for {name}")


def size(scratch):
    def stripped(name, level):
        subprocess.run([*COMPILER, level, "-DNDEBUG", "-s", "-ffunction-sections", "-fdata-sections",
                        "-Wl,--gc-sections", HERE / f"startup/{name}.cpp", "-o", scratch], check=True)
        return scratch.stat().st_size

    for level in "-O2", "-Os":
        extra = stripped("vkeel", level) - stripped("raw", level)
        print(f"{extra / 1000:8.0f} kB over plain C calls at {level}, for start-up with android_recommended")


def compile_source(scratch, source, *flags, under=(), compiler=(*COMPILER, "-x", "c++")):
    subprocess.run([*under, *compiler, "-O2", *flags, "-c", "-", "-o", scratch], check=True, text=True, input=source)


def count_compiler(scratch, source, *flags, **how):
    """The instructions of the compiler's driver and of all that it starts."""
    with tempfile.TemporaryDirectory() as counts:
        compile_source(scratch, source, *flags, **how, under=[
            "valgrind", "--tool=cachegrind", "--cache-sim=no", "--trace-children=yes", f"--log-file={counts}/%p.log",
            f"--cachegrind-out-file={counts}/%p.out"])
        return sum(int(re.search(r"^summary: (\d+)", path.read_text(), re.M)[1]) for path in Path(counts).glob("*.out"))


def compiler_instructions(scratch):
    base = count_compiler(scratch, BASELINE)
    print(f"{base / 1e9:8.2f} billion instructions to compile vulkan.hpp", flush=True)
    for mode, flags in ("compiled mode", [COMPILED]), ("header-only", []):
        ratio = count_compiler(scratch, README, *flags) / base
        print(f"{ratio:8.2f} times that for the README's program, {mode}", flush=True)


def c_header(scratch):
    for fps in 60, 0:
        c, direct = (callgrind(scratch, "--instr-atstart=no", Path(BENCH).with_name("bench-c"), way, str(fps))
                     for way in ("c", "c++"))
        print(f"{c / direct:8.3f} times Swapchain's {direct / 1000:.0f} instructions for a frame through vkeel.h, "
              f"with a target of {fps}")
    for headers in "/usr/include", sys.argv[2]:
        compiler = [os.environ.get("CC", "gcc"), "-std=c99", COMPILER[2], "-isystem", headers, "-x", "c"]
        ours, base = (count_compiler(scratch, f"#include <vulkan/vulkan.h>\n{more}", compiler=compiler)
                      for more in ("#include <vkeel/vkeel.h>\n", ""))
        print(f"{ours / base:8.3f} times the instructions to compile vulkan.h of {headers}, with vkeel.h")


def compile_times(scratch):
    def seconds(source, *flags):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        compile_source(scratch, source, *flags)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def precompiled(name, source, *flags):
        """The flags that give a source its includes ready made."""
        header = scratch.with_name(name + ".h")
        header.write_text("\n".join(re.findall(r"^#include.*", source, re.M)))
        subprocess.run([*COMPILER, "-O2", *flags, "-x", "c++-header", header, "-o", f"{header}.gch"], check=True)
        return *flags, "-Winvalid-pch", "-Werror", "-include", header

    tutorial = HERE.parents[1] / "examples/tutorial"
    for stage in "vert", "frag":
        subprocess.run([HERE.parents[1] / "tools/shader/vkeel-shader", tutorial / f"shape.{stage}",
                        "-o", scratch.with_name(f"shape.{stage}.hpp")], check=True)
    game = ((tutorial / "paced.cpp").read_text(), f"-I{tutorial}", f"-I{scratch.parent}",
            f"-I{HERE.parents[1] / 'tools/phone/include'}")
    files = {
        "the tutorial's game, compiled mode": (*game, COMPILED),
        "the tutorial's game, header-only": game,
        "the README's program, compiled mode": (README, COMPILED),
        "the README's program, compiled mode, precompiled": (README, *precompiled("a", README, COMPILED)),
        "the README's program, header-only": (README,),
        "start-up and a loop alone, compiled mode": (LOOP, COMPILED),
        "start-up and a loop alone, header-only": (LOOP,),
        "a transition, compiled mode": (TRANSITION, COMPILED),
        "a transition, compiled mode, precompiled": (TRANSITION, *precompiled("b", TRANSITION, COMPILED)),
        "a transition, header-only": (TRANSITION,),
        "a transition, header-only, precompiled": (TRANSITION, *precompiled("c", TRANSITION)),
        "the implementation": ("#include <vkeel/implementation.hpp>", COMPILED),
        "the version, rotation and pacer headers": (PURE,),
    }
    # A busy machine only adds time, so the least of several turns is the steadiest.
    turns = [(seconds(BASELINE), {name: seconds(*file) for name, file in files.items()})
             for _ in range(int(os.environ.get("TURNS", 5)))]
    base = min(base for base, _ in turns)
    print(f"{base:8.2f} s to compile vulkan.hpp")
    for name in files:
        least = min(times[name] for _, times in turns)
        print(f"{least / base:8.2f} times that ({least:.1f} s) for {name}")


PARTS = {"instructions": instructions, "c": c_header, "size": size, "compile": compile_times,
         "compiler-instructions": compiler_instructions}
with tempfile.TemporaryDirectory() as folder:
    for part in sys.argv[3:] or ("instructions", "c", "size", "compile"):
        PARTS[part](Path(folder, "scratch"))
