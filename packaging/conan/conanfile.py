"""The Conan 2 recipe. `conan create packaging/conan` packages this checkout."""

import re
import shutil
from pathlib import Path

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy

required_conan_version = ">=2.0"


class Vkeel(ConanFile):
    name = "vkeel"
    description = "Vulkan start-up, synchronisation and presentation for Android and the desktop"
    license = "MIT"
    package_type = "header-library"
    settings = "os", "arch", "compiler", "build_type"

    def set_version(self):
        header = Path(self.recipe_folder, "../../include/vkeel/core/version.hpp").read_text("utf-8")
        self.version = ".".join(re.search(r"library_version\{(\d+), (\d+), (\d+)\}", header).groups())

    def export_sources(self):
        root = Path(self.recipe_folder).parents[1]
        for name in "CMakeLists.txt", "LICENSE":
            shutil.copy(root / name, self.export_sources_folder)
        for name in "cmake", "include", "src", "tools":
            copy(self, "*", root / name, Path(self.export_sources_folder, name), excludes="*.pyc")

    def requirements(self):
        self.requires("vulkan-headers/[>=1.3.239 <2]", transitive_headers=True)

    def package_id(self):
        # Nothing is compiled, but the installed targets name the system's libraries.
        for name in "arch", "compiler", "build_type":
            self.info.settings.rm_safe(name)
        self.info.requires.clear()

    def layout(self):
        cmake_layout(self)

    def generate(self):
        CMakeToolchain(self).generate()

    def build(self):
        CMake(self).configure({"VKEEL_HEADERS_ONLY": "ON"})

    def package(self):
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))

    def package_info(self):
        # A config file that Conan generates would lack the targets that are compiled in the user's build.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["share/cmake/vkeel"]
        self.cpp_info.libdirs = []
        self.cpp_info.system_libs = {"Linux": ["dl"], "Android": ["dl", "log"]}.get(str(self.settings.os), [])
