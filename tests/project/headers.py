#!/usr/bin/env python3
"""Compiles the headers as other people's programs will. Usage: headers.py COMPILER [FLAG...]"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from structure import HEADERS, LIBRARY, chains

COMPILER = [*sys.argv[1:], "-std=c++20", f"-I{LIBRARY.parent}", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion",
            "-Wshadow", "-Wold-style-cast", "-Werror"]
SYMBOL = "vkeel_needs_NDEBUG_alike_in_all_source_files"
# The others hold nothing but vkeel::detail.
PUBLIC = [name for name in HEADERS if name == "vkeel.hpp" or
          (name.endswith(".hpp") and re.search(r"^namespace vkeel(::profiles)? {", (LIBRARY / name).read_text(), re.M))]


class Headers(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)

    def complaints(self, *arguments, source=None, compiler=COMPILER):
        """Empty if the compiler succeeded."""
        done = subprocess.run([*compiler, *arguments, *(["-x", "c++", "-"] if source else [])], cwd=self.folder,
                              input=source, capture_output=True, text=True)
        return done.stderr or "failed" if done.returncode else ""

    def precompiled(self):
        """vulkan.hpp and nothing else, for the headers that include it anyway."""
        if not (self.folder / "hpp.h").exists():
            (self.folder / "hpp.h").write_text("#include <vulkan/vulkan.hpp>\n")
            self.assertEqual(self.complaints("-x", "c++-header", "hpp.h", "-o", "hpp.h.gch"), "")
        return ["-include", "hpp.h"]

    def test_each_public_header_compiles_alone_and_twice(self):
        precompiled = self.precompiled()

        def compile_alone(name):
            first = precompiled if "<vulkan/vulkan.hpp>" in chains(name) else []
            return self.complaints("-fsyntax-only", *first, source=f"#include <vkeel/{name}>\n" * 2)

        self.assertGreater(len(PUBLIC), 60)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.assertEqual("".join(pool.map(compile_alone, PUBLIC)), "")

    def test_all_of_them_link_from_two_source_files(self):
        everything = "".join(f"#include <vkeel/{name}>\n" for name in PUBLIC)
        self.assertEqual(self.complaints("-c", "-o", "all.o", *self.precompiled(), source=everything), "")
        self.assertEqual(self.complaints("all.o", "all.o", source="int main() {}"), "")

    def test_no_macro_leaks(self):
        library = "".join((LIBRARY / name).read_text() for name in HEADERS if name.endswith(".hpp"))
        defined, undefined = (set(re.findall(rf"^#{word} (\w+)", library, re.M)) for word in ("define", "undef"))
        self.assertEqual(defined - undefined, {"VULKAN_HPP_NO_EXCEPTIONS", "VULKAN_HPP_NO_SPACESHIP_OPERATOR"})

    def test_source_files_that_disagree_on_ndebug_do_not_link(self):
        self.assertIn("core/link_check.hpp", chains("core/hpp.hpp"))
        source = "#include <vkeel/core/link_check.hpp>\n"
        clang = ["clang++-19", "-fuse-ld=lld-19"]
        mingw = ["x86_64-w64-mingw32-g++-posix"]
        for compiler, lto in ((["g++"], []), (["g++", "-O2"], ["-flto"]), ([*clang, "-Wl,--gc-sections"], []),
                              ([*clang, "-O2"], ["-flto"]), (clang, ["-flto=thin"]), (mingw, [])):
            with self.subTest(compiler + lto):
                tool = [*compiler, f"-I{LIBRARY.parent}"]
                for name, flags in ("debug.o", lto), ("plain.o", []), ("release.o", [*lto, "-DNDEBUG"]):
                    self.assertEqual(self.complaints("-c", "-o", name, *flags, source=source, compiler=tool), "")
                main = {"source": source + "int main() {}", "compiler": tool + lto}
                for alike in ["debug.o", "plain.o"], ["plain.o", "debug.o"], ["release.o", "-DNDEBUG"]:
                    self.assertEqual(self.complaints(*alike, **main), "")
                self.assertIn(SYMBOL, self.complaints("release.o", **main))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
