#!/usr/bin/env python3
"""Times `vkeel-info coverage` on many copies of some reports. Usage: coverage.py VKEEL_INFO REPORTS_DIR"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

reports = [path.resolve() for path in sorted(Path(sys.argv[2]).glob("*-*.json"))]
for count in (350, 3500):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            Path(folder, f"{number}.json").symlink_to(reports[number % len(reports)])
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
        start = time.monotonic()
        # A child's peak memory starts from its parent's, so GNU time stands between.
        command = ["/usr/bin/time", "-f", "%M", sys.argv[1], "coverage", folder]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        assert done.stdout.startswith(f"Reports: {count}."), done.stdout
        print(f"coverage of {count} reports ({size / 1e6:.0f} MB) against 13 profiles, on {os.cpu_count()} cores: "
              f"{time.monotonic() - start:.1f} s, at most {int(done.stderr) / 1024:.1f} MiB")
