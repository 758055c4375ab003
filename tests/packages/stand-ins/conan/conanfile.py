"""Stands in for Conan Center's vulkan-headers, which needs the network."""

import os

from conan import ConanFile
from conan.tools.files import copy


class VulkanHeaders(ConanFile):
    name = "vulkan-headers"
    version = "1.4.341.0"
    package_type = "header-library"

    def package(self):
        for name in "vulkan", "vk_video":
            copy(self, "*", f"{os.environ['NEW_HEADERS']}/{name}", f"{self.package_folder}/include/{name}")
