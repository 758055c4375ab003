#!/usr/bin/env python3
"""Tests `vkeel-info phones`, and the layouts and rules that the other commands share with it."""

import csv
import io
import json
import os
import shlex
import shutil
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from fleet import SAMPLES, write_fleet, write_report  # noqa: E402
from programs import BIN, PHONE, ROOT, TIERS, Case  # noqa: E402

DATA = os.environ.get("VKEEL_DATA_DIR")
DATABASE, VKJSON, RULES, INSTALLS = (SAMPLES / name for name in (
    "made-up-database-report.json", "made-up-vkjson.json", "rules.json", "installs.csv"))
OLD_ADRENO = "driver rule: Vulkan is unreliable on Adreno 5xx and older"


class Fleet(Case):
    def setUp(self):
        super().setUp()
        self.reports = self.folder / "reports"
        write_fleet(self.reports)

    def info(self, *arguments, status=0):
        return self.run_program(BIN / "vkeel-info", *arguments, status=status)

    def phones(self, *arguments, status=0):
        return self.info("phones", "reports", "--preset", "legacy", *arguments, status=status)

    def summary(self, *arguments):
        return json.loads(self.phones("--json", *arguments).stdout)

    def rows(self, *arguments):
        return {row["file"]: row for row in csv.DictReader(io.StringIO(self.info("phones", *arguments).stdout))}


class Layouts(Fleet):
    def test_both_layouts_give_the_same_values(self):
        features = {"VkPhysicalDeviceFeatures": {"independentBlend": True},
                    "VkPhysicalDeviceVulkan11Features": {"multiview": True, "shaderDrawParameters": True},
                    "VkPhysicalDeviceVulkan12Features": {"shaderFloat16": True}}
        properties = {"VkPhysicalDeviceProperties": {"limits": {"bufferImageGranularity": 64, "minTexelOffset": -16}},
                      "VkPhysicalDeviceVulkan11Properties": {"maxMemoryAllocationSize": 2 ** 33,
                                                             "subgroupSupportedOperations": 1},
                      "VkPhysicalDevicePushDescriptorProperties": {"maxPushDescriptors": 1}}
        formats = {"VK_FORMAT_R8G8B8A8_UNORM": {"VkFormatProperties": {"linearTilingFeatures": 6}}}
        (self.folder / "p.json").write_text(json.dumps({
            "capabilities": {"a": {"extensions": {"VK_KHR_android_surface": 1, "VK_KHR_swapchain": 1},
                                   "features": features, "properties": properties, "formats": formats}},
            "profiles": {"VP_A": {"api-version": "1.1", "capabilities": ["a"]}}}))
        for report in (DATABASE, VKJSON):
            self.assertEqual(json.loads(self.info("check", "--json", "--profile", "p.json", report).stdout), {
                report.name: {"VP_A": {
                    "verdict": "fail", "unmet": ["format:VK_FORMAT_R8G8B8A8_UNORM.linearTilingFeatures"],
                    "unknown": ["property:VkPhysicalDevicePushDescriptorProperties.maxPushDescriptors"]}}})
            self.assertIn("has 0x2,", self.info("check", "--profile", "p.json", report).stdout)
            self.assertRegex(self.info(report).stdout, r"512\.502\.0\n.* Sample driver\n.* Made up for tests")
            shown = self.run_program(BIN / "vkeel-phone", "--quiet", "--device", report, "--", BIN / "vkeel-info")
            self.assertIn("Adreno (TM) 612", shown.stdout)

    def test_a_verdict_takes_the_level_from_the_report_or_says_that_it_has_none(self):
        self.assertRegex(self.info("verdict", "reports/3.json").stdout, "^gles\n.*but this is 28")
        self.assertNotIn("API level", self.info("verdict", "--api-level", "30", "reports/3.json").stdout)
        self.assertRegex(self.info("verdict", "--preset", "legacy", VKJSON).stdout, "^vulkan\n.*no Android version")

    def test_strict_turns_an_unwelcome_result_into_the_exit_code(self):
        self.info("verdict", "--strict", DATABASE, status=1)
        self.info("verdict", "--strict", "--preset", "legacy", DATABASE)
        self.info("check", "--strict", "--profile", TIERS, PHONE, status=1)
        self.info("check", "--strict", "--profile", "none", PHONE)
        self.phones("--strict", "--min-share", "50")
        self.assertIn("below 50.1%", self.phones("--min-share", "50.1", status=1).stderr)
        (self.reports / "cut.json").write_text(DATABASE.read_text()[:900])
        self.assertIn("cut.json", self.phones().stderr)
        self.assertIn("1 file that could not be read", self.phones("--strict", status=1).stdout)
        self.info("coverage", "--strict", "reports", status=1)

    @unittest.skipUnless(DATA, "it needs the outside data")
    def test_each_real_report_gets_its_verdict(self):
        rows = self.rows("--csv", Path(DATA, "database"))
        self.assertEqual({file[:-5]: row["reasons"].split(";")[0][:35] for file, row in rows.items()}, {
            "1438": "API level below 29", "8046": "", "27094": "lacks VK_GOOGLE_display_timing", "29246": "",
            "36593": "lacks linear tiling of compressed f", "38086": "driver rule: Vulkan is unreliable o",
            "38420": "", "38859": ""})
        self.assertEqual([rows["29246.json"][key] for key in ("model", "android", "gpu", "driver", "verdict")],
                         ["Google Pixel 6", "14", "Mali-G78", "47.0.0", "vulkan"])
        for options, refused in ((["--preset", "broad"], []), (["--preset", "broad", "--rules", RULES], ["29246"])):
            rows = self.rows("--csv", Path(DATA, "database"), *options)
            self.assertEqual({file[:-5] for file in rows if rows[file]["verdict"] == "gles"},
                             {"1438", "38086", *refused})


