#!/usr/bin/env python3
"""Checks the rules on how the source is laid out."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "include" / "vkeel"

# A folder includes only folders in later rows. "" is vkeel.hpp, and shaders/ holds GLSL and HLSL.
LAYERS = [
    {"extras"}, {""}, {"boot", "present"}, {"sync"}, {"shader"}, {"debug"}, {"support"}, {"display"}, {"platform"},
    {"core", "shaders"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
PURE = {"support", "display"}
HEADER_ONLY = re.compile(r"^#if(?:ndef | !defined\()VKEEL_SEPARATE_COMPILATION.*?^#endif", re.M | re.S)


def folder(header):
    return header.split("/")[0] if "/" in header else ""


def includes(text, path):
    """Yields vkeel's files by their path in LIBRARY, and other headers as <name>."""
    for quoted, angled in re.findall(r'^\s*#\s*include\s*(?:"(.+?)"|<(\S+?)>)', text, re.MULTILINE):
        if quoted and (path.parent / quoted).exists():
            yield (path.parent / quoted).resolve().relative_to(LIBRARY).as_posix()
        else:
            name = quoted or angled
            yield name.removeprefix("vkeel/") if name.startswith("vkeel/") else f"<{name}>"


TEXTS = {path.relative_to(LIBRARY).as_posix(): path.read_text("utf-8") for path in sorted(LIBRARY.rglob("*.*"))}
PUBLIC = [name for name in TEXTS if name.endswith(".hpp") and "/detail/" not in name]
# What each file includes when vkeel is header-only, and when it is compiled apart.
HEADERS = {name: list(includes(text, LIBRARY / name)) for name, text in TEXTS.items()}
DECLARATIONS = {name: list(includes(HEADER_ONLY.sub("", text), LIBRARY / name)) for name, text in TEXTS.items()}


def chains(header, graph=HEADERS):
    """For all that a header includes, directly or not, one chain of includes that leads there."""
    found = {header: header}
    pending = [header]
    while pending:
        current = pending.pop(0)
        for name in graph.get(current, []):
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

    def test_a_public_header_holds_no_detail_but_declarations(self):
        blocks = [(name, block) for name in PUBLIC if not name.startswith("support/profiles/")
                  for block in re.findall(r"^namespace (?:vkeel::)?detail {(.*?)^}", TEXTS[name], re.M | re.S)]
        self.assertTrue(blocks)
        self.assertEqual([name for name, block in blocks if "{" in block], [])

    def test_the_implementation_has_every_body_and_declarations_reach_none(self):
        bodies = {name for name, text in TEXTS.items() if re.search(r"VKEEL_INLINE \S+.*\(", text)}
        self.assertGreater(len(bodies), 30)
        self.assertEqual(bodies - chains("implementation.hpp", DECLARATIONS).keys(), set())
        for header in set(PUBLIC) - {"implementation.hpp"}:
            self.assertEqual([way for name, way in chains(header, DECLARATIONS).items() if name in bodies], [])

    def test_declarations_bring_no_header_of_the_operating_system(self):
        theirs = r"<(vulkan/.*|GLFW/glfw3.h|(SDL3/)?SDL_\w+.h|imgui.h|vk_mem_alloc.h|nlohmann/json.hpp|\w+)>"
        for header in set(PUBLIC) - {"implementation.hpp"}:
            self.assertEqual([way for name, way in chains(header, DECLARATIONS).items()
                              if name not in TEXTS and not re.fullmatch(theirs, name)], [])

    def test_each_public_header_checks_the_standard_before_any_code(self):
        def is_checked(name):
            opening = re.match(r"(?:(?:#.*\\\n.*|#.*|//.*)?\n)*", TEXTS[name])[0]
            ours = [each for each in includes(opening, LIBRARY / name) if each in TEXTS]
            return name == "core/detail/needs_cpp20.hpp" or bool(ours) and is_checked(ours[0])

        self.assertEqual([name for name in PUBLIC if not is_checked(name)], [], "include needs_cpp20.hpp first")

    def test_only_the_quirks_and_the_verdict_ask_which_android_it_is(self):
        asking = [name for name, text in TEXTS.items()
                  if folder(name) in ("present", "sync", "shader", "debug", "display")
                  and re.search("android_api_level|vendorID *[!=]=", text)]
        self.assertEqual(asking, [])

    def test_each_quirk_has_its_own_name_and_a_row_in_the_manual(self):
        record = TEXTS["core/quirks.hpp"]
        names = re.findall(r"^  (\w+),$", record.partition("enum class Quirk ")[2].partition("};")[0], re.M)
        self.assertTrue(names)
        self.assertEqual(re.findall(r'{Quirk::(\w+),\s+"\1"', record), names)
        self.assertEqual(re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/quirks.md").read_text("utf-8"), re.M), names)

    def test_each_reason_has_a_row_in_the_manual(self):
        before = r"Severity::\w+,|LogSource::vkeel,|\bnote\([\w.]+,|refusal\(\s*ErrorCode::\w+,"
        ids = set(re.findall(rf'(?:{before})\s*{{?"([a-z_]+)"[,}}]', "".join(TEXTS.values())))
        self.assertGreater(len(ids), 20)
        manual = (ROOT / "docs/reasons.md").read_text("utf-8")
        self.assertEqual(set(re.findall(r"^\| `([a-z_]+)` \|", manual, re.M)), ids)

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

    def test_the_manuals_fetch_content_pins_a_released_commit(self):
        commit = re.search(r"GIT_TAG (\w+)", (ROOT / "docs/integration.md").read_text("utf-8"))[1]
        self.assertRegex(commit, "^[0-9a-f]{40}$")
        self.assertTrue(list(ROOT.glob(f"tests/released/*/manual-{commit[:7]}.tar.xz")))

    def test_the_minimal_example_is_one_file_of_at_most_40_lines(self):
        sources = list((ROOT / "examples" / "minimal").rglob("*.[ch]pp"))
        self.assertEqual(len(sources), 1, sources)
        text = sources[0].read_text("utf-8")
        self.assertLessEqual(len(text.splitlines()), 40)
        self.assertNotIn('#include "', text, "it may have no helper of its own")
        self.assertNotIn("clang-format off", text)
        self.assertIn(text.partition("\n")[2], (ROOT / "README.md").read_text("utf-8"))

    def test_the_c_header_has_each_error_code_and_its_page_has_each_function(self):
        enum = TEXTS["core/result.hpp"].partition("enum class ErrorCode")[2].partition("};")[0]
        codes = [(name.upper(), str(place)) for place, name in enumerate(re.findall(r"^  (\w+),", enum, re.M), 1)]
        self.assertEqual(re.findall(r"VKEEL_ERROR_(\w+) = -(\d+)", TEXTS["vkeel.h"]), codes)
        functions = set(re.findall(r"^\w\S* (vkeel_\w+)\(", TEXTS["vkeel.h"], re.M))
        self.assertIn(len(functions), range(25, 36))
        self.assertEqual(functions - set(re.findall(r"\w+", (ROOT / "docs/c-api.md").read_text("utf-8"))), set())

    def test_each_error_code_has_a_row_among_the_symptoms(self):
        enum = TEXTS["core/result.hpp"].partition("enum class ErrorCode")[2].partition("};")[0]
        codes = re.findall(r"^  (\w+),", enum, re.M)
        self.assertTrue(codes)
        self.assertEqual(re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/symptoms.md").read_text("utf-8"), re.M), codes)


if __name__ == "__main__":
    unittest.main(verbosity=2)
