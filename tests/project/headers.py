#!/usr/bin/env python3
"""Compiles the headers as users will. Usage: headers.py NEW_HEADERS LIBCXX_17 COMPILER [FLAG...]"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from structure import LIBRARY, PUBLIC, ROOT, TEXTS, chains

NEW_HEADERS, LIBCXX_17 = sys.argv[1:3]
COMPILER = [*sys.argv[3:], "-std=c++20", f"-I{LIBRARY.parent}", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion",
            "-Wshadow", "-Wold-style-cast", "-Werror"]
COMPILED = "-DVKEEL_SEPARATE_COMPILATION"
SYMBOL = "vkeel_needs_NDEBUG_alike_in_all_source_files"
LAYOUT_SYMBOL = "vkeel_compiled_needs_the_same_Vulkan_headers_and_macros_in_all_source_files"
CLANG = ["clang++-19", "-fuse-ld=lld-19"]
MINGW = "x86_64-w64-mingw32-g++-posix"
DECLARING = [name for name in PUBLIC if name != "implementation.hpp"]
EVERYTHING = "".join(f"#include <vkeel/{name}>\n" for name in DECLARING)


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
        for mode in [], [COMPILED]:
            self.assertEqual(self.complaints("-c", "-o", "all.o", *self.precompiled(), *mode, source=EVERYTHING), "")
            self.assertEqual(self.complaints("all.o", "all.o", source="int main() {}"), "")

    def test_below_cpp20_each_gives_one_error_which_names_the_c_header(self):
        subprocess.run([ROOT / "tools/amalgamate.py", self.folder / "single.hpp"], check=True)
        names = [*(f"vkeel/{name}" for name in PUBLIC), "vkeel-phone/phone.hpp", "single.hpp"]
        cases = [("g++", name, "-std=c++17") for name in names] + [("g++", "vkeel/vkeel.hpp", "-std=c++11")]
        # Clang reads on in silence after the error, which takes seconds for each header.
        cases += [(CLANG[0], name, "-std=c++17") for name in ("vkeel/display/rotation.hpp", "single.hpp")]
        for compiler, name, standard in cases:
            said = self.complaints("-fsyntax-only", "-I.", f"-I{ROOT}/tools/phone/include", standard,
                                   source=f"#include <{name}>\n", compiler=[compiler, *COMPILER[1:]])
            errors = re.findall(r" error: (.*)", said)
            self.assertEqual(len(errors), 1, (compiler, name, errors[:3]))
            self.assertRegex(errors[0], r"needs C\+\+20.*vkeel/vkeel\.h\b")

    def test_msvcs_standard_is_read_from_msvc_lang(self):
        def check(standard):
            return self.complaints("-fsyntax-only", "-std=c++98", f"-D_MSVC_LANG={standard}",
                                   source="#include <vkeel/core/detail/needs_cpp20.hpp>\n")

        self.assertEqual(check("202002L"), "")
        self.assertIn("needs C++20", check("201703L"))

    def test_all_of_them_compile_after_windows_h_and_its_min_and_max(self):
        # With all of /usr/include, MinGW would find this machine's C library.
        (self.folder / "theirs").mkdir()
        for name in "vulkan", "vk_video", "GLFW", "nlohmann":
            (self.folder / "theirs" / name).symlink_to(f"/usr/include/{name}")
        # MinGW's standard library turns the two macros off, and cannot stand them. MSVC's can.
        first = ("#include <bits/stdc++.h>\n#include <windows.h>\n#define GLFW_INCLUDE_NONE\n"
                 "#define min(a, b) (((a) < (b)) ? (a) : (b))\n#define max(a, b) (((a) > (b)) ? (a) : (b))\n")
        # Debian's SDL2 is configured for Linux, so this takes the stand-in for SDL3.
        stand_ins = f"{ROOT}/tests/neighbours/stand-ins"
        mingw = [MINGW, *(flag.replace("/usr/include/SDL2", stand_ins) for flag in COMPILER[1:])]
        self.assertEqual(self.complaints("-fsyntax-only", "-isystem", "theirs", "-DVK_USE_PLATFORM_WIN32_KHR",
                                         source=first + EVERYTHING, compiler=mingw), "")
        with_sdl2 = f'#include "{ROOT}/tests/consumers/platform_first.hpp"\n#include <vkeel/extras/sdl.hpp>\n'
        self.assertEqual(self.complaints("-fsyntax-only", source=with_sdl2), "")

    def test_all_of_them_compile_with_the_libcxx_of_the_oldest_ndk(self):
        # The program is there to instantiate the templates.
        source = f'{EVERYTHING}#include "{ROOT}/tests/consumers/main.cpp"\n'
        source += "static_assert(_LIBCPP_VERSION / 10000 == 17);"
        self.assertEqual(self.complaints("-fsyntax-only", "-nostdinc++", "-isystem", f"{LIBCXX_17}/include/c++/v1",
                                         source=source), "")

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
        for compiler, lto in ((["g++"], []), (["g++", "-O2"], ["-flto"]), ([*CLANG, "-Wl,--gc-sections"], []),
                              ([*CLANG, "-O2"], ["-flto"]), (CLANG, ["-flto=thin"]), ([MINGW], [])):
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
