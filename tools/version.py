#!/usr/bin/env python3
"""Prints vkeel's version, which stands in version.hpp alone."""

import re
from pathlib import Path

header = Path(__file__).resolve().parents[1] / "include/vkeel/core/version.hpp"
print(".".join(re.findall(r"library_version\{(\d+), (\d+), (\d+)\}", header.read_text("utf-8"))[0]))
