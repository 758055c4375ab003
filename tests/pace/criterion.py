#!/usr/bin/env python3
"""Tests vkeel-pace, and holds the pacer to its criterion. VKEEL_DATA_DIR names the folder with the traces."""

import csv
import json
import os
import sys
import unittest
from pathlib import Path
from statistics import geometric_mean, mean
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, Case  # noqa: E402

PACE = BIN / "vkeel-pace"
DATA = Path(os.environ.get("VKEEL_DATA_DIR", ""), "pacing")


@unittest.skipUnless(os.environ.get("VKEEL_DATA_DIR"), "there is no outside data")
class AgainstSwappy(Case):
    def results(self, *options):
        """The whole table, and for each trace its manifest entry and vkeel's figures."""
        table = self.run_program(PACE, DATA / "manifest.json", *options).stdout.splitlines()
        rows = {row.pop("trace"): row for row in csv.DictReader(table) if row.pop("pacer") == "vkeel"}
        traces = json.loads((DATA / "manifest.json").read_text())["traces"]
        return table, [(trace, {key: float(value) for key, value in rows[trace["name"]].items()}) for trace in traces]

    def check_whole_set(self, results, mean_latency):
        ratio = {key: geometric_mean(ours[key] / trace["swappy"][key] for trace, ours in results)
                 for key in ("fps", "mean_ms", "p99_ms")}
        jank = mean(ours["jank_pct"] for _, ours in results)
        print(f"\nof Swappy's: {ratio}; average jank {jank:.3f}%")
        self.assertGreaterEqual(ratio["fps"], 0.995)
        self.assertLessEqual(ratio["mean_ms"], mean_latency)
        self.assertLessEqual(ratio["p99_ms"], 0.80)
        self.assertLessEqual(jank, mean(trace["swappy"]["jank_pct"] for trace, _ in results))

    def test_the_baselines_are_the_reference_models_and_the_pacer_meets_every_guard(self):
        table, results = self.results()
        reference = self.run_program(sys.executable, DATA / "model.py").stdout.splitlines()
        self.assertEqual([line for line in table if ",vkeel," not in line], reference)
        for trace, ours in results:
            with self.subTest(trace["name"]):
                theirs = trace["swappy"]
                self.assertTrue(0.98 * theirs["fps"] <= ours["fps"] <= 1.01 * trace["target_fps"], ours)
                for key, allowance in ("jank_pct", 0.3), ("mean_ms", 0.5), ("p99_ms", 1):
                    self.assertLessEqual(ours[key], theirs[key] + allowance, key)
        self.check_whole_set(results, 0.75)

    def test_with_late_wake_ups_and_nothing_but_feedback_it_still_beats_swappy(self):
        self.check_whole_set(self.results("--realistic")[1], 0.80)


class OwnTraces(Case):
    def pace(self, table, *options, status=0, encoding="utf-8", **changes):
        trace = {"name": "a, <b>", "refresh": [[0, 60]], "target_fps": 30, "latch_ms": 6, **changes}
        (self.folder / "manifest.json").write_text(json.dumps({"traces": [trace]}))
        (self.folder / "a, <b>.csv").write_bytes(table.encode(encoding))
        return self.run_program(PACE, "manifest.json", *options, status=status)

    def test_a_spreadsheets_file_gives_the_same_as_a_clean_one(self):
        clean = self.pace("cpu_ms,gpu_ms\n" + "4,5.5\n" * 400).stdout
        self.assertIn('"a, <b>",vkeel,30.000,0.000,', clean)
        saved = '\ufeff"gpu_ms",note,cpu_ms\r\n' + '"5.5","a, b", 4\r\n\r\n' * 400 + ",,\r\n"
        self.assertEqual(self.pace(saved).stdout, clean)

    def test_a_presentmon_capture_gives_the_frames_of_the_busiest_program(self):
        clean = self.pace("cpu_ms,gpu_ms\n" + "4,5.5\n" * 400).stdout
        for columns, times in (("msInPresentAPI,msBetweenPresents,msGPUActive", "12,16,5.5"),
                               ("FrameTime,CPUBusy,GPUBusy", "16,4,5.5"),
                               ("MsBetweenPresents,MsCPUBusy,MsGPUBusy", "16,4,5.5")):
            with self.subTest(columns):
                game, other = f"game.exe,1,0xA,Application,{times}\n", "Application,1,90,90\n"
                done = self.pace(f"\ufeffApplication,ProcessID,SwapChainAddress,FrameType,{columns}\n"
                                 + (game + f"dwm.exe,2,0xB,{other}" * 4) * 150
                                 + f"chat.exe,3,0xC,{other}game.exe,1,0xD,{other}game.exe,1,0xA,AMD AFMF,1,90,90\n"
                                 + "game.exe,1,0xA,Application,NA,NA,NA\ngame.exe,1,0xA,Application,1,60000,60000\n"
                                 + game * 150 + game.replace("0xA", "0xE") * 100 + "game.exe,1,0xE,Appl")
                self.assertEqual(done.stdout, clean)
                self.assertIn("400 frames of game.exe", done.stderr)

    def test_a_capture_with_no_gpu_times_names_the_column(self):
        capture = "Application,msInPresentAPI,msBetweenPresents\n" + "game.exe,1,16\n" * 400
        self.assertIn("msGPUActive", self.pace(capture, status=2).stderr)

    def test_a_trace_may_be_utf_16_or_have_notes_in_an_old_encoding(self):
        table = "cpu_ms,gpu_ms,note\n" + "4,5.5,é\n" * 400
        clean = self.pace(table).stdout
        for encoding in "utf-16", "cp1252":
            self.assertEqual(self.pace(table, encoding=encoding).stdout, clean)

    def test_the_timeline_is_a_picture_of_both_policies(self):
        picture = ElementTree.fromstring(self.pace("cpu_ms,gpu_ms\n" + "4,5\n" * 400, "--timeline", "a, <b>").stdout)
        self.assertRegex("".join(picture.itertext()), r"(?s)FIFO: 60.0 fps.*vkeel: 30.0 fps")

    def test_bad_input_is_named(self):
        good = "cpu_ms,gpu_ms\n" + "4,5\n" * 400
        for table, changes, part in [
            (good + '4,"5,5"\n', {}, 'line 402: "5,5" is not a number'),
            (good + "nan,inf\n", {}, 'line 402: "nan" is not a number'),
            (good + "4,\n", {}, "line 402"),
            (good.replace(",", "|"), {}, "with commas, semicolons or tabs between"),
            (good + "#VALUE!,5\n", {}, 'line 402: "#VALUE!" is not a number'),
            ("cpu_ms,gpu_ms\n4,5\n", {}, "at least 310 frames"),
            (good, {"refresh": [[0, 0]]}, '"/traces/0/refresh/0/1": expected a number from 10 to 500'),
            (good, {"refresh": []}, "from 0 ms"),
            (good, {"name": "other"}, "other.csv"),
        ]:
            self.assertIn(part, self.pace(table, status=2, **changes).stderr)


if __name__ == "__main__":
    unittest.main()
