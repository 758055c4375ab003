"""The official profiles as `constexpr` data, in one header for each profile and its former name."""

import json
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from catalogue import Catalogue, Fact, array
from output import header

Json = dict[str, Any]
NOTE = "The requirements are those of the official profiles, by Google and The Khronos Group (Apache-2.0)."
TILINGS = ["linearTilingFeatures", "optimalTilingFeatures", "bufferFeatures"]
IMPLIED = ["VkPhysicalDeviceFeatures.", "VkPhysicalDeviceProperties.limits."]


def providers(terms: str) -> str:
    return "nullptr" if terms == "1.0" else f'"{terms}"'


def cpp_name(profile: str) -> str:
    name = profile.lower().removeprefix("vp_").removeprefix("khr_")
    return name.replace("vulkan_profile_", "").removesuffix("_requirements")


def file_name(profile: str) -> str:
    return re.sub("baseline_|_minimums", "", cpp_name(profile)) + ".hpp"


def flatten(members: Json, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in members.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


class Writer:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.values = catalogue.registry.values

    def mask(self, names: list[str]) -> int:
        bits = 0
        for name in names:
            bits |= self.values[name]
        return bits

    def numbers(self, fact: Fact, value: Any) -> list[int]:
        if fact.type.startswith("flags"):
            return [self.mask(value)]
        if fact.type == "name":
            return [self.values[value]]
        elements = value if fact.count > 1 else [value]
        if fact.type == "real":
            return [struct.unpack("<I", struct.pack("<f", each))[0] for each in elements]
        return [int(each) % 2**64 for each in elements]

    def items(self, block: Json) -> Iterator[str]:
        catalogue = self.catalogue
        assert block.keys() <= {"extensions", "features", "properties", "formats"}, block.keys()
        for name in block.get("extensions", {}):
            yield f'Kind::{"instance" if catalogue.extensions[name] else "device"}_extension, "{name}"'
        for section, kind, facts in ("features", "feature", catalogue.features), (
                "properties", "property", catalogue.properties):
            for spelling, members in block.get(section, {}).items():
                for member, value in flatten(members):
                    fact = facts[catalogue.registry.resolve(spelling)][member]
                    name = f"{spelling}.{member}".removeprefix(IMPLIED[0]).removeprefix(IMPLIED[1])
                    numbers = ", ".join(f"{number}U" for number in self.numbers(fact, value))
                    yield (f'Kind::{kind}, "{name}", {providers(fact.home.providers)}, {fact.place()}, '
                           f"Rule::{fact.rule}, {{{numbers}}}")
        for name, structs in block.get("formats", {}).items():
            known = catalogue.formats[name]
            masks = [self.mask([bit for s in structs.values() for bit in s.get(tiling, [])]) for tiling in TILINGS]
            yield (f'Kind::format, "{name}", {providers("|".join(known.providers))}, {{{known.value}}}, '
                   f"Rule::all_bits, {{{', '.join(map(hex, masks))}}}")

    def file(self, profiles: dict[str, tuple[Json, Json]]) -> str:
        tables: dict[tuple[str, ...], str] = {}
        parts: list[str] = []

        def table(row_type: str, name: str, rows: list[str]) -> str:
            """A former name shares the tables of its successor."""
            key = tuple(sorted(rows))
            if key not in tables:
                tables[key] = name
                parts.append(array(row_type, name, rows))
            return tables[key]

        definitions = []
        for name, (profile, blocks) in sorted(profiles.items(), key=lambda each: len(cpp_name(each[0]))):
            own = cpp_name(name)
            wanted = profile["capabilities"]
            rows = [row for block in wanted if isinstance(block, str) for row in self.items(blocks[block])]
            items = "detail::" + table("Item", own + "_items", list(dict.fromkeys(rows)))
            choices = []
            for number, group in enumerate(each for each in wanted if isinstance(each, list)):
                options = [
                    f'"{block}", ' + table("Item", f"{own}_option_{number}_{i}", list(self.items(blocks[block])))
                    for i, block in enumerate(group)
                ]
                choices.append(table("ProfileOption", f"{own}_choice_{number}", options))
            one_of = "detail::" + table("ProfileChoice", own + "_choices", choices) if choices else "{}"
            bases = [f"&profiles::{cpp_name(parent)}" for parent in profile.get("profiles", [])]
            parents = "detail::" + table("const Profile*", own + "_parents", bases) if bases else "{}"
            version = profile["api-version"].replace(".", ", ")
            fields = f'"{name}", {{{version}}}, {items}, {one_of}, {parents}'
            definitions.append(f"/// The official {name}.\ninline constexpr Profile {own}{{{fields}}};")

        includes = {file_name(parent) for profile, _ in profiles.values() for parent in profile.get("profiles", [])}
        body = (
            "namespace detail {\n\n" + "\n".join(parts) + "\n}  // namespace detail\n\nnamespace profiles {\n"
            + "\n".join(definitions) + "\n}  // namespace profiles\n"
        )
        paths = [f'"{each}"' for each in ["../profile.hpp", *sorted(includes)]]
        return header(self.catalogue.registry, paths, body, "vkeel", NOTE)


def profile_headers(catalogue: Catalogue, folder: Path) -> dict[str, str]:
    files: dict[str, dict[str, tuple[Json, Json]]] = {}
    for path in sorted(folder.glob("VP_*.json")):
        document = json.loads(path.read_text("utf-8-sig"))
        for name, profile in document["profiles"].items():
            files.setdefault(file_name(name), {})[name] = profile, document["capabilities"]
    if not files:
        raise FileNotFoundError(f"{folder} holds no VP_*.json")
    writer = Writer(catalogue)
    headers = {name: writer.file(profiles) for name, profiles in files.items()}
    rows = [f"&{cpp_name(name)}" for name in sorted(name for profiles in files.values() for name in profiles)]
    includes = [f'"{name}"' for name in sorted(files)]
    headers["all.hpp"] = header(catalogue.registry, includes, "/// Under both their names.\n" +
                                array("const Profile*", "all", rows), "vkeel::profiles",
                                "Every built-in profile. A program that names `profiles::all` holds them all.")
    return headers
