#!/usr/bin/env python3
"""Builds shaders as a user's CMake or Meson project does, in folders with spaces in their names."""

import json
import os
import shutil
import struct
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import ROOT, Case  # noqa: E402

FILES = {
    "our includes/outer.h": '#include "inner part.h"\n#include "vkeel/shaders/rotation.h"\n',
    "our includes/inner part.h": "#define MARK 1111\n",
    "a.comp": '#version 450\n#include "outer.h"\nlayout(binding = 0) buffer B { uint w[]; };\n'
              "void main() { w[0] = MARK; w[1] = GIVEN; }\n",
    "b.comp.hlsl": '#include "outer.h"\nRWStructuredBuffer<uint> w;\n'
                   "[numthreads(1, 1, 1)] void Work() { w[0] = MARK; w[1] = GIVEN; }\n",
    "main.cpp": '#include <cstdio>\n#include "a.comp.hpp"\n#include "b.comp.hlsl.hpp"\nint main() {\n'
                '  for (auto word : game::a_comp) std::printf("%u ", word);\n  std::puts("");\n'
                '  for (auto word : game::b_comp_hlsl) std::printf("%u ", word);\n}\n',
}
# It records its arguments, and has glslc do the work.
DXC = """#!/usr/bin/env python3
import json, subprocess, sys
given = sys.argv[1:]
json.dump(given, open(sys.argv[0] + ".json", "w"))
sys.exit(subprocess.call(["glslc", "-x", "hlsl", "-fshader-stage=comp", "-fentry-point=Work", "--target-env=vulkan1.1",
                          *(each for each in given if each[:2] in ("-D", "-I")), "-o", given[-2], given[-1]]))
"""


class Project:
    """What holds under every build system."""

    def setUp(self):
        super().setUp()
        self.folder = self.folder / "our game"
        for name, text in FILES.items():
            self.write(name, text)

    def write(self, name, text, mode=0o644):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(mode)
        return path

    def words(self):
        self.build()
        lines = self.run_program(self.folder / "out dir/game").stdout.splitlines()
        return [[int(word) for word in line.split()] for line in lines]

    def test_options_reach_both_languages_a_changed_include_rebuilds_and_an_error_names_its_line(self):
        self.configure()
        glsl, hlsl = self.words()
        for words in glsl, hlsl:
            self.assertEqual(words[:2], [0x07230203, 0x00010300])
            self.assertLessEqual({1111, 2222}, set(words))
        self.assertIn(b"Work\0", struct.pack(f"{len(hlsl)}I", *hlsl))
        self.assertNotIn(b"GL_GOOGLE_include_directive", struct.pack(f"{len(glsl)}I", *glsl), "it was not optimised")
        self.assertNotIn("a.comp", self.build().stdout)

        time.sleep(0.05)
        self.write("our includes/inner part.h", "#define MARK 3333\n")
        self.assertTrue(all(3333 in words for words in self.words()))

        self.write("our includes/inner part.h", "#define MARK 3333\n\nnonsense here;\n")
        failed = self.build(status=self.failure)
        self.assertIn("inner part.h:3: error", failed.stdout + failed.stderr)

    def test_dxc_is_used_where_there_is_one_with_the_options_that_it_documents(self):
        dxc = self.write("tools/dxc", DXC, 0o755)
        self.addCleanup(os.environ.__setitem__, "PATH", os.environ["PATH"])
        os.environ["PATH"] = f"{dxc.parent}:{os.environ['PATH']}"
        self.configure(hlsl_compiler="any")
        self.assertIn(1111, self.words()[1])
        given = json.loads(dxc.with_suffix(".json").read_text())
        self.assertEqual(given[:8], ["-spirv", "-T", "cs_6_0", "-E", "Work", "-fspv-target-env=vulkan1.1", "-O3",
                                     "-DGIVEN=2222"])
        self.assertEqual(given[-3], "-Fo")


class CMake(Project, Case):
    generator, failure, make = "Ninja", 1, "ninja"

    def get_vkeel(self):
        return f'add_subdirectory("{ROOT}" vkeel)'

    def configure(self, *options, hlsl_compiler="glslc"):
        self.write("CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.21)
            project(game CXX)
            {self.get_vkeel()}
            add_executable(game main.cpp)
            target_link_libraries(game PRIVATE vkeel::vkeel)
            vkeel_add_shaders(game SOURCES a.comp b.comp.hlsl VULKAN 1.1 DEFINES GIVEN=2222 ENTRY_POINT Work
                              INCLUDE_DIRECTORIES "our includes" OPTIMIZE performance NAMESPACE game
                              HLSL_COMPILER {hlsl_compiler})""")
        self.run_program("cmake", "-G", self.generator, "-B", "out dir", *options)

    def build(self, status=0):
        return self.run_program("cmake", "--build", "out dir", status=status)

    def test_a_cross_build_takes_the_ndks_glslc_and_also_writes_spv_files(self):
        ndk = self.folder / "the ndk"
        self.write("the ndk/shader-tools/linux-x86_64/glslc",
                   f'#!/bin/sh\ntouch "$0.used"\nexec {shutil.which("glslc")} "$@"\n', 0o755)
        self.configure("-DCMAKE_SYSTEM_NAME=Linux", f"-DANDROID_NDK={ndk}", f"-DCMAKE_FIND_ROOT_PATH={ndk}/sysroot",
                       "-DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=ONLY", f"-DCMAKE_MAKE_PROGRAM={shutil.which(self.make)}",
                       f"-DCMAKE_CXX_COMPILER={shutil.which('c++')}")
        glsl, _ = self.words()
        self.assertTrue((ndk / "shader-tools/linux-x86_64/glslc.used").exists())
        self.assertEqual((self.folder / "out dir/game.shaders/a.comp.spv").read_bytes(),
                         struct.pack(f"<{len(glsl)}I", *glsl))


class InstalledWithMake(CMake):
    generator, failure, make = "Unix Makefiles", 2, "make"

    def get_vkeel(self):
        self.run_program("cmake", "-S", ROOT, "-B", "vkeel build", "-DVKEEL_HEADERS_ONLY=ON")
        self.run_program("cmake", "--install", "vkeel build", "--prefix", self.folder / "the prefix")
        return 'find_package(vkeel REQUIRED PATHS "${CMAKE_SOURCE_DIR}/the prefix" NO_CMAKE_FIND_ROOT_PATH)'


class Meson(Project, Case):
    failure = 1

    def configure(self, hlsl_compiler="glslc"):
        (self.folder / "subprojects").mkdir()
        (self.folder / "subprojects/vkeel").symlink_to(ROOT)
        self.write("meson.build", f"""project('game', 'cpp', default_options: ['cpp_std=c++20'])
            words = subproject('vkeel').get_variable('shaders').process('a.comp', 'b.comp.hlsl', extra_args: [
              '--vulkan=1.1', '-DGIVEN=2222', '--entry-point=Work', '--optimize=performance', '--namespace=game',
              '-I' + meson.current_source_dir() / 'our includes', '--hlsl-compiler={hlsl_compiler}'])
            executable('game', 'main.cpp', words)""")
        self.run_program("meson", "setup", "out dir")

    def build(self, status=0):
        return self.run_program("ninja", "-C", "out dir", status=status)


if __name__ == "__main__":
    unittest.main()
