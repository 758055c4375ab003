#!/usr/bin/env python3
"""Checks that clang refuses a named Submit or Barriers whose list holds a temporary. Usage: lifetimes.py [FLAG...]"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = """#include <vkeel/sync/barrier.hpp>
#include <vkeel/sync/submit.hpp>
vk::CommandBuffer commands();
std::vector<vk::CommandBuffer> many();
void send(const vkeel::Submit&);
void test(vk::CommandBuffer named, vk::Semaphore semaphore, const std::vector<vk::CommandBuffer>& all) {
  const vkeel::Submit one{.commands = commands()};  // dangles
  const vkeel::Submit braced{.waits = {{semaphore}, {semaphore}}};  // dangles
  const vkeel::Submit container{.commands = many()};  // dangles
  const vkeel::Barriers barriers{.memory = vkeel::memory_barrier({}, {})};  // dangles
  const vkeel::Submit safe{.commands = named};
  const vkeel::Submit also_safe{.commands = all};
  const vkeel::Submit viewed{.commands = std::span{all}.first(1)};
  send({.commands = commands(), .waits = {{semaphore}, {semaphore}}});
}
"""


def main():
    clang = shutil.which("clang++-19") or shutil.which("clang++")
    if clang is None:
        print("skipped: there is no clang")
        sys.exit(77)
    command = [clang, *sys.argv[1:], "-std=c++20", "-fsyntax-only", "-DVKEEL_SEPARATE_COMPILATION",
               f"-I{ROOT / 'include'}", "-x", "c++", "-"]
    said = subprocess.run(command, input=SOURCE, text=True, capture_output=True, check=True).stderr
    warned = {int(line) for line in re.findall(r"<stdin>:(\d+):\d+: warning: .*-Wdangling", said)}
    expected = {number for number, line in enumerate(SOURCE.splitlines(), 1) if line.endswith("// dangles")}
    if warned != expected:
        sys.exit(f"warnings on lines {sorted(warned)}, but expected on {sorted(expected)}\n{said}")


if __name__ == "__main__":
    main()
