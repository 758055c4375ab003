#!/usr/bin/env python3
"""Prints the C++ sources and shaders in the given folders of the project. Meson cannot list a folder itself."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PATTERNS = ["*.cpp", "*.vert", "*.frag", "*.comp", "shaders/*"]

for folder in sys.argv[1:]:
    for path in sorted(path for pattern in PATTERNS for path in (ROOT / folder).glob(pattern)):
        print(path.relative_to(ROOT).as_posix())