class Shares(Fleet):
    def test_a_reason_names_the_models_that_it_alone_excludes(self):
        summary = self.summary()
        self.assertEqual(summary["shares"]["vulkan"], 50)
        self.assertEqual(summary["reasons"], [
            {"reason": "API level below 24", "share": 25, "alone": {"share": 0, "models": []}},
            {"reason": OLD_ADRENO, "share": 50, "alone": {"share": 25, "models": ["Sample Two"]}}])
        self.assertEqual([(part["name"], part["share"], part["vulkan"]) for part in summary["by_android"]],
                         [("6", 25, 0), ("9", 25, 100), ("13", 50, 50)])
        self.assertEqual([(part["name"], part["vulkan"]) for part in summary["by_gpu_family"]],
                         [("Adreno 5xx", 0), ("Adreno 6xx", 100)])
        self.assertRegex(self.phones().stdout, "(?s)^50.0% of models get Vulkan.*no market share.*older\n +Sample Two")

    def test_a_model_counts_once_by_its_newest_report_and_other_systems_not_at_all(self):
        write_report(self.reports / "0.json", "TWO", "sample", "14.0")
        write_report(self.reports / "desktop.json", "PC", system="windows")
        shutil.copy(VKJSON, self.reports / "on my desk.json")
        summary = self.summary()
        self.assertEqual((summary["shares"]["vulkan"], summary["shares"]["vulkan_unsure"]), (80, 20))
        self.assertEqual((summary["models_whose_reports_disagree"], summary["files"]["other_systems"]), (1, 1))
        self.assertEqual([row["model"] for row in self.rows("--csv", "reports").values()],
                         ["sample TWO", "Sample One", "Sample Two", "Échantillon Trois", "Sample Old", "on my desk"])

    def test_dumps_of_one_file_name_are_different_phones(self):
        for desk in ("a", "b"):
            (self.reports / desk).mkdir()
            shutil.copy(VKJSON, self.reports / desk / "phone.json")
        self.assertLessEqual({"a/phone", "b/phone"}, {model["model"] for model in self.summary()["models"]})

    def test_tiers_split_the_models_and_a_comparison_says_who_is_lost(self):
        tiers = self.summary("--profile", TIERS, "--profile", "none")["by_tier"]
        self.assertEqual([(part["name"], part["models"]) for part in tiers],
                         [("VP_SAMPLE_low", 1), ("none", 1), ("OpenGL ES", 2)])
        comparison = self.summary("--compare", TIERS)["comparison"]
        self.assertEqual(comparison["lost"], {"share": 25, "models": ["Échantillon Trois"]})
        self.assertRegex(comparison["reasons"][0]["reason"], "^maxImageDimension2D is not at least")
        self.assertEqual(self.summary("--compare", "none")["comparison"]["gained"]["models"], ["Sample Two"])

    def test_names_stay_text(self):
        write_report(self.reports / "4.json", '1+1,"\x1b[2J小米', "=cmd|", deviceName="Mali-T8", vendorID=0x13B5)
        self.assertEqual(self.rows("--csv", "reports")["4.json"]["model"], "'=cmd| 1+1,\"\\u001b[2J小米")
        self.assertIn('=cmd| 1+1,"\\u001b[2J小米', self.phones("--csv", "list.csv").stdout)
        self.assertEqual((self.folder / "list.csv").read_text("utf-8")[:5], "\ufefffile")

    def test_a_bad_command_line_writes_nothing(self):
        shutil.copy(INSTALLS, self.folder)
        for arguments, message in ((["--csv", "--json"], "only one of"), (["--compare", "braod"], "braod is neither"),
                                   (["--json", "reports/1.json"], "would be lost"),
                                   (["--weights", "installs.csv", "--csv", "installs.csv"], "both input and output")):
            done = self.phones(*arguments, status=2)
            self.assertEqual((message in done.stderr, done.stdout), (True, ""), done.stderr)
        self.assertIn("DIR", self.info("phones", "--csv", status=2).stderr)

    def test_no_output_replaces_a_damaged_report_or_another_output(self):
        (self.reports / "cut.json").write_text("{")
        os.link(self.reports / "cut.json", self.folder / "link")
        self.assertIn("both input and output", self.phones("--html", "new", "--csv", "link", status=2).stderr)
        self.assertIn("two outputs", self.phones("--csv", "new", "--json", "./new", status=2).stderr)
        self.assertEqual(((self.folder / "link").read_text(), (self.folder / "new").exists()), ("{", False))
        for _ in range(2):
            self.phones("--json", "reports/result.json")

    def test_only_a_number_is_a_limit(self):
        for option in "--min-share", "--top":
            for value in "nan", "-nan", "inf", "":
                with self.subTest(option + value):
                    self.assertIn(option, self.phones(option, value, status=2).stderr)


