#!/usr/bin/env python3
"""Tests how the tools read and write. Usage: files.py BIN_DIR [UNITTEST_OPTION...]"""

import csv
import json
import os
import resource
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, PHONE, ROOT, TIERS, Case  # noqa: E402

INFO, PACE, SHADER = BIN / "vkeel-info", BIN / "vkeel-pace", ROOT / "tools/shader/vkeel-shader"


class Files(Case):
    def manifest(self, name="a", table="cpu_ms,gpu_ms\n" + "5.5,6\n" * 400, refresh=([0, 60],)):
        (self.folder / f"{name}.csv").write_text(table, newline="")
        trace = {"name": name, "target_fps": 60, "latch_ms": 2, "refresh": refresh}
        (self.folder / "manifest.json").write_text(json.dumps({"traces": [trace]}))
        return "manifest.json"

    def shell(self, line, *words, status=0):
        return self.run_program("sh", "-c", line, *words, status=status)

    def peak_kib(self, *command):
        """A sanitizer keeps what is freed, unless it is told not to."""
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                              env={**os.environ, "ASAN_OPTIONS": "quarantine_size_mb=1"}) as process:
            return os.wait4(process.pid, 0)[2].ru_maxrss


class Writing(Files):
    def setUp(self):
        super().setUp()
        (self.folder / "a.comp").write_text("#version 450\nvoid main() {}\n")

    def test_a_full_disk_is_an_error(self):
        for command in [PACE, self.manifest()], [INFO, PHONE], [INFO, "embed", TIERS, "-o", "/dev/full"]:
            self.assertIn("cannot write", self.shell('"$0" "$@" >/dev/full', *command, status=2).stderr)

    def test_standard_output_named_as_a_file_is_added_to(self):
        for command in [INFO, "bug-report"], [INFO, "embed", TIERS], [SHADER, "a.comp"]:
            self.shell('echo earlier >log; "$0" "$@" -o /dev/stdout >>log', *command)
            self.assertRegex((self.folder / "log").read_text(), r"^earlier\n.")

    def test_a_shader_that_cannot_be_written_gives_one_line(self):
        for option in "-o", "--depfile":
            said = self.run_program(SHADER, "a.comp", "-o", "a.spv", option, "missing/a", status=1).stderr
            self.assertEqual(said, "vkeel-shader: cannot write 'missing/a': No such file or directory\n")

    def test_a_keyword_is_refused_as_a_namespace(self):
        for command in [INFO, "embed", TIERS], [SHADER, "a.comp", "-o", "a.hpp"]:
            self.assertIn("class", self.run_program(*command, "--namespace", "ours::class", status=2).stderr)
            self.run_program(*command, "--namespace", "ours::", status=2)


class Reading(Files):
    def test_a_trace_is_read_as_any_spreadsheet_saves_it(self):
        clean = self.run_program(PACE, self.manifest()).stdout
        for header, row in (("cpu_ms;gpu_ms\r\n", "5,5;6\r\n"), ("cpu_ms\tgpu_ms\n", "5.5\t6\n"),
                            ("\ufeffCPU_ms,GPU_MS\n", "5.5,6\n"), ("cpu_ms,gpu_ms\r", "5.5,6\r")):
            with self.subTest(header):
                self.assertEqual(self.run_program(PACE, self.manifest(table=header + row * 400)).stdout, clean)

    def test_changes_of_refresh_may_come_in_any_order_but_not_clash(self):
        changes = [[0, 60], [5500, 120], [6000, 90]]
        tables = [self.run_program(PACE, self.manifest(refresh=each)).stdout
                  for each in (changes, [changes[0], changes[2], changes[1]], changes[:2])]
        self.assertEqual(tables[0], tables[1])
        self.assertNotEqual(tables[0], tables[2])
        self.assertIn("two rates", self.run_program(PACE, self.manifest(refresh=[[0, 60], [0, 90]]), status=2).stderr)

    def test_a_manifest_with_no_trace_is_an_error(self):
        (self.folder / "empty.json").write_text('{"traces": []}')
        self.assertIn("no trace", self.run_program(PACE, "empty.json", status=2).stderr)

    def test_coverage_follows_links_once_and_counts_what_it_leaves(self):
        for name in "all", "elsewhere":
            (self.folder / name).mkdir()
            shutil.copy(PHONE, self.folder / name)
        (self.folder / "all/linked").symlink_to("../elsewhere")
        (self.folder / "all/circle").symlink_to(".")
        (self.folder / "all/notes.txt").touch()
        os.mkfifo(self.folder / "all/pipe.json")
        done = self.run_program(INFO, "coverage", "--json", "all")
        counts = json.loads(done.stdout)
        self.assertEqual([counts[key] for key in ("reports", "unreadable", "passed_over")], [2, 1, 1])
        self.assertIn("pipe.json", done.stderr)


