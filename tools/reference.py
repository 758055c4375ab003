#!/usr/bin/env python3
"""Doxygen's input filter for vkeel's headers. It keeps each line where it was."""

import re
import sys
from pathlib import Path


def with_file_comment(text: str) -> str:
    """A header's opening comment describes the file."""
    opening = re.match(r"(?://.*\n)+", text)
    if opening is None:
        return text
    # An example is indented by two, and Markdown wants four.
    lines = [re.sub(r"^   ", "     ", line[2:]) for line in opening[0].splitlines()]
    return "\n///".join(["/// \\file", *lines]) + "\n" + text[opening.end():].removeprefix("#pragma once\n")


def with_quirks_described(text: str) -> str:
    """Each quirk's comment is its symptom in the record."""
    for name, symptom in re.findall(r'{Quirk::(\w+),\s+"\1",\s+{.*?},\s+((?:"[^"]*"\s*)+),', text, re.S):
        text = text.replace(f"\n  {name},\n", f"\n  {name},  ///< " + "".join(symptom.split('"')[1::2]) + "\n")
    return text


def bare_enumerators(text: str) -> list[str]:
    """Those with no comment, which Doxygen lets pass."""
    bodies = re.findall(r"enum class \w+[^;{]*{(.*?)};", text, re.S)
    lines = [line for body in bodies for line in re.sub(r"(^ */// .*\n)+.*", "", body, flags=re.M).splitlines()]
    return [name for line in lines if "///<" not in line for name in re.findall(r"\b[a-z]\w*", line)]


def main() -> None:
    source = Path(sys.argv[-1])
    text = source.read_text("utf-8")
    if source.suffix == ".hpp":
        text = with_quirks_described(with_file_comment(text))
        text += "".join(f"/// \\enumerator_{name}_has_no_comment\n" for name in bare_enumerators(text))
    sys.stdout.buffer.write(text.encode("utf-8"))


if __name__ == "__main__":
    main()