class Weights(Fleet):
    def weighed(self, text, *arguments, encoding="utf-8", status=0):
        (self.folder / "w.csv").write_bytes(text.encode(encoding))
        done = self.phones("--weights", "w.csv", "--json", *arguments, status=status)
        if status:
            return done.stderr
        summary = json.loads(done.stdout)
        return {each["model"]: each["weight"] for each in summary["models"] + summary["no_report"]}

    def test_shares_are_of_players_and_those_with_no_report_are_listed(self):
        summary = self.summary("--weights", INSTALLS)
        self.assertEqual([summary["shares"][key] for key in ("vulkan", "gles", "no_report")], [82.5, 12.5, 5])
        self.assertEqual(summary["no_report"], [{"model": "Other Unheard of", "weight": 1000, "share": 5}])
        self.assertRegex(self.phones("--weights", INSTALLS).stdout, r"(?s)^82.5% of players.*1000 +Other Unheard of")

    def test_a_table_is_read_as_any_spreadsheet_saves_it(self):
        for text, encoding in (
                ("Model,Installs\nOne,12500\ne\u0301chantillon\u00a0Trois,40\n", "utf-8-sig"),
                ("Installs\tModel\r\n12500\tsample  ONE\r\n40\tTrois", "utf-16"),
                ('Players, by phone\n\n Model ,Installs,\nOne,"12,500",\n,,\nTrois,40\nTotal,"12,540"\n', "utf-8"),
                ("sep=;\rModel;Installs\rOne;12.500\rTrois;40\r;12.540\r", "utf-8"),
                ("Model;Weight\nOne;12\u202f000,00\nTrois;40,0\nModel;Weight\nOne;5E+2\nTwo;\n", "utf-8"),
                ("Date,Device,Daily Device Installs,Active Device Installs\n2026-01-01,One,1,12000\n"
                 "2026-01-02,One,2,13000\n2026-01-02,Trois,3,80\n", "utf-16")):
            with self.subTest(text):
                self.assertEqual(self.weighed(text, encoding=encoding), {"Sample One": 12500, "Échantillon Trois": 40})
        self.assertEqual(self.weighed("Gerät;Tag;Nutzer\nOne;1;2,5 %\n", "--model-column", "Gerät", "--weight-column",
                                      "nutzer"), {"Sample One": 2.5})

    def test_code_names_are_looked_up_and_shared_among_a_phones_variants(self):
        (self.folder / "names.csv").write_text(
            "Retail Branding,Marketing Name,Device,Model\nSample,Star,lynx,One\nSample,Star,lynx,Two\n"
            "Sample,Star,lynx,X\n", "utf-16")
        self.assertEqual(self.weighed("Device,Installs\nlynx,10\n", "--names", "names.csv"),
                         {"Sample One": 5, "Sample Two": 5})
        self.assertIn("give --names", self.phones("--weights", "w.csv").stderr)

    def test_a_row_that_is_the_sum_of_others_is_a_total_whatever_it_is_called(self):
        for text in ("Model,Users\n,100\nOne,60\nTwo,25\nTrois,15\n",
                     "Model,Users\nOne,60\nTwo,25\nTrois,15\nGesamtergebnis,100\n",
                     "Model,Users\n合计,100\nOne,60\nTwo,25\nTrois,15\n合计,100\n",
                     "Model,Share\nOne,60%\nTwo,25%\nTrois,15%\nSumme,101%\n",
                     "Maker,Model,Users\nSample,One,60\n,Two,25\nSample Ergebnis,,85\n"
                     "Échantillon,Trois,15\nÉchantillon Ergebnis,,15\nAlles,,100\n",
                     "Maker,Model,Users\nSample,,85\nSample,One,60\nSample,Two,25\nÉchantillon,Trois,15\n",
                     "Maker,Model,Users\nSample,One,60\nSample,Two,25\nSample,Alle,85\n"
                     "Échantillon,Trois,15\nÉchantillon,Alle,15\n",
                     "Model,Users\nA,85\nOne,60\nTwo,25\nB,15\nTrois,15\nC,100\n",
                     "Model,Users\nOne,60\nA Summe,60\nTwo,25\nB Summe,25\nTrois,15\nC Summe,15\n",
                     "Date,Model,Users\n1,One,60\n1,Two,50\n1,Alle,110\n2,One,60\n2,Trois,30\n2,Alle,90\n"
                     ",,200\n"):
            with self.subTest(text):
                self.assertEqual(self.weighed(text), {"Sample One": 60, "Sample Two": 25, "Échantillon Trois": 15})

    def test_a_model_is_no_total_although_its_players_happen_to_be_a_sum(self):
        for counts in ({"Sample One": 50, "X": 30, "Y": 20}, {"Sample One": 5, "X": 5},
                       {"Sample One": 900, "X": 2, "Y": 1, "Z": 1}, {"W": 1, "X": 1, "Y": 1, "Z": 1},
                       {"Sample One": 500, "X": 300, "Y": 200, "Z": 100}):
            with self.subTest(counts):
                rows = "".join(f"{name},{count}\n" for name, count in counts.items())
                self.assertEqual(self.weighed("Model,Users\n" + rows), counts)

    def test_a_row_that_may_be_a_total_is_refused(self):
        for rows, row in ((",950\nOne,600\nTwo,400\n", 2), ("One,600\nTwo,250\nTrois,150\nSumme,990\n", 5),
                          ("One,60\nTwo,25\nZwischensumme,85\nTrois,15\n", 4), ("One,6\nA,6\nTwo,2\nB,2\n", 5),
                          ("One,50\nTwo,40\nA,30\nB,20\nC,10\nSumme,400\n", 7)):
            with self.subTest(rows):
                self.assertRegex(self.weighed("Model,Users\n" + rows, status=2), f"row {row}: .*may be a total")

    def test_only_a_column_that_counts_players_is_taken_for_them(self):
        for text in "Rank,Model\n1,One\n2,Two\n", "Model,Year\nOne,2021\nTwo,2019\n":
            self.assertIn("no column counts players", self.weighed(text, status=2))
        self.assertIn("two columns", self.weighed("Model,Users,Users\nOne,1,2\n", status=2))

    def test_the_result_says_which_columns_were_used_and_which_rows_were_totals(self):
        self.weighed("Rank,Brand,Model,Users,Installs\n1,Sample,One,1,7\n2,Sample,Two,1,3\n,,,2,10\n")
        said = self.phones("--weights", "w.csv").stdout
        self.assertIn('Players are from the column "Installs", models from "Model", and makers from "Brand".', said)
        self.assertIn("Left out as totals: row 4.", said)

    def test_a_phone_never_gets_the_verdict_of_another_makers(self):
        write_report(self.reports / "4.json", "Note", "Xiaomi")
        write_report(self.reports / "5.json", "Two", "Rival Mobile Ltd")
        self.assertEqual(self.weighed("Brand,Model,Users\nOppo,One,9\nRedmi,Note,5\nRIVAL,Two,2\n"),
                         {"Oppo One": 9, "Xiaomi Note": 5, "Rival Mobile Ltd Two": 2})
        self.assertEqual(self.weighed("Model,Users\nTwo,9\nOne,1\n"), {"Two": 9, "Sample One": 1})
        self.assertIn("several makers", self.phones("--weights", "w.csv").stdout)

    def test_a_code_name_stands_for_what_the_list_says_and_for_one_brand(self):
        write_report(self.reports / "4.json", "Odin", "AYN")
        (self.folder / "names.csv").write_text(
            "Retail Branding,Marketing Name,Device,Model\nSample,Mix,odin,Two\nAYN,Odin,sdm845,Odin\n"
            "Sample,A,lynx,One\nOther,B,lynx,Nine\nOther,C,puma,Trois\n")
        for text, weights in (("Device,Users\nodin,9\nlynx,5\npuma,2\n", {"Sample Two": 9, "lynx": 5, "puma": 2}),
                              ("Brand,Device,Users\nSample,lynx,9\nOther,lynx,5\n", {"Sample One": 9, "Other lynx": 5}),
                              ("Model,Users\nOdin,9\n", {"AYN Odin": 9})):
            with self.subTest(text):
                self.assertEqual(self.weighed(text, "--names", "names.csv"), weights)

    def test_a_play_console_download_has_a_column_for_each_model(self):
        def download(*values, metric="Installed audience"):
            header = ",".join(f'"{metric} (All users, Unique users, Per interval, Daily): {each}"' for each in values)
            return f'Date,{header},Notes\n"Aug 1, 2026","2,000","1,000",500,\n"Aug 2, 2026","2,200","1,200",500,New\n'

        self.assertEqual(self.weighed(download("All devices", "One", "Two")),
                         {"Sample One": 1100, "Sample Two": 500, "(other devices)": 500})
        for values in ("All countries / regions", "Kenya", "One"), ("Android 13", "Android 14", "Android 15"):
            self.assertIn("split by device", self.weighed(download(*values), status=2))
        crashes = download("All devices", "One", "Two", metric="Crashes")
        self.assertIn("no column counts", self.weighed(crashes, status=2))

    def test_a_table_that_cannot_be_trusted_names_the_cause(self):
        for text, encoding, message in (
                ("Model,Installs\nÉchantillon,1\n", "cp1252", "save it as CSV UTF-8"),
                ("PK\x03\x04", "ascii", "a workbook"),
                ("One,5\nTwo,6\n", "ascii", "--model-column"),
                ("Model,A,B\nOne,1,2\n", "ascii", "--weight-column which of these holds the players: Model, A, B"),
                ("Model,Installs\r\n\r\nOne,12,500\r\n", "ascii", "row 3: it has more cells"),
                ("Model,Installs\nOne,-4\n", "ascii", 'row 2: "-4"'),
                ("Model,Installs\nOne,1.2K\n", "ascii", "not a number"),
                ("Model;Weight\nOne;1,5\nTwo;2.5\n", "ascii", "row 3"),
                ("Model;Weight\nOne;1,500\nTwo;25\n", "ascii", "thousands or a fraction"),
                ('Model,Installs\n"One,5\nTwo,6\n', "ascii", "quotation mark"),
                ("Model,Installs\nOne,0\n", "ascii", "no row below it has any players")):
            with self.subTest(text):
                self.assertIn(message, self.weighed(text, encoding=encoding, status=2))


