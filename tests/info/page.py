#!/usr/bin/env python3
"""Tests the page of `vkeel-info phones --html` in Chromium. Run it with `tools/dev test-page`."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from browser import MARKUP, InBrowser  # noqa: E402
from fleet import SAMPLES, write_fleet, write_report  # noqa: E402
from programs import BIN, TIERS  # noqa: E402


class Page(InBrowser):
    def open(self, width, *arguments):
        write_fleet(self.folder / "reports")
        write_report(self.folder / "reports/4.json", MARKUP, deviceName="Adreno (TM) 505")
        self.run_program(BIN / "vkeel-info", "phones", "reports", "--preset", "legacy", "--html", "a.html", *arguments)
        self.show("a.html", width)

    def models(self):
        return [cell.text.split()[1] for cell in self.all("#models td:first-child") if cell.is_displayed()]

    def test_it_fits_a_laptop_and_a_phone_and_its_bars_are_to_scale(self):
        for width in (1366, 360):
            self.open(width, "--weights", SAMPLES / "installs.csv", "--profile", "none", "--compare", TIERS)
            for summary in self.all("summary"):
                summary.click()
            self.assertLessEqual(self.page_width(), width)
            self.assertEqual(self.all("h1")[0].text, "82.5% of players get Vulkan")
            whole = self.all(".whole")[0].rect["width"]
            for part, share in zip(self.all(".whole i"), (82.5, 12.5, 5), strict=True):
                self.assertAlmostEqual(100 * part.rect["width"] / whole, share, delta=0.5)
            self.assertEqual(self.all("#unreported tbody tr")[0].text, "Other Unheard of 1000 5.0%")

    def test_the_table_sorts_by_number_and_by_word_and_can_be_searched(self):
        for width in (1366, 360):
            self.open(width, "--weights", SAMPLES / "installs.csv")
            buttons = {button.text: button for button in self.all("#models th button")}
            for column, order in (("Share", "Two Trois One"), ("Share", "One Trois Two"), ("Android", "Trois One Two"),
                                  ("Model", "Trois One Two")):
                buttons[column].click()
                self.assertEqual(self.models(), order.split())
            self.all("#search")[0].send_keys("OPENGL 540")
            self.assertEqual((self.models(), self.all("#found")[0].text), (["Two"], "1 of 3"))

    def test_a_name_is_shown_as_it_is_and_nothing_is_loaded(self):
        self.open(360)
        self.all("summary")[0].click()
        self.assertEqual(self.all("details p")[0].text, f"Sample {MARKUP}, Sample Two")
        self.assertIn("Sample " + MARKUP, [cell.text for cell in self.all("#models td")])
        self.assertEqual((self.all("img"), self.browser.title), ([], "Which phones get Vulkan"))
        self.assertLessEqual(self.page_width(), 360)
        self.assertEqual(self.browser.execute_script("return performance.getEntriesByType('resource')"), [])


if __name__ == "__main__":
    unittest.main()
