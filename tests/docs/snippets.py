#!/usr/bin/env python3
"""Compiles every C++ block in README.md, docs/ and the released manuals. Usage: snippets.py COMPILER [FLAG...]

A block whose first line starts with # is compiled alone, as written. Any other block is put in a namespace of its own,
after <vkeel/vkeel.hpp>. Errors name the page and its line. The tutorial's blocks are files, which tutorial.py builds.
"""

import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
import manuals  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^[ \t]*```(?:cpp|c\+\+)[ \t]*\n(.*?)^[ \t]*```", re.MULTILINE | re.DOTALL)
# A snippet may name a value just to show its type.
# Compiled mode is the quicker and the stricter, since its headers bring less with them.
FLAGS = ["-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-Wno-unused", "-Wno-unused-parameter",
         "-DVKEEL_SEPARATE_COMPILATION="]


def pages():
    """Yields the name and text of today's pages, and then of the released ones."""
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        yield page.as_posix(), page.read_text(encoding="utf-8")
    for archive in manuals.ARCHIVES:
        for page, text in manuals.pages(archive).items():
            yield f"{archive.as_posix()}/{page}", text


def blocks():
    """Each block's code, and the directive that places it in the first page that has it."""
    places = {}
    for page, text in pages():
        for match in () if page.endswith("docs/tutorial.md") else BLOCK.finditer(text):
            line = text.count("\n", 0, match.start(1)) + 1
            places.setdefault(match[1], f'#line {line} "{page}"\n')
    return places.items()


def main():
    whole, parts = [], []
    for code, place in blocks():
        if code.lstrip().startswith("#"):
            whole.append(place + code)
        else:
            parts.append(f"namespace snippet_{len(parts)} {{\n{place}{code}}}\n")
    if not whole and not parts:
        sys.exit("found no C++ block")

    sources = whole + (["#include <vkeel/vkeel.hpp>\n" + "".join(parts)] if parts else [])
    command = [*sys.argv[1:], *FLAGS, f"-I{ROOT / 'include'}", f"-I{ROOT / 'tools/phone/include'}", "-x", "c++", "-"]
    failures = sum(subprocess.run(command, input=source.encode()).returncode != 0 for source in sources)
    # Its code is an engine's, whose names it declares, so all of its blocks are one file.
    c_page = "".join(re.findall(r"^```c\n(.*?)^```", (ROOT / "docs/c-api.md").read_text("utf-8"), re.M | re.S))
    as_c = [*sys.argv[1:], "-x", "c", "-std=c99", "-fsyntax-only", "-Wall", "-Werror", f"-I{ROOT / 'include'}", "-"]
    failures += not c_page or subprocess.run(as_c, input=c_page.encode()).returncode != 0
    print(f"{len(whole) + len(parts)} blocks in {len(sources)} compilations, of which {failures} failed")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
