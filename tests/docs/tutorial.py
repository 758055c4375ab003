#!/usr/bin/env python3
"""Follows docs/tutorial.md in an empty folder, with an installed vkeel. It needs an X server.

A block whose first comment names a file is saved, and one that says "Add to" a file is added to it. A `diff` block is
applied, and an `sh` block is run. A `text` block after it has lines that the commands must print. Each picture must
match the one on the page; with VKEEL_PICTURES naming a folder, it is saved there instead.
VKEEL_MANUAL names a folder whose docs/ and examples/ are followed in place of the checkout's.
"""

import os
import re
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, OLD_LAYERS_RACE, ROOT, Case  # noqa: E402

PART = re.compile(r"^```(\w+)\n(.*?)^```|!\[.*?\]\(tutorial/(\S+?)\)", re.M | re.S)
FILE = re.compile(r"(?:#!.*\n)?(?://|#) (Add to )?([\w/]+\.\w+)\n")
OPENS_WINDOW = "# close the window to go on"
MANUAL = Path(os.environ.get("VKEEL_MANUAL", ROOT))
PICTURES = os.environ.get("VKEEL_PICTURES")


def pixels(png):
    data = subprocess.run(["pngtopnm", png], capture_output=True, check=True).stdout.split(b"\n", 3)
    return data[1], list(zip(data[3][::3], data[3][1::3], data[3][2::3]))


def shares_of_colours(picture):
    """Roughly, for a window whose frame cannot be foreseen."""
    counts = [0] * 8
    for red, green, blue in picture:
        counts[(red > 160) * 4 + (green > 110) * 2 + (blue > 80)] += 1 / len(picture)
    return counts


class Tutorial(Case):
    def shell(self, commands):
        done = subprocess.run(["bash", "-e", "-c", commands], cwd=self.game, env=self.environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)
        self.assertEqual(done.returncode, 0, commands + done.stdout)
        return done.stdout

    def watch(self, command):
        """Leaves what the window shows in shown.png."""
        with subprocess.Popen(["bash", "-c", command], cwd=self.game, env=self.environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True) as program:
            deadline = time.monotonic() + 100
            while program.poll() is None and time.monotonic() < deadline:
                time.sleep(1.5)
                taken = subprocess.run("set -o pipefail; xwd -silent -name Catch | xwdtopnm -quiet | pnmdepth 255 | "
                                       "pnmtopng -force >shown.png", shell=True, executable="bash", cwd=self.game,
                                       stderr=subprocess.DEVNULL)
                if taken.returncode == 0 and any(map(any, pixels(self.game / "shown.png")[1])):
                    break
            self.assertIsNone(program.poll(), command)
            os.killpg(program.pid, signal.SIGTERM)
            return program.communicate()[0]

    def run_block(self, block):
        output = ""
        for commands in re.split(rf"(^.*{OPENS_WINDOW}$)", block, flags=re.M):
            output += self.watch(commands) if commands.endswith(OPENS_WINDOW) else self.shell(commands)
        self.assertNotRegex(output, "VUID|SYNC-HAZARD|warning:")
        return output

    def save(self, named, block):
        path = self.game / named[2]
        path.parent.mkdir(exist_ok=True)
        path.write_text(path.read_text() + "\n" + block[named.end():] if named[1] else block)

    def patch(self, block):
        name, old, new = (line[1:] for line in block.splitlines())
        path = self.game / name.strip()
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def compare(self, name):
        is_exact = (self.game / name).exists()
        drawn = self.game / (name if is_exact else "shown.png")
        if PICTURES:
            Path(PICTURES, name).write_bytes(drawn.read_bytes())
        (size, ours), (wanted_size, wanted) = pixels(drawn), pixels(MANUAL / "docs/tutorial" / name)
        self.assertEqual(size, wanted_size, name)
        if is_exact:
            differing = sum(max(abs(a - b) for a, b in zip(*pair)) > 8 for pair in zip(ours, wanted))
            self.assertLess(differing / len(ours), 0.04, name)  # The coins, where time is real.
        else:
            for share, wanted_share in zip(shares_of_colours(ours), shares_of_colours(wanted)):
                self.assertAlmostEqual(share, wanted_share, delta=0.02, msg=name)

    def test_each_step_builds_and_shows_what_the_page_says(self):
        self.run_program("cmake", "--install", BIN.parent, "--prefix", "tools")
        (self.folder / "vkeel").symlink_to(ROOT)
        self.game = self.folder / "catch"
        self.game.mkdir()
        self.environment = {**os.environ, "PATH": f"{self.folder}/tools/bin:{os.environ['PATH']}",
                            "VK_LAYER_MESSAGE_ID_FILTER": OLD_LAYERS_RACE}
        page = (MANUAL / "docs/tutorial.md").read_text("utf-8")
        steps = page.partition("\n## 1. ")[2].partition("\n### On a real")[0]
        output = ""
        for language, block, picture in PART.findall(steps):
            if picture:
                self.compare(picture)
            elif named := FILE.match(block):
                self.save(named, block)
            elif language == "diff":
                self.patch(block)
            elif language == "sh":
                output = self.run_block(block)
            else:
                for line in block.splitlines():
                    # Which frames count as late may change between releases. The rates may not.
                    self.assertIn(line.strip() if MANUAL == ROOT else re.sub(r"\d+ late$", "", line.strip()), output)
        example = MANUAL / "examples/tutorial"
        for path in example.rglob("*.*"):
            self.assertEqual((self.game / path.relative_to(example)).read_text(), path.read_text(), path.name)


if __name__ == "__main__":
    unittest.main()
