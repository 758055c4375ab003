#!/usr/bin/env python3
"""Times `vkeel-info phones` with all its outputs. Usage: phones.py VKEEL_INFO REPORTS_DIR

A folder with fewer reports than the public database has of Android is linked to until there are as many."""

import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

reports = [path.resolve() for path in sorted(Path(sys.argv[2]).glob("*.json"))]
with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch, "reports")
    folder.mkdir()
    for number, report in zip(range(max(5769, len(reports))), itertools.cycle(reports)):
        Path(folder, f"{number}.json").symlink_to(report)
    sizes = [path.stat().st_size for path in folder.iterdir()]
    outputs = [word for kind in ("csv", "json", "html") for word in (f"--{kind}", f"{scratch}/out.{kind}")]
    done = subprocess.run(["/usr/bin/time", "-f", "%e %M", sys.argv[1], "phones", "--strict", folder, *outputs],
                          capture_output=True, text=True, check=True)
seconds, megabytes = float(done.stderr.split()[0]), int(done.stderr.split()[1]) * 1024 / 1e6
print(f"phones on {len(sizes)} reports ({sum(sizes) / 1e6:.0f} MB), on {os.cpu_count()} cores: "
      f"{seconds:.1f} s (goal 30), at most {megabytes:.0f} MB (goal 100)")
