#!/usr/bin/env python3
"""Checks the rules on how the source is laid out."""

import os
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "include" / "vkeel"
VULKAN = Path(os.environ.get("VKEEL_VULKAN_INCLUDE_DIR") or "/usr/include")

# A folder includes only folders in later rows. "" is vkeel.hpp, and shaders/ holds GLSL and HLSL.
LAYERS = [
    {"extras"}, {""}, {"boot", "present"}, {"sync"}, {"shader"}, {"debug"}, {"support"}, {"display"}, {"platform"},
    {"core", "shaders"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
PURE = {"support", "display"}


def folder(header):
    return header.split("/")[0] if "/" in header else ""


def includes(path):
    """Yields vkeel's headers by their path in LIBRARY, and other headers as <name>."""
    for quoted, angled in re.findall(r'^\s*#\s*include\s*(?:"(.+?)"|<(.+?)>)', path.read_text("utf-8"), re.MULTILINE):
        if quoted and (path.parent / quoted).exists():
            yield (path.parent / quoted).resolve().relative_to(LIBRARY).as_posix()
        else:
            name = quoted or angled
            yield name.removeprefix("vkeel/") if name.startswith("vkeel/") else f"<{name}>"


HEADERS = {path.relative_to(LIBRARY).as_posix(): list(includes(path)) for path in sorted(LIBRARY.rglob("*.h*"))}


def chains(header):
    """For all that a header includes, directly or not, one chain of includes that leads there."""
    found = {header: header}
    pending = [header]
    while pending:
        current = pending.pop(0)
        for name in HEADERS.get(current, []):
            if name not in found:
                found[name] = f"{found[current]} -> {name}"
                pending.append(name)
    return found


class Structure(unittest.TestCase):
    maxDiff = None

    def test_a_folder_includes_only_folders_below_it(self):
        self.assertIn("vkeel.hpp", HEADERS)
        self.assertEqual({folder(header) for header in HEADERS} - DEPTH.keys(), set(), "add new folders to LAYERS")
        upward = [
            f"{header} -> {name}"
            for header, names in HEADERS.items()
            for name in names
            if name in HEADERS and folder(name) != folder(header) and DEPTH[folder(name)] <= DEPTH[folder(header)]
        ]
        self.assertEqual(upward, [])

    def test_pure_folders_reach_neither_the_platform_nor_vulkan_hpp(self):
        pure = [header for header in HEADERS if folder(header) in PURE]
        self.assertTrue(pure)
        impure = [
            chain
            for header in pure
            for name, chain in chains(header).items()
            if folder(name) == "platform" or re.fullmatch(r"<vulkan/.*\.hpp>", name)
        ]
        self.assertEqual(impure, [])

    def test_only_the_quirks_and_the_verdict_ask_which_android_it_is(self):
        asking = [header for header in HEADERS if folder(header) in ("present", "sync", "shader", "debug", "display")
                  and re.search("android_before|android_api_level|vendorID *[!=]=", (LIBRARY / header).read_text("utf-8"))]
        self.assertEqual(asking, [])

    def test_each_quirk_has_its_own_name_and_a_row_in_the_manual(self):
        record = (LIBRARY / "core/quirks.hpp").read_text("utf-8")
        names = re.findall(r"^  (\w+),$", record.partition("enum class Quirk ")[2].partition("};")[0], re.M)
        self.assertTrue(names)
        self.assertEqual(re.findall(r'{Quirk::(\w+),\s+"\1"', record), names)
        self.assertEqual(re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/quirks.md").read_text("utf-8"), re.M), names)

    def test_every_instance_function_passes_the_filter_that_loads_them(self):
        listed = re.search(r"instance_words\[] =([^;]*)", (LIBRARY / "boot/loader.hpp").read_text("utf-8"))[1]
        words = re.findall(r'"(\w+)"', listed)
        headers = "".join(path.read_text("utf-8") for path in VULKAN.glob("vulkan/vulkan_*.h"))
        names = re.findall(r"PFN_(vk\w+)\)\(\s*Vk(?:Instance|PhysicalDevice) ", headers)
        self.assertGreater(len(names), 80)
        self.assertEqual([name for name in names if not any(word in name for word in words)], [])

    def test_every_link_in_the_manual_leads_somewhere(self):
        broken = []
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            for path, anchor in re.findall(r"]\((?!https:)([^)#\s]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
                target = page.parent / path if path else page
                titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M) if anchor and target.exists() else []
                anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
                if not target.exists() or anchor and anchor not in anchors:
                    broken.append(f"{page.name}: {path}#{anchor}")
        self.assertEqual(broken, [])

    def test_the_minimal_example_is_one_file_of_at_most_40_lines(self):
        sources = list((ROOT / "examples" / "minimal").rglob("*.[ch]pp"))
        self.assertEqual(len(sources), 1, sources)
        text = sources[0].read_text("utf-8")
        self.assertLessEqual(len(text.splitlines()), 40)
        self.assertNotIn('#include "', text, "it may have no helper of its own")
        self.assertNotIn("clang-format off", text)


if __name__ == "__main__":
    unittest.main(verbosity=2)
