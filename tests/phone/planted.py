"""A program for the phone whose reports say what a test wants. It runs a real one, and rewrites the report."""

import json
import os
import subprocess
import sys
from pathlib import Path


def command(program, *changes):
    """Each change is the keys of one process's report."""
    return [sys.executable, __file__, program, json.dumps(changes)]


def render_pass(name, read, written, wasted=0):
    sizes = {"read": read, "written": written, "wasted": wasted}
    attachment = {"name": name, "format": "D16_UNORM", "samples": 1, "load": "load", "store": "store", **sizes}
    return {"name": name, "kind": "pass", "width": 96, "height": 160, **sizes, "attachments": [attachment]}


def traffic(frames, *passes):
    return {"read_per_frame": sum(each["read"] for each in passes),
            "written_per_frame": sum(each["written"] for each in passes), "frames": frames, "passes": passes}


def waste(name, size):
    return {"kind": "waste", "count": 8, "text": f"stored {name} in vain", "waste": "dead-store", "pass": name,
            "attachment": name, "bytes": size, "cure": f"do not store {name}"}


if __name__ == "__main__":
    subprocess.run([sys.argv[1]], check=True)
    [path] = Path(os.environ["VKEEL_PHONE_REPORTS"]).glob("*.json")
    report = json.loads(path.read_text())
    for number, change in enumerate(json.loads(sys.argv[2])):
        path.with_stem(path.stem + "x" * number).write_text(json.dumps(report | change))
