#!/usr/bin/env python3
"""Compiles the headers as other people's programs will. Usage: headers.py NEW_HEADERS COMPILER [FLAG...]"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from structure import LIBRARY, PUBLIC, TEXTS, chains

NEW_HEADERS = sys.argv[1]
COMPILER = [*sys.argv[2:], "-std=c++20", f"-I{LIBRARY.parent}", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion",
            "-Wshadow", "-Wold-style-cast", "-Werror"]
COMPILED = "-DVKEEL_SEPARATE_COMPILATION"
SYMBOL = "vkeel_needs_NDEBUG_alike_in_all_source_files"
LAYOUT_SYMBOL = "vkeel_compiled_needs_the_same_Vulkan_headers_and_macros_in_all_source_files"
CLANG = ["clang++-19", "-fuse-ld=lld-19"]
DECLARING = [name for name in PUBLIC if name != "implementation.hpp"]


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

    def test_each_public_header_compiles_alone_and_twice_in_both_modes(self):
        precompiled = self.precompiled()

        def compile_alone(name, *mode):
            first = precompiled if "<vulkan/vulkan.hpp>" in chains(name) else []
            return self.complaints("-fsyntax-only", *first, *mode, source=f"#include <vkeel/{name}>\n" * 2)

        self.assertGreater(len(DECLARING), 60)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.assertEqual("".join(pool.map(compile_alone, DECLARING)), "")
            self.assertEqual("".join(pool.map(compile_alone, PUBLIC, [COMPILED] * len(PUBLIC))), "")

    def test_all_of_them_link_from_two_source_files(self):
        everything = "".join(f"#include <vkeel/{name}>\n" for name in DECLARING)
        for mode in [], [COMPILED]:
            self.assertEqual(self.complaints("-c", "-o", "all.o", *self.precompiled(), *mode, source=everything), "")
            self.assertEqual(self.complaints("all.o", "all.o", source="int main() {}"), "")

    def test_no_macro_leaks(self):
        everything = "".join(f"#include <vkeel/{name}>\n" for name in PUBLIC)
        library = "".join(text for name, text in TEXTS.items() if name.endswith("pp"))
        ours = set(re.findall(r"^#define (\w+)", library, re.M))
        for mode, source in ([], everything.replace("implementation", "vkeel")), ([COMPILED], everything):
            macros = subprocess.run([*COMPILER, *mode, "-E", "-dM", "-x", "c++", "-"], input=source, text=True,
                                    capture_output=True, check=True).stdout
            self.assertEqual(ours & set(re.findall(r"^#define (\w+)", macros, re.M)), set())

    def test_an_implementation_with_another_dispatcher_does_not_link(self):
        source = "#include <vkeel/core/hpp.hpp>\n"
        flags = COMPILED, "-c", "-o"
        self.assertEqual(self.complaints(*flags, "plain.o", *self.precompiled(), source=source), "")
        self.assertEqual(self.complaints(*flags, "renamed.o", "-DVULKAN_HPP_NAMESPACE=gfx", source=source), "")
        self.assertEqual(self.complaints(*flags, "newer.o", "-isystem", NEW_HEADERS, source=source), "")
        for linker in CLANG, ["g++"]:
            main = {"source": "int main() {}", "compiler": linker}
            self.assertEqual(self.complaints("plain.o", "plain.o", **main), "")
            for other in "renamed.o", "newer.o":
                self.assertIn(LAYOUT_SYMBOL, self.complaints("plain.o", other, **main))

    def test_source_files_that_disagree_on_ndebug_do_not_link(self):
        self.assertIn("core/detail/link_check.hpp", chains("core/hpp.hpp"))
        source = "#include <vkeel/core/detail/link_check.hpp>\n"
        mingw = ["x86_64-w64-mingw32-g++-posix"]
        for compiler, lto in ((["g++"], []), (["g++", "-O2"], ["-flto"]), ([*CLANG, "-Wl,--gc-sections"], []),
                              ([*CLANG, "-O2"], ["-flto"]), (CLANG, ["-flto=thin"]), (mingw, [])):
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
