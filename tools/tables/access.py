"""The table of which pipeline stages allow each access."""

from output import header
from registry import Registry


def access_table(registry: Registry) -> str:
    def bits(names: str) -> int:
        return sum({registry.values[name] for name in names.split(",")})

    groups = {registry.values[stage.attrib["name"]]: bits(members.attrib["stage"])
              for stage in registry.root.findall("sync/syncstage")
              if (members := stage.find("syncequivalent")) is not None}
    all_commands = registry.values["VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT"]
    host = registry.values["VK_PIPELINE_STAGE_2_HOST_BIT"]
    rows = ""
    reads = 0
    for access in registry.root.findall("sync/syncaccess"):
        name = access.attrib["name"]
        reads |= registry.values[name] if "_READ_" in name else 0
        if (support := access.find("syncsupport")) is None:
            continue
        stages = bits(support.attrib["stage"])
        for _ in range(2):  # A group may be a member of another.
            stages |= sum(group for group, members in groups.items() if members & stages)
        stages |= all_commands if stages != host else 0
        rows += f"    {{{registry.values[name]:#x}, {stages:#x}}},  // {name.removeprefix('VK_ACCESS_2_')}\n"
    return header(
        registry,
        ["<cstdint>"],
        f"inline constexpr std::uint64_t read_accesses = {reads:#x};\n\n"
        "/// An access, and the stages that allow it. Any stage allows one that has no row.\n"
        "struct AccessRow { std::uint64_t access, stages; };\n"
        f"inline constexpr AccessRow access_rows[] = {{\n{rows}}};\n",
    )
