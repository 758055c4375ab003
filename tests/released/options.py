#!/usr/bin/env python3
"""Checks that today's tools and builds take the flags, script steps and options that each released manual documents."""

import itertools
import re
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
import manuals  # noqa: E402
from programs import BIN, PHONE, ROOT, Case  # noqa: E402

# building.md is for those who work on vkeel.
PAGES = [(Path(name).name, text.replace("\\\n", " ")) for archive in manuals.ARCHIVES
         for name, text in manuals.pages(archive).items() if name != "docs/building.md"]
# Whose flag it is, when one stands alone in the text of a page.
OWNERS = {"activities.md": "vkeel-phone", "phone.md": "vkeel-phone", "phone-commands.md": "vkeel-phone",
          "phones.md": "vkeel-info phones", "shaders.md": "vkeel-shader", "vkeel-info.md": "vkeel-info"}
CALL = re.compile(r"\b(vkeel-(?:phone|pace|shader)|vkeel-info(?: [a-z-]+(?<!-)\b)??) (?=[^a-z]|\S+\.)(.*)")
FLAG = re.compile(r"(?<![^\s\[])(--[a-z-]+|-[a-zA-Z]\b)(?: ([a-z]+(?:\|[a-z]+)+))?")
# A value for each word in capitals in the table of steps.
VALUES = {"API_LEVEL": "34", "CALL": "vkQueuePresentKHR", "DEGREES": "90", "EXTENSION": "VK_KHR_present_wait",
          "FILE": "a.png", "REPORT": PHONE, "RESULT": "VK_ERROR_OUT_OF_DATE_KHR", "WxH": "96x80", "HZ": "90",
          "MS...": "4 5"}


def spans(text):
    return [span.replace("\\|", "|") for span in re.findall(r"(?<!`)`([^`\n]+)`", text)]


