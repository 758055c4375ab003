"""What the tests of whole programs share. Each takes the folder of the built programs as its first argument."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BIN = Path(sys.argv.pop(1)).resolve() if len(sys.argv) > 1 else sys.exit("usage: TEST BIN_DIR [UNITTEST_OPTION...]")
ROOT = Path(__file__).resolve().parents[2]
TIERS, PHONE = (str(ROOT / "tests/extras/samples" / name) for name in ("tiers.json", "made-up-phone.json"))
# With present fences, validation layer 1.3.239 now and then reports this wrongly: see harness/phone.hpp.
OLD_LAYERS_RACE = "VUID-vkDestroySemaphore-semaphore-01137"


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, *command, status=0):
        done = subprocess.run([str(word) for word in command], cwd=self.folder, capture_output=True, text=True,
                              timeout=120)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done


class OnPhone(Case):
    launcher = BIN / "vkeel-phone"

    def on_phone(self, *arguments, status=0):
        """On a small panel. The result also has the report."""
        done = self.run_program(self.launcher, "--size", "96x160", "--timeout", "100", "--json", "report.json",
                                *arguments, status=status)
        done.report = json.loads((self.folder / "report.json").read_text("utf-8"))
        done.kinds = {each.get("rule", each["kind"]) for each in done.report["findings"]}
        return done

    def picture(self, name):
        """A PNG's rows of (red, green, blue)."""
        words = self.run_program("pngtopnm", "-plain", name).stdout.split()
        width, numbers = int(words[1]), [int(word) for word in words[4:]]
        pixels = list(zip(numbers[::3], numbers[1::3], numbers[2::3]))
        return [pixels[start:start + width] for start in range(0, len(pixels), width)]
