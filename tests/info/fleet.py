"""A folder of made-up phones, for the tests of `vkeel-info phones`."""

import json
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "extras/samples"


def write_report(path, model, maker="Sample", android="13.0", system="android", **properties):
    report = json.loads((SAMPLES / "made-up-database-report.json").read_text("utf-8"))
    report["environment"].update(name=system, version=android)
    report["platformdetails"] = {"android.ProductManufacturer": maker, "android.ProductModel": model}
    report["properties"].update(properties)
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(report), "utf-8")


def write_fleet(folder):
    """Under the legacy preset, One and Trois get Vulkan. Two has a bad driver, and Old has that and Android 6."""
    write_report(folder / "1.json", "One")
    write_report(folder / "2.json", "Two", deviceName="Adreno (TM) 540")
    write_report(folder / "3.json", "Trois", "Échantillon", "9", limits={"maxImageDimension2D": 2048})
    write_report(folder / "10.json", "Old", android="6.0", deviceName="Adreno (TM) 530")