class Text(Files):
    def test_any_language_is_printed_as_it_is(self):
        name = "Größe 手机.json"
        self.assertIn(name, self.run_program(INFO, name, status=2).stderr)
        (self.folder / name).write_text('{"Größe": }')
        self.assertIn(name, self.run_program(INFO, name, status=2).stderr)
        shutil.copy(PHONE, self.folder / name)
        self.assertIn(name, self.run_program(INFO, name).stdout)

    def test_nothing_that_steers_a_terminal_gets_through(self):
        name = "a\x1b[2J\x9b\u202e"
        escaped = r"a\u001b[2J\u009b\u202e"
        self.assertIn(escaped, self.run_program(PACE, self.manifest(name)).stdout)
        self.assertIn(escaped, self.run_program(PACE, name, status=2).stderr)
        self.assertIn(escaped, self.run_program(INFO, name, status=2).stderr)
        report = self.run_program(BIN / "vkeel-phone", "--quiet", "--property", f"ro.hardware={name}", "--", INFO,
                                  "bug-report")
        self.assertIn(escaped, report.stdout)

    def test_a_name_is_never_a_formula(self):
        rows = list(csv.reader(self.run_program(PACE, self.manifest("=1+1")).stdout.splitlines()))
        self.assertEqual(rows[1][0], "'=1+1")


class Cost(Files):
    def test_checking_many_reports_takes_the_memory_of_few(self):
        names = [f"{number}.json" for number in range(120)]
        for name in names:
            (self.folder / name).symlink_to(PHONE)
        few, many = (self.peak_kib(INFO, "check", "--json", *names[:count]) for count in (20, 120))
        self.assertLess(many - few, 10_000)

    def test_a_huge_list_of_nothing_is_refused_early(self):
        (self.folder / "huge.json").write_text("[" + "{}," * 5_000_000 + "{}]")
        self.assertIn("more than 500000 values", self.run_program(INFO, "huge.json", status=2).stderr)

    def test_changes_of_refresh_cost_no_more_than_their_number(self):
        def seconds(refresh):
            manifest = self.manifest(table="cpu_ms,gpu_ms\n" + "5,6\n" * 10_000, refresh=refresh)
            before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            self.run_program(PACE, manifest)
            return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

        # It is processor time, and a scan of the list for each refresh takes a hundred times as long.
        self.assertLess(seconds([[200 * i, 60] for i in range(18_000)]), 10 * seconds([[0, 60]]) + 0.5)


class Reasons(Files):
    def test_a_verdict_gives_its_reasons_and_the_gpu_as_data(self):
        refusal = json.loads(self.run_program(INFO, "verdict", "--json", "--api-level", "31", PHONE).stdout)["refusal"]
        self.assertEqual(refusal["code"], "no_suitable_device")
        self.assertEqual(refusal["gpus"][0]["name"], json.loads(self.run_program(INFO, "--json", PHONE).stdout)
                         ["made-up-phone.json"]["name"])
        self.assertIn("profile_item", [reason["id"] for reason in refusal["reasons"]])
        early = json.loads(self.run_program(INFO, "verdict", "--json", "--api-level", "28", PHONE).stdout)["refusal"]
        self.assertEqual([(each["id"], each["needed"], each["found"]) for each in early["reasons"]],
                         [("api_level", "29", "28")])


if __name__ == "__main__":
    unittest.main()