def table(*heading):
    """The rows of every table whose first columns have these titles. A row is the code in each of its cells."""
    start = re.escape("| " + " | ".join(heading) + " |")
    return [[spans(cell) for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for _, text in PAGES
            for rows in re.findall(rf"^{start}.*\n.*\n((?:\|.*\n)+)", text, re.M) for row in rows.splitlines()]


def calls():
    """Yields a tool with its command, and arguments that a manual gives it."""
    for name, text in PAGES:
        blocks = "".join(re.findall(r"^```(?:sh|text)\n(.*?)^```", text, re.M | re.S))
        for code in spans(text) + blocks.splitlines():
            if call := CALL.search(code):
                yield call[1], call[2].partition(" -- ")[0]
            elif code.startswith("-") and name in OWNERS:
                yield OWNERS[name], code
    for (usage, *_), notes in table("Command", "What it does"):
        yield "vkeel-info " + usage.split()[0], " ".join([usage, *(each for each in notes if each.startswith("-"))])


def forms(usage):
    """Each way to write a step. A word in brackets is tried after the last of the choices."""
    choices = [[VALUES.get(each, "2" if each.isupper() else each) for each in word.strip("[]").split("|")]
               for word in usage.split()]
    needed = len(usage.partition("[")[0].split())
    return [" ".join(words) for words in [*itertools.product(*choices[:needed]), [each[-1] for each in choices]]]


class Tools(Case):
    def help_of(self, command):
        """vkeel-info's includes that of its commands."""
        tool, *words = command.split()
        path = ROOT / "tools/shader" / tool if tool == "vkeel-shader" else BIN / tool
        text = self.run_program(path, *words, "--help").stdout
        for word in words:
            self.assertRegex(text, rf"Usage: .* {word} ")
        commands = re.findall(r"^  ([a-z-]+)", text.partition("Subcommands:")[2], re.M)
        return text + "".join(self.help_of(f"{tool} {each}") for each in commands)

    def test_each_flag_and_its_choices_are_in_the_help_of_its_command(self):
        flags = {(command, *found) for command, arguments in calls() for found in FLAG.findall(arguments)}
        flags |= {("vkeel-phone", "--allow", kind) for kinds, _ in table("Kind of finding") for kind in kinds}
        self.assertGreater(len(flags), 80)
        helps = {command: self.help_of(command) for command in {command for command, _ in calls()}}
        for command, flag, choices in sorted(flags):
            with self.subTest(f"{command} {flag} {choices}"):
                entry = re.search(rf"^  (?:-\w[^,\n]*, ?)?{flag}(?![\w-]).*", helps[command], re.M)
                self.assertIsNotNone(entry)
                self.assertLessEqual(set(choices.split("|")) - {""}, set(re.findall(r"[\w-]+", entry[0])))

    def test_the_phone_reads_each_form_of_each_step_and_each_script(self):
        steps = {form for usages, _ in table("Step", "Effect") for usage in usages for form in forms(usage)}
        # The table only names these, and activities.md has their words.
        steps -= {"touch", "key", "thermal", "hints", "votes"}
        steps |= {form for name, text in PAGES if name == "activities.md" for usage in spans(text)
                  if re.match("(touch|key|thermal|hints|votes) ", usage) for form in forms(usage)}
        scripts = {script for _, arguments in calls() for script in re.findall(r"--script '(.*?)'", arguments)}
        self.assertGreater(len(steps), 60)
        self.assertGreater(len(scripts), 5)
        # The phone reads the whole script before it starts the program.
        self.run_program(BIN / "vkeel-phone", "--size", "96x160", "--script",
                         "\n".join(["1: quit", *sorted(steps), *sorted(scripts)]), "--", BIN / "upright")


class Builds(Case):
    def test_cmake_and_meson_have_each_option(self):
        rows = table("CMake", "Meson")
        self.assertTrue(rows)
        self.run_program("meson", "setup", "meson", ROOT, "-Dheaders_only=true")
        meson = self.run_program("meson", "configure", "meson").stdout
        (self.folder / "CMakeLists.txt").write_text(
            f'cmake_minimum_required(VERSION 3.21)\nproject(ours CXX)\nadd_subdirectory("{ROOT}" vkeel)\n')
        cmake = self.run_program("cmake", "-G", "Ninja", "-B", "cmake", "-LA").stdout
        for in_cmake, in_meson, *_ in rows:
            for option in in_cmake:
                self.assertRegex(cmake, rf"(?m)^{option}:")
            for option in in_meson:
                self.assertRegex(meson, rf"(?m)^  {option} ")

    def test_shaders_are_built_with_each_keyword_and_flag(self):
        values = {"VULKAN": "1.1", "DEFINES": "A=1", "INCLUDE_DIRECTORIES": ".", "ENTRY_POINT": "main",
                  "OPTIMIZE": "size", "HLSL_COMPILER": "glslc", "GLSLC_OPTIONS": "-g", "DXC_OPTIONS": "-Zi"}
        rows = table("CMake", "`vkeel-shader`")
        self.assertTrue(rows)
        (self.folder / "a.comp").write_text("#version 450\nvoid main() {}\n")
        flags = {f"{flag}{'=' * flag.startswith('--')}{values.get(keyword, 'ours')}"
                 for keywords, flags, *_ in rows for keyword, flag in zip(keywords, flags) if flag != "-o"}
        self.run_program(ROOT / "tools/shader/vkeel-shader", "a.comp", "-o", "a.hpp", *flags)

        # Each keyword is tried first, where it cannot pass for the value of another.
        keywords = sorted({keyword for keywords, *_ in rows for keyword in keywords})
        (self.folder / "CMakeLists.txt").write_text(
            f'cmake_minimum_required(VERSION 3.21)\nproject(ours CXX)\nadd_subdirectory("{ROOT}" vkeel)\n'
            + "".join(f"add_library({keyword} INTERFACE)\n"
                      f"vkeel_add_shaders({keyword} {keyword} {values.get(keyword, 'ours')} SOURCES a.comp)\n"
                      for keyword in keywords))
        self.run_program("cmake", "-G", "Ninja", "-B", "cmake")
        self.run_program("cmake", "--build", "cmake", "--target", *(f"{keyword}-shaders" for keyword in keywords))

    def test_a_project_that_asks_for_a_released_version_finds_this_one(self):
        self.run_program("cmake", "-G", "Ninja", "-S", ROOT, "-B", "vkeel", "-DVKEEL_HEADERS_ONLY=ON")
        self.run_program("cmake", "--install", "vkeel", "--prefix", "prefix")
        versions = {archive.parent.name for archive in manuals.ARCHIVES}
        (self.folder / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(ours NONE)\n"
            + "".join(f"find_package(vkeel {each} REQUIRED PATHS prefix NO_DEFAULT_PATH)\n" for each in versions))
        self.run_program("cmake", "-G", "Ninja", "-B", "ours")


if __name__ == "__main__":
    unittest.main()
