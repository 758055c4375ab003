#!/usr/bin/env python3
"""Tests the page of `vkeel-phone --html` in Chromium. Run it with `tools/dev test-page`."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from browser import MARKUP, InBrowser  # noqa: E402
from planted import command, render_pass, traffic, waste  # noqa: E402
from programs import BIN  # noqa: E402

UPRIGHT = BIN / "upright"


class Page(InBrowser):
    def open(self, width, *arguments, status=0):
        self.run_program(BIN / "vkeel-phone", "--size", "96x160", "--html", "a.html", *arguments, status=status)
        self.show("a.html", width)

    def picture_widths(self):
        return [each.get_property("naturalWidth") for each in self.all("img")]

    def test_it_fits_a_laptop_and_a_phone_and_its_bars_are_to_scale(self):
        report = {"traffic": traffic(9, render_pass("scene", 1000, 3000, 2000), render_pass("post", 0, 1000)),
                  "findings": [waste("scene", 2000)]}
        for width in 1366, 360:
            self.open(width, "--script", "2: snapshot", "--", *command(UPRIGHT, report))
            for summary in self.all("summary"):
                summary.click()
            self.assertLessEqual(self.page_width(), width)
            self.assertEqual(self.all("h1")[0].text, "The run passed")
            self.assertIn("reads 1.0 kB and writes 4.0 kB. This is uncompressed", self.all("#mean")[0].text)
            whole = self.all(".bar")[0].rect["width"]
            self.assertEqual([(part.get_attribute("class"), round(100 * part.rect["width"] / whole))
                              for part in self.all(".bar i")],
                             [("read", 25), ("written", 75), ("wasted", 50), ("read", 0), ("written", 25)])
            self.assertIn("Cost: 2.0 kB a frame. Cure: do not store scene", self.all(".finding")[0].text)
            last, sheet = self.picture_widths()
            self.assertEqual(last, 96)
            self.assertGreater(sheet, 96)

    def test_text_from_the_program_stays_text(self):
        report = {"traffic": traffic(9, render_pass(MARKUP, 1, 1, 1)), "findings": [waste(MARKUP, 1)]}
        self.open(360, "--", *command(UPRIGHT, report))
        self.all("summary")[0].click()
        for selector in "summary b", "td", ".finding", ".finding p":
            self.assertIn(MARKUP, self.all(selector)[0].get_property("textContent"))
        self.assertEqual((len(self.all("img")), self.all("script")), (1, []))
        self.assertLessEqual(self.page_width(), 360)

    def test_a_failed_run_shows_why(self):
        report = {"findings": [waste("depth", 1), {"kind": "idles", "count": 1, "text": "idled"}]}
        self.open(1366, "--strict", "--screenshot", "golden.png", "--", *command(UPRIGHT, report), status=3)
        self.assertEqual([each.text for each in self.all(".kind")], ["idles, fails the run", "waste"])
        self.open(1366, "--expect", "golden.png", "--rotation", 90, "--", UPRIGHT, status=4)
        self.assertEqual(self.picture_widths(), [160, 160])
        self.assertIn("differs from golden.png", self.all("#remarks")[0].text)
        self.open(1366, "--", "sh", "-c", "exit 7", status=7)
        self.assertEqual((self.all("h1")[0].text, self.picture_widths()), ("The run failed, with exit code 7", []))


if __name__ == "__main__":
    unittest.main()
