#!/usr/bin/env python3
"""Doxygen's input filter. It makes a header's opening comment the file's, and keeps each line where it was."""

import re
import sys
from pathlib import Path


def filtered(text: str) -> str:
    opening = re.match(r"(?://.*\n)+", text)
    if opening is None:
        return text
    # An example is indented by two, and Markdown wants four.
    lines = [re.sub(r"^   ", "     ", line[2:]) for line in opening[0].splitlines()]
    return "\n///".join(["/// \\file", *lines]) + "\n" + text[opening.end():].removeprefix("#pragma once\n")


if __name__ == "__main__":
    source = Path(sys.argv[1])
    text = source.read_text("utf-8")
    sys.stdout.buffer.write((filtered(text) if source.suffix == ".hpp" else text).encode("utf-8"))