class Rules(Fleet):
    def test_rules_apply_to_a_reports_model_and_a_bad_file_is_named(self):
        self.assertEqual(self.rows("--csv", "reports", "--preset", "none", "--rules", RULES)["2.json"]["reasons"],
                         "driver rule: it dies at start-up")
        (self.folder / "two.json").write_text('{"format": 1, "rules": [{"reason": "ours", "name": "*540"}]}')
        self.assertEqual(self.summary("--rules", "two.json")["reports"][1]["reasons"],
                         ["driver rule: ours", OLD_ADRENO])
        self.assertIn("it dies", self.info("verdict", "--rules", RULES, "reports/2.json").stdout)
        (self.folder / "bad.json").write_text(RULES.read_text().replace("vendor_id", "vendor"))
        self.assertIn('bad.json: at "/rules/0/vendor"', self.phones("--rules", "bad.json", status=2).stderr)

    def test_embedded_rules_compile_and_hold_what_the_file_does(self):
        self.info("embed", RULES, "--namespace", "ours", "-o", "rules.hpp")
        (self.folder / "none.json").write_text('{"format": 1, "rules": []}')
        self.info("embed", "none.json", "--namespace", "none", "-o", "none.hpp")
        (self.folder / "main.cpp").write_text("""#include "rules.hpp"
            #include "none.hpp"
            #include <vkeel/support/requirements.hpp>
            using namespace vkeel;
            constexpr auto r = Requirements{.rules = ours::rules}.rules;
            static_assert(r.size() == 4 && none::rules.empty() && ours::quirks.absent.has(Quirk::empty_submit_hangs));
            static_assert(r[0].effect == RuleEffect::deny && r[0].reason == "this build hangs");
            static_assert(r[0].vendor_id == vendor::arm && r[0].driver_info == "v1.r47p0-01eac0.32ea38cf*");
            static_assert(r[1].effect == RuleEffect::allow && r[1].name == "Adreno (TM) 540" && r[1].mesa == false);
            static_assert(r[1].device_id == 0x5040001U && r[1].type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU);
            static_assert(r[2].property == "ro.product.model" && r[2].property_value == "Two");
            static_assert(r[2].api_level_below == 34 && r[3].api_level_from == 30 && r[3].extras.starts_with("VK_G"));
            static_assert(r[3].driver_from == DriverVersion{512, 502});
            static_assert(r[3].driver_below == DriverVersion{512, 615, 1});
            static_assert(r[3].quirks.present == Quirks{Quirk::rebuild_destroys_images});
            static_assert(r[3].quirks.absent == Quirks{Quirk::desired_time_sticks});
            """)
        self.run_program(*shlex.split(os.environ.get("CXX", "c++")), "-std=c++20", "-fsyntax-only", "-Wall", "-Wextra",
                         "-Werror", "-I", ROOT / "include", "main.cpp")


if __name__ == "__main__":
    unittest.main()
