#!/usr/bin/env python3
"""Checks that clang warns of a list that holds a temporary, and refuses a wrong Use. Usage: lifetimes.py [FLAG...]"""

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
using vkeel::Use;
using Access = vk::AccessFlagBits2;
using Layout = vk::ImageLayout;
using Stage = vk::PipelineStageFlagBits2;
namespace use = vkeel::use;
constexpr Use a{Stage::eFragmentShader, Access::eColorAttachmentWrite};  // no_stage_of_this_use
constexpr Use b{.access = Access::eTransferRead};  // no_stage_of_this_use
constexpr Use c{Stage::eAllCommands, Access::eHostRead};  // no_stage_of_this_use
constexpr Use d{Stage::eComputeShader, Access::eShaderWrite, Layout::eReadOnlyOptimal};  // the_layout_of_this_use
constexpr Use e{Stage::eCopy, Access::eTransferRead, Layout::eTransferDstOptimal};  // the_layout_of_this_use
Use f() { return use::fragment_sampled | use::compute_read; }  // one_use_cannot_have_two_layouts
constexpr Use g{Stage::eAllGraphics, Access::eIndexRead | Access::eDepthStencilAttachmentRead};
constexpr Use h{Stage::ePreRasterizationShaders, Access::eShaderSampledRead, Layout::eReadOnlyOptimal};
constexpr Use i = use::depth_attachment.discarded() | use::indirect;
"""


def main():
    clang = shutil.which("clang++-19") or shutil.which("clang++")
    if clang is None:
        print("skipped: there is no clang")
        sys.exit(77)
    command = [clang, *sys.argv[1:], "-std=c++20", "-fsyntax-only", "-DVKEEL_SEPARATE_COMPILATION",
               f"-I{ROOT / 'include'}", "-x", "c++", "-"]
    said = subprocess.run(command, input=SOURCE, text=True, capture_output=True, check=False).stderr
    warned = {int(line) for line in re.findall(r"<stdin>:(\d+):\d+: warning: .*-Wdangling", said)}
    expected = {number for number, line in enumerate(SOURCE.splitlines(), 1) if line.endswith("// dangles")}
    if warned != expected:
        sys.exit(f"warnings on lines {sorted(warned)}, but expected on {sorted(expected)}\n{said}")
    errors = re.split(r"<stdin>:(\d+):\d+: error: ", said)
    causes = {int(line): text for line, text in zip(errors[1::2], errors[2::2])}
    wrong = {number: line.rpartition("// ")[2] for number, line in enumerate(SOURCE.splitlines(), 1) if "_use" in line}
    if causes.keys() != wrong.keys() or any(cause not in causes[line] for line, cause in wrong.items()):
        sys.exit(f"errors on lines {sorted(causes)}, but expected {wrong}\n{said}")


if __name__ == "__main__":
    main()
