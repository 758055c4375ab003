#!/usr/bin/env python3
"""Makes real RenderDoc captures, and reads them back. It needs an X server, and renderdoccmd."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, Case  # noqa: E402

# RenderDoc keeps its own memory until the process ends.
INJECTED = ["env", "ENABLE_VULKAN_RENDERDOC_CAPTURE=1", "ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0"]


class Captures(Case):
    def recorded(self):
        capture, = self.folder.glob("*.rdc")
        self.run_program("renderdoccmd", "convert", "-f", capture, "-o", "calls.xml", "-c", "xml")
        return (self.folder / "calls.xml").read_text("utf-8")

    def test_a_frames_capture_has_vkeels_names_and_the_applications_label(self):
        done = self.run_program(*INJECTED, BIN / "triangle", "--frames", "6", "--capture", self.folder / "frame")
        self.assertRegex(done.stdout, r"Captured .*frame_frame2\.rdc")
        calls = self.recorded()
        for name in ("vkeel swapchain image", "vkeel swapchain view", "vkeel graphics queue", "the triangle"):
            self.assertTrue(name in calls, name)

    def test_a_scope_is_captured_with_no_window(self):
        prefix = f"VKEEL_TEST_CAPTURE={self.folder / 'scope'}"
        self.run_program(*INJECTED, prefix, BIN / "test-sync", "--test-case=a scope is captured*")
        calls = self.recorded()
        for name in ("our queue label", "our marker"):
            self.assertTrue(name in calls, name)


if __name__ == "__main__":
    unittest.main()
