"""What the tests of whole programs share. Each takes the folder of the built programs as its first argument."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BIN = Path(sys.argv.pop(1)).resolve() if len(sys.argv) > 1 else sys.exit("usage: TEST BIN_DIR [UNITTEST_OPTION...]")
ROOT = Path(__file__).resolve().parents[2]
TIERS, PHONE = (str(ROOT / "tests/extras/samples" / name) for name in ("tiers.json", "made-up-phone.json"))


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
