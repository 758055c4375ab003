#!/usr/bin/env python3
"""Counts the public names in Doxygen's XML, and fails if one is in no page of the manual.

Usage: public_names.py XML_FOLDER

Each type, function, overload, variable and member counts. Enumerators do not, but they must be in the manual too.
Constructors, destructors and operators need no mention.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
MOST = 1145


def names_in(compound: ElementTree.Element) -> Iterator[tuple[str, str]]:
    """Yields each public name, with its scope. That of an enumerator ends in `::`."""
    scope = compound.findtext("compoundname", "")
    if compound.get("kind") not in ("class", "struct", "namespace") or compound.get("prot", "public") != "public":
        return
    if compound.get("kind") != "namespace":
        outer, _, name = scope.rpartition("::")
        yield outer, name
    for member in compound.iter("memberdef"):
        if member.get("prot") == "public" and member.get("kind") != "friend":
            name = member.findtext("name", "")
            yield scope, name
            yield from ((f"{scope}::{name}::", each.findtext("name", "")) for each in member.findall("enumvalue"))


def main() -> None:
    names = [name for file in Path(sys.argv[1]).glob("*.xml")
             for compound in ElementTree.parse(file).getroot().findall("compounddef") for name in names_in(compound)]
    pages = "\n".join(page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    shown = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`\n]+`", pages, re.S))))
    missing = defaultdict(list)
    for scope, name in sorted(set(names)):
        is_special = name.startswith(("operator", "~")) or scope.endswith("::" + name)
        if not is_special and name not in shown:
            missing[scope].append(name)
    for scope, members in missing.items():
        print(f"in no page of the manual: {scope}: {' '.join(members)}")
    count = sum(not scope.endswith("::") for scope, _ in names)
    print(f"{count} public names, of at most {MOST}")
    sys.exit(1 if missing or count > MOST else 0)


if __name__ == "__main__":
    main()
