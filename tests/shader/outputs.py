#!/usr/bin/env python3
"""Tests what vkeel-shader and vkeel_add_shaders write, and what they must leave alone."""

import os
import struct
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import ROOT, Case  # noqa: E402

SHADER = ROOT / "tools/shader/vkeel-shader"
FILES = {
    "a.comp": '#version 450\n#include "a.comp.hpp"\nvoid main() {}\n',
    "a.comp.hpp": "#define SHARED 1\n",
    "b.comp.hlsl": "[numthreads(1, 1, 1)] void main() {}\n",
    # Like DXC, it knows no target above Vulkan 1.3.
    "dxc": '#!/bin/sh\ncase "$*" in *-fspv-target-env=vulkan1.[0-3]*) ;; *) exit 1 ;; esac\nshift $(($# - 2))\n'
           'exec glslc -x hlsl -fshader-stage=comp --target-env=vulkan1.3 -o "$1" "$2"\n',
}
SPIRV_1_6 = struct.pack("<2I", 0x07230203, 0x00010600)


class Shaders(Case):
    def setUp(self):
        super().setUp()
        for name, text in FILES.items():
            (self.folder / name).write_text(text)
        (self.folder / "dxc").chmod(0o755)

    def assert_inputs_are_whole(self):
        self.assertEqual({name: (self.folder / name).read_text("latin-1") for name in FILES}, FILES)


class Script(Shaders):
    def test_vulkan_1_4_gets_spirv_1_6_from_either_compiler(self):
        for source in "a.comp", "b.comp.hlsl":
            self.run_program("env", "VKEEL_DXC=./dxc", SHADER, source, "--vulkan=1.4", "-o", "a.spv")
            self.assertEqual((self.folder / "a.spv").read_bytes()[:8], SPIRV_1_6)

    def test_no_output_replaces_the_source_or_an_include(self):
        (self.folder / "soft").symlink_to("a.comp")
        os.link(self.folder / "a.comp.hpp", self.folder / "hard")
        for name in "a.comp", "./a.comp.hpp", "soft", "hard":
            for options in ["-o", name], ["-o", "a.spv", "--depfile", name]:
                self.assertIn("would replace", self.run_program(SHADER, "a.comp", *options, status=1).stderr)
                self.assert_inputs_are_whole()

    def test_the_output_and_the_depfile_are_never_one_file(self):
        (self.folder / "link").symlink_to("a.spv")
        self.run_program(SHADER, "a.comp", "-o", "a.spv", "--depfile", "link", status=1)
        self.assertFalse((self.folder / "a.spv").exists())
        self.run_program(SHADER, "a.comp", "-o", "/dev/null", "--depfile", "/dev/null")

    def test_saving_keeps_the_mode(self):
        for name in "a.spv", "a.d":
            (self.folder / name).touch(0o600)
        self.run_program(SHADER, "a.comp", "-o", "a.spv", "--depfile", "a.d")
        self.assertEqual({(self.folder / name).stat().st_mode & 0o777 for name in ("a.spv", "a.d")}, {0o600})


class CMake(Shaders):
    def configure(self, *calls, status=0):
        (self.folder / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.21)
            project(game NONE)
            add_library(vkeel::vkeel INTERFACE IMPORTED)
            target_include_directories(vkeel::vkeel INTERFACE "{ROOT}/include")
            include("{ROOT}/cmake/vkeel-shaders.cmake")
            add_custom_target(game ALL)\n""" + "".join(f"vkeel_add_shaders(game SOURCES {call})\n" for call in calls))
        return self.run_program("cmake", "-G", "Ninja", "-B", "out", f"-DVKEEL_DXC={self.folder}/dxc", status=status)

    def test_vulkan_1_4_gets_spirv_1_6_from_either_compiler(self):
        self.configure("a.comp b.comp.hlsl VULKAN 1.4")
        self.run_program("ninja", "-C", "out")
        self.assertEqual([path.read_bytes()[:8] for path in self.folder.glob("out/*/*.spv")], [SPIRV_1_6] * 2)

    def test_no_output_replaces_an_include_even_if_the_shader_does_not_compile(self):
        self.configure("a.comp OUTPUT_DIRECTORY ..")
        self.assertIn("would replace", " ".join(self.run_program("ninja", "-C", "out", status=1).stdout.split()))
        self.configure("a.comp OUTPUT_DIRECTORY .. GLSLC_OPTIONS --unheard-of")
        self.run_program("ninja", "-C", "out", status=1)
        self.assert_inputs_are_whole()

    def test_no_output_replaces_the_source_through_a_link(self):
        self.configure("a.comp OUTPUT_DIRECTORY .")
        os.link(self.folder / "a.comp", self.folder / "out/a.comp.d")
        self.run_program("ninja", "-C", "out", status=1)
        self.assert_inputs_are_whole()

    def test_two_shaders_are_never_one_file(self):
        (self.folder / "here").symlink_to(".")
        done = self.configure("a.comp OUTPUT_DIRECTORY .", "a.comp OUTPUT_DIRECTORY ../here/out", status=1)
        self.assertIn("Two shaders", done.stderr)


if __name__ == "__main__":
    unittest.main()
