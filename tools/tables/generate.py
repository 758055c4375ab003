#!/usr/bin/env python3
"""Writes vkeel's generated headers from the Vulkan registry and profiles, or checks that they are current."""

import argparse
import dataclasses
import sys
from pathlib import Path

from access import access_table
from catalogue import Catalogue
from output import header
from packing import Packer, name_hash
from profiles import profile_headers
from registry import Alternatives, Registry, Struct, for_vulkan

INCLUDE = Path(__file__).resolve().parents[2] / "include" / "vkeel"
INSTANCE_HANDLES = ("VkInstance", "VkPhysicalDevice")


def feature_structs(registry: Registry) -> list[Struct]:
    base = dataclasses.replace(
        registry.structs["VkPhysicalDeviceFeatures"], stype=registry.structs["VkPhysicalDeviceFeatures2"].stype
    )
    return [base, *registry.extending("VkPhysicalDeviceFeatures2")]


def feature_table(registry: Registry) -> str:
    structs = feature_structs(registry)
    summaries = {m.name: (s.stype, i) for s in structs if s.is_summary for i, m in enumerate(s.members)}
    counts = "".join(f"    {{{s.stype}, {len(s.members)}}},  // {s.name}\n" for s in structs)
    # Only a struct that is itself in core has twins: VK_EXT_buffer_device_address merely shares member names.
    twins = "".join(
        f"    {{{s.stype}, {summaries[m.name][0]}, {i}, {summaries[m.name][1]}}},  // {m.name}\n"
        for s in structs
        if s.version and not s.is_summary
        for i, m in enumerate(s.members)
        if m.name in summaries
    )
    return header(
        registry,
        ["<cstdint>", '"needs_cpp20.hpp"'],
        "struct FeatureStruct { std::uint32_t structure, count; };\n"
        f"inline constexpr FeatureStruct feature_structs[] = {{\n{counts}}};\n\n"
        "/// A member of a promoted struct, and the same feature in VkPhysicalDeviceVulkan1xFeatures.\n"
        "struct FeatureTwin { std::uint32_t structure; std::uint8_t core_structure, index, core_index; };\n"
        f"inline constexpr FeatureTwin feature_twins[] = {{\n{twins}}};\n",
    )


def needs_text(needs: Alternatives) -> str:
    """Most extensions need Vulkan 1.1 or one long-named extension, so that pair is written as P."""
    options = [["P" if term == "VK_KHR_get_physical_device_properties2" else term for term in o] for o in needs]
    kept = [o for o in options if "1.1" not in o or ["P" if term == "1.1" else term for term in o] not in options]
    return "|".join("+".join(option) for option in kept)


def provider_table(registry: Registry) -> str:
    """Every program carries this table, so its text is packed, and an extension's name is only its hash."""
    extensions = [(e, needs_text(e.needs)) for e in registry.extensions if e.is_instance or e.needs]
    if len({name_hash(e.name) for e in registry.extensions}) != len(registry.extensions):
        raise ValueError("two extensions' names have the same hash")
    features = [(s.name.removeprefix("VkPhysicalDevice"), s.providers, ",".join(m.name for m in s.members))
                for s in feature_structs(registry)]
    packer = Packer([needs for _, needs in extensions] + [text for row in features for text in row])
    extension_rows = "".join(
        f"    {{{name_hash(e.name):#010x}, {packer.places[needs]}, {str(e.is_instance).lower()}}},"
        + f"  // {e.name} {needs}".rstrip() + "\n"
        for e, needs in extensions
    )
    feature_rows = "".join(
        f"    {{{', '.join(str(packer.places[text]) for text in row)}}},  // {row[0]} {row[1]}\n" for row in features
    )
    return header(
        registry,
        ["<cstdint>"],
        packer.tables()
        + "\n/// Each 16-bit number is a place in `packed_texts`. What an extension needs has + for and, | for or.\n"
        "/// P is Vulkan 1.1 or VK_KHR_get_physical_device_properties2. Device extensions with no needs are left out.\n"
        "struct ExtensionRow { std::uint32_t name_hash; std::uint16_t needs; bool is_instance; };\n"
        f"inline constexpr ExtensionRow extension_rows[] = {{\n{extension_rows}}};\n"
        "\n/// In the order of `feature_structs`. The name is without VkPhysicalDevice; the providers are a core\n"
        "/// version and extensions, with | between them; the members have commas between them.\n"
        "struct FeatureRow { std::uint16_t name, providers, members; };\n"
        f"inline constexpr FeatureRow feature_rows[] = {{\n{feature_rows}}};\n",
    )


def instance_function_table(registry: Registry) -> str:
    """An instance extension's functions come from the instance, even if they take a device, as labels do."""
    commands = [command for command in registry.root.findall("commands/command") if for_vulkan(command)]
    aliases = {command.attrib["name"]: command.attrib["alias"] for command in commands if "alias" in command.attrib}
    owners = {command.findtext("proto/name", ""): command.findtext("param/type") for command in commands}
    names = {"vkGetDeviceProcAddr": None}
    for source in [*registry.cores, *registry.extension_elements]:
        for name in (command.attrib["name"] for command in source.findall("require/command")):
            if source.get("type") == "instance" or owners.get(aliases.get(name, name)) in INSTANCE_HANDLES:
                names[name] = None
    del names["vkGetInstanceProcAddr"]
    loads = "".join(f'  if constexpr (requires {{ table.{name}; }}) load(table.{name}, "{name}");\n' for name in names)
    promotions = "".join(
        f"  if constexpr (requires {{ table.{core} = table.{name}; }})\n"
        f"    if (!table.{core}) table.{core} = table.{name};\n"
        for name, core in aliases.items() if name in names
    )
    return header(
        registry,
        [],
        "/// Calls `load(function, name)` for each of an instance's. A promoted one falls back on its older name.\n"
        "template <class Table, class Load>\n// NOLINTNEXTLINE(readability-function-cognitive-complexity)\n"
        "void load_each_instance_function(Table& table, const Load& load) {\n"
        f"{loads}{promotions}}}\n\n/// Newer headers may have more.\n"
        f"inline constexpr int instance_functions_release = {registry.release.rpartition('.')[2]};\n",
        note="A function that the Vulkan headers in use lack is passed over.",
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("registry", type=Path, help="the path of vk.xml")
    parser.add_argument("profiles", type=Path, help="the folder of the official profiles' JSON files")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a header is out of date")
    arguments = parser.parse_args()
    registry = Registry(arguments.registry)
    catalogue = Catalogue(registry)
    outputs = {
        INCLUDE / "support" / "detail" / "catalogue_table.hpp": catalogue.table(),
        INCLUDE / "core" / "detail" / "feature_table.hpp": feature_table(registry),
        INCLUDE / "support" / "detail" / "provider_table.hpp": provider_table(registry),
        INCLUDE / "boot" / "detail" / "instance_function_table.hpp": instance_function_table(registry),
        INCLUDE / "sync" / "detail" / "access_table.hpp": access_table(registry),
    }
    for name, text in profile_headers(catalogue, arguments.profiles).items():
        outputs[INCLUDE / "support" / "profiles" / name] = text
    stale = [path for path, text in outputs.items() if not path.exists() or path.read_text() != text]
    for path in stale:
        if arguments.check:
            print(f"{path} is out of date: run tools/dev tables", file=sys.stderr)
        else:
            path.write_text(outputs[path])
    return 1 if arguments.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
