#!/usr/bin/env python3
"""Installs vkeel, and tests an activity that does not use it as a studio would, outside the checkout.

VKEEL_NATIVE_APP_GLUE may name the NDK's own glue.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "harness"))
from programs import BIN, ROOT, OnPhone  # noqa: E402

MONKEY = "--strict", "--allow", "idles", "--monkey", "12", "--seed", "3"


class Plain(OnPhone):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.studio = Path(folder.name)
        shutil.copytree(Path(__file__).with_name("plain"), cls.studio, dirs_exist_ok=True)
        (cls.studio / "missing.c").touch()
        glue = [f"-DGLUE={os.environ['VKEEL_NATIVE_APP_GLUE']}"] if "VKEEL_NATIVE_APP_GLUE" in os.environ else []
        for command in (["--install", BIN.parent, "--prefix", "staged"], ["-E", "rename", "staged", "prefix"],
                        ["-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={cls.studio}/prefix", *glue],
                        ["--build", "build"]):
            done = subprocess.run(["cmake", *command], cwd=cls.studio, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
        cls.toolchain = cls.studio / "prefix/share/vkeel/android.toolchain.cmake"
        done = cls.build_engine("game", "-DANDROID_PLATFORM=android-26")
        assert done.returncode == 0, done.stdout
        cls.launcher = cls.studio / "prefix/bin/vkeel-phone"

    @classmethod
    def build_engine(cls, target, *options, folder="engine build"):
        for command in (["-G", "Ninja", "-S", "engine", "-B", folder, "--toolchain", cls.toolchain, *options],
                        ["--build", folder, "--target", target]):
            done = subprocess.run(["cmake", *command], cwd=cls.studio, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                  text=True)
            if done.returncode != 0:
                break
        return done

    def launch(self, *options, mistake="", status=0):
        return self.on_phone("--activity", self.studio / "build/libgame.so", "--property", f"debug.mistake={mistake}",
                             *options, status=status)

    def test_each_tool_is_installed_and_tells_its_version(self):
        version = self.run_program(ROOT / "tools/version.py").stdout
        for tool in "vkeel-info", "vkeel-pace", "vkeel-phone", "vkeel-shader":
            self.assertEqual(self.run_program(self.launcher.with_name(tool), "--version").stdout, f"{tool} {version}")

    def test_it_goes_to_the_background_and_comes_back_on_either_clock(self):
        (self.folder / "red.txt").write_text("255")
        for vsync in "off", "virtual":
            done = self.launch("--strict", "--assets", ".", "--screenshot", "a.png", "--script", f"vsync {vsync}",
                               "--script", "5: touch 7 9; +50: lose-window; +0.1s: regain-window; +5: quit")
            self.assertEqual((done.report["surfaces"], done.report["live_objects"]), (2, {}))
            self.assertEqual(re.findall("I/plain: (.*)", done.stderr), ["action 0 at 7, 9", "action 1 at 7, 9"])
            self.assertEqual(self.picture("a.png")[0][0], (255, 102, 204))

    def test_with_no_mistake_it_survives_the_monkey(self):
        for level in 24, 28, 30, 33, 35, 37:
            with self.subTest(level):
                self.assertLessEqual(self.launch(*MONKEY, "--api-level", level).kinds, {"idles"})

    def test_the_monkey_finds_and_names_each_classic_mistake_and_its_script_does_so_again(self):
        for mistake, kind, words in (
                ("no-pre-rotation", "rotated", "left the rotation to the compositor"),
                ("misses-flip", "rotated", "preTransform was not the display's transform"),
                ("unswapped-extent", "stretched", "the swapchain was not the window's size"),
                ("opaque", "parameters", "compositeAlpha is { Opaque }, and Android offers { Inherit }"),
                ("no-wait", "images-in-use", "without waiting for the GPU"),
                ("never-acquires", "window-release", "more often than it had acquired it"),
                ("keeps-drawing", "window-gone", "after onNativeWindowDestroyed had returned")):
            with self.subTest(mistake):
                found = self.launch(*MONKEY, "--save-script", "monkey.txt", mistake=mistake, status=3)
                again = self.launch(*MONKEY[:3], "--script", "monkey.txt", mistake=mistake, status=3)
                for done in found, again:
                    self.assertIn(kind, done.kinds)
                    self.assertIn(words, done.stderr)

    def test_one_that_never_draws_again_or_never_answers_is_ended_and_named(self):
        for mistake, kind, words in ("one-window", "no-return", "never drew again"), \
                                    ("deadlock", "not-responding", ": onNativeWindowDestroyed"):
            script = ("5: lose-window; +10ms: regain-window; patience 0.5; +1: quit" if mistake == "one-window"
                      else "5: patience 2; lose-window")
            done = self.launch("--script", script, mistake=mistake, status=124)
            self.assertIn(kind, done.kinds)
            self.assertIn(words, done.stderr)

    def test_an_engine_on_volk_that_the_toolchain_file_built_survives_the_monkey(self):
        for level in 26, 35:
            done = self.on_phone("--activity", self.studio / "engine build/libgame.so", *MONKEY, "--api-level", level)
            self.assertLessEqual(done.kinds, {"idles"})
            self.assertGreater(done.report["surfaces"], 0)

    def test_that_engine_finds_androids_libraries_assets_and_sensors(self):
        (self.folder / "levels/more").mkdir(parents=True)
        for name in "b.txt", "a.txt":
            (self.folder / "levels" / name).write_text("0123456789")
        done = self.on_phone("--activity", self.studio / "engine build/libgame.so", "--assets", ".", "--api-level", 33,
                             "--script", "2: quit")
        self.assertEqual(re.findall("I/survey: (.*)", done.stderr), [
            "libvulkan.so.1 is missing", "libvulkan.so opens", "libc.so opens", "libplugin.so opens",
            "a.txt ends in 789", "b.txt ends in 789", "Accelerometer has 0 events", "no light sensor",
            "EGL can draw to a window", "wrapped vibrator", "no hardware buffer", "no sound",
            "built for 26, runs on 33, targets 33", "caught its own exception"])
        self.assertEqual(done.report["services"]["faked_calls"], dict.fromkeys((
            "ASensorEventQueue_enableSensor", "ASensorEventQueue_getEvents", "ASensorManager_getDefaultSensor",
            "AHardwareBuffer_allocate", "android_get_application_target_sdk_version",
            "oboe::AudioStreamBuilder::openStream", "AttachCurrentThread"), 1))

    def test_exceptions_work_with_the_shared_cpp_library_too(self):
        build = self.folder / "shared"
        done = self.build_engine("game", "-DANDROID_PLATFORM=26", "-DANDROID_STL=c++_shared", folder=build)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertIn("libc++_shared.so", self.run_program("ldd", build / "libgame.so").stdout)
        self.assertIn("caught its own", self.on_phone("--activity", build / "libgame.so", "--script", "2: quit").stderr)

    def test_a_link_fails_with_the_name_of_every_missing_function(self):
        names = {f"AMissing_call{number}" for number in range(30)}
        (self.studio / "missing.c").write_text(
            "".join(f"void {name}(void); void use_{name}(void) {{ {name}(); }}\n" for name in names))
        adapted = subprocess.run(["cmake", "--build", "build", "--target", "missing"], cwd=self.studio,
                                 stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        for done in adapted, self.build_engine("missing"):
            self.assertNotEqual(done.returncode, 0)
            self.assertEqual(set(re.findall(r"undefined .*?(AMissing_call\d+)", done.stdout)), names)

    def test_the_toolchain_file_refuses_what_it_cannot_build(self):
        for option, words in ("ANDROID_ABI=armeabi-v7a", "this machine's code"), ("ANDROID_PLATFORM=new", "API level"):
            done = self.build_engine("game", f"-D{option}", folder=self.folder / option)
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(words, " ".join(done.stdout.split()))

    def test_the_check_up_flips_back_and_quotes_a_failed_assert(self):
        done = self.run_program(self.launcher, "--check-up", "--levels", "35", "--property",
                                "debug.mistake=rebuilds-once", "--activity", self.studio / "build/libgame.so", status=3)
        self.assertRegex(done.stdout, r"(?m)^flip .*Assertion .game->swapchains < 3")

    def test_the_check_up_names_a_fall_back_to_opengl_es_that_follows_a_swapchain(self):
        others = "rotate,flip,resize,skew,background,background-rotate,pause,recreate,touch,refresh,out-of-date"
        done = self.run_program(self.launcher, "--check-up", "--levels", "35", "--without", others, "--property",
                                "debug.mistake=falls-back", "--activity", self.studio / "engine build/libgame.so")
        self.assertIn("At API level 35 it drew with OpenGL ES", done.stdout)

    def test_a_slow_driver_does_not_make_a_wait_for_a_frame_time_out(self):
        done = self.launch("--script", "resize 1080x2400; 1: quit", mistake="heavy-frames")
        self.assertGreater(done.report["frames"], 0)

    def test_a_library_that_is_no_activity_is_named(self):
        done = self.on_phone("--activity", BIN.parent / "lib/libvkeel-phone-vulkan.so", status=2)
        self.assertIn("ANativeActivity_onCreate", done.stderr)

    def test_the_manuals_recipe_gives_junit_files_and_pictures(self):
        recipe = re.search(r"## In CI.*?```sh\n(.*?)```", (ROOT / "docs/activities.md").read_text(), re.S)[1]
        (self.folder / "build").symlink_to(self.studio / "build")
        self.run_program("env", f"PATH={self.launcher.parent}:{os.environ['PATH']}", "bash", "-c", recipe)
        suites = [ElementTree.parse(file).getroot() for file in self.folder.glob("results/*.xml")]
        self.assertGreater(len(suites), 3)
        self.assertEqual({suite.get("failures") for suite in suites}, {"0"})
        self.assertEqual(len(list(self.folder.glob("results/*.png"))), len(suites))


if __name__ == "__main__":
    unittest.main()
