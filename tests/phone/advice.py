#!/usr/bin/env python3
"""Tests what vkeel-phone makes of traffic, waste, stutter and frame rates."""

import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from planted import command, render_pass, traffic, waste  # noqa: E402
from programs import BIN, OnPhone  # noqa: E402

UPRIGHT = BIN / "upright"
FRAME = traffic(10, render_pass("scene", 1000, 2_000_000, 500_000), render_pass("post", 0, 1000))
ADVICE = {"waste": waste("depth", 500_000), **{kind: {"kind": kind, "count": 1, "text": "made a pipeline"}
                                               for kind in ("stutter", "no-cache")}}
SESSION = {"frames": 0, "seconds": 90.5, "mean_fps": 30.5, "p90_fps": 20.5, "p99_fps": 10.5, "judged_frames": 1000,
           "share_50_ms": 0, "share_34_ms": 0.5}
ADVISED = command(UPRIGHT, {"traffic": FRAME, "findings": list(ADVICE.values())})


class Advice(OnPhone):
    def outcomes(self):
        return {case.get("name"): child.tag for case in ElementTree.parse(self.folder / "a.xml").getroot()
                for child in case}

    def test_the_summary_gives_the_traffic_and_each_waste_with_its_cure(self):
        said = self.on_phone("--", *ADVISED).stderr
        for words in ("1.0 kB read, 2.0 MB written, 500.0 kB wasted", "uncompressed attachment traffic",
                      "no prediction of time", "[waste] stored depth in vain (8 times)\n",
                      "Cost: 500.0 kB a frame. Cure: do not store depth", "[stutter] made", "[no-cache] made"):
            self.assertIn(words, said)

    def test_a_long_list_of_advice_is_cut_short_in_the_summary_alone(self):
        done = self.on_phone("--", *command(UPRIGHT, {"findings": [ADVICE["stutter"]] * 13}))
        self.assertEqual((done.stderr.count("made a pipeline"), len(done.report["findings"])), (10, 13))
        self.assertIn("and 3 more", done.stderr)

    def test_advice_fails_a_run_only_when_its_kind_is_named(self):
        skipped = {f"finding {kind}": "skipped" for kind in ADVICE}
        self.on_phone("--strict", "--junit", "a.xml", "--", *ADVISED)
        self.assertEqual(self.outcomes(), skipped)
        for kind in ADVICE:
            self.on_phone("--fail-on", kind, "--junit", "a.xml", "--", *ADVISED, status=3)
            self.assertEqual(self.outcomes(), skipped | {f"finding {kind}": "failure"})
        self.on_phone("--fail-on", "stutter,no-cache", "--", UPRIGHT)

    def test_a_check_up_counts_advice_only_when_its_kind_is_named(self):
        program = command(UPRIGHT, {"findings": [ADVICE["stutter"]], "steps_not_reached": 0, "faults_not_fired": []})
        check_up = self.launcher, "--check-up", "--api-level", 33, "--size", "96x160"
        self.assertIn("No findings", self.run_program(*check_up, "--", *program).stdout)
        self.assertIn("[stutter]", self.run_program(*check_up, "--fail-on", "stutter", "--", *program, status=3).stdout)

    def test_a_budget_fails_a_frame_that_is_one_byte_over_it(self):
        for budget, status in (2_002_000, 0), (2_001_999, 3), ("2MB", 3), ("2MiB", 0):
            done = self.on_phone("--traffic-budget", budget, "--junit", "a.xml", "--", *ADVISED, status=status)
            self.assertEqual(self.outcomes().get("finding budget"), "failure" if status else None)
            self.assertEqual("2002000 bytes" in done.stderr, status != 0)

    def test_a_budget_that_makes_no_sense_or_cannot_be_judged_is_an_error(self):
        for options in ["0"], ["-5"], ["lots"], ["9999999TB"], ["1MB", "--no-traffic"]:
            done = self.run_program(self.launcher, "--traffic-budget", *options, "--", UPRIGHT, status=2)
            self.assertIn("--traffic-budget", done.stderr)
        for options in ["--traffic-budget", "1MB"], ["--fail-on", "waste"]:
            done = self.on_phone(*options, "--", *command(UPRIGHT, {"traffic": None}), status=2)
            self.assertIn("no traffic was measured", done.stderr)

    def test_several_processes_give_the_mean_of_all_their_frames_and_the_passes_of_the_longest(self):
        reports = [{"traffic": traffic(10, render_pass("menu", 400, 0)), "findings": [waste("menu", 4)]},
                   {"traffic": traffic(30, render_pass("game", 0, 800)), "findings": [waste("game", 8)]},
                   {"traffic": None}, {"traffic": traffic(0)}]
        for order in reports, reports[::-1]:
            report = self.on_phone("--", *command(UPRIGHT, *order)).report
            self.assertEqual(report["traffic"], {"read_per_frame": 100, "written_per_frame": 600, "frames": 40,
                                                 "passes": [render_pass("game", 0, 800)]})
            self.assertCountEqual(report["findings"], [waste("menu", 4), waste("game", 8)])

    def test_each_frame_rate_fails_a_run_when_it_is_just_under_its_minimum(self):
        script = "--script", "refresh 50; vsync virtual; 20: gpu-time 100; 21: gpu-time 0"
        done = self.on_phone(*script, "--", UPRIGHT)
        mean, p90, p99 = (done.report["session"][key] for key in ("mean_fps", "p90_fps", "p99_fps"))
        self.assertTrue(p99 < mean < p90 == 50, done.report["session"])
        self.assertIn(f"mean {mean:g}, P90 50, P99 {p99:g}\n", done.stderr)
        self.on_phone(*script, "--min-fps", f"{mean},50,{p99}", "--", UPRIGHT)
        for name, rates in ("mean", mean + 0.001), ("P90", "0,50.001"), ("P99", f"0,0,{p99 + 0.001}"):
            done = self.on_phone(*script, "--min-fps", rates, "--junit", "a.xml", "--", UPRIGHT, status=3)
            self.assertIn(f"[frame-rate] had a {name} frame rate", done.stderr)
            self.assertEqual(self.outcomes()["finding frame-rate"], "failure")

    def test_a_session_is_slow_above_a_quarter_and_fails_a_run_only_when_named(self):
        def playing(*shares):
            return command(UPRIGHT, *({"session": SESSION | {"share_50_ms": share, "frames": round(share * 1000)}}
                                      for share in shares))
        done = self.on_phone("--fail-on", "slow-session", "--", *playing(0.25))
        self.assertIn("25.0% at 50 ms or more, 50.0% at 34 ms or more", done.stderr)
        self.assertIn("slow-session", self.on_phone("--strict", "--", *playing(0.251)).kinds)
        for shares in (0.251, 0.1), (0.1, 0.251):
            done = self.on_phone("--fail-on", "slow-session", "--", *playing(*shares), status=3)
            self.assertEqual(done.report["session"], SESSION | {"share_50_ms": 0.251, "frames": 251})

    def test_frame_rates_that_make_no_sense_or_cannot_be_judged_are_an_error(self):
        for rates in ["-1"], ["nan"], ["fast"], ["1,2,3,4"], ["30", "--check-up"]:
            done = self.run_program(self.launcher, "--min-fps", *rates, "--", UPRIGHT, status=2)
            self.assertIn("--min-fps", done.stderr)
        for options in ["--min-fps", "1", "--script", "1: quit"], ["--fail-on", "slow-session"]:
            self.assertIn("nothing to judge", self.on_phone(*options, "--", UPRIGHT, status=2).stderr)

    def test_the_switches_reach_the_program(self):
        program = "sh", "-c", f'echo "$VKEEL_PHONE_TRAFFIC,$VKEEL_PHONE_SPOIL"; exec "{UPRIGHT}" >/dev/null'
        self.assertEqual([self.on_phone(*options, "--", *program).stdout
                          for options in ([], ["--no-traffic"], ["--no-spoil"])], [",\n", "0,\n", ",0\n"])


if __name__ == "__main__":
    unittest.main()
