"""Every extension, feature, property and format that a profile or a report can name."""

import dataclasses
from dataclasses import dataclass

from layout import ABIS, Layout
from output import header
from registry import Enumerant, Member, Registry, Struct

PLAIN_TYPES = {
    "VkBool32": "boolean", "uint8_t": "u8", "uint32_t": "u32", "int32_t": "i32", "uint64_t": "u64",
    "VkDeviceSize": "u64", "int64_t": "i64", "size_t": "size", "float": "real",
}
RULES = {
    "max": "at_least", "bits": "at_least", "min": "at_most", "max,pot": "at_least_power_of_two",
    "min,pot": "at_most_power_of_two", "max,mul": "multiple", "min,mul": "divisor", "bitmask": "all_bits",
    "range": "encloses",
}
# The only members that are named differently in a VkPhysicalDeviceVulkan1xProperties struct.
RENAMED = {
    "subgroupSupportedStages": "supportedStages",
    "subgroupSupportedOperations": "supportedOperations",
    "subgroupQuadOperationsInAllStages": "quadOperationsInAllStages",
}
FORMAT_FEATURES = ["VkFormatFeatureFlagBits", "VkFormatFeatureFlagBits2"]


@dataclass
class Fact:
    """A feature or a property, placed in the one struct that it is read from."""

    home: Struct
    offsets: list[int]
    type: str
    rule: str
    count: int
    group: str  # The enum or the flag bits that its values are named by.

    def place(self) -> str:
        """As a C++ `Place`."""
        return f"{{{self.home.stype}, by_abi({', '.join(map(str, self.offsets))}), Type::{self.type}, {self.count}}}"


class Catalogue:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.layouts = [Layout(registry, abi) for abi in ABIS]
        self.extensions = {e.name: e.is_instance for e in registry.extensions}
        self.features = self._facts("VkPhysicalDeviceFeatures")
        self.properties = self._facts("VkPhysicalDeviceProperties")
        self.formats = registry.enumerants("VkFormat")
        for entry in self.formats.values():
            twins = [other for other in self.formats.values() if other.value == entry.value]
            entry.providers = sorted({provider for twin in twins for provider in twin.providers})

    def _bits_of(self, flags: str) -> str:
        for element in self.registry.root.findall("types/type[@category='bitmask']"):
            if element.findtext("name") == flags:
                return element.get("requires") or element.get("bitvalues") or ""
        return ""

    def _fact(self, struct: Struct, member: Member, offsets: list[int]) -> Fact:
        name = self.registry.resolve(member.type)
        bits = self._bits_of(name)
        rule = RULES.get(member.limit, "equal")
        if name in PLAIN_TYPES:
            return Fact(struct, offsets, PLAIN_TYPES[name], rule, member.count, "")
        kind = "flags64" if name in self.layouts[0].wide else "flags" if bits or "Flags" in name else "name"
        return Fact(struct, offsets, kind, rule, member.count, bits if kind != "name" else name)

    def _facts(self, base: str) -> dict[str, dict[str, Fact]]:
        first = dataclasses.replace(self.registry.structs[base], stype=self.registry.structs[base + "2"].stype)
        structs = [first, *self.registry.extending(base + "2")]
        facts: dict[str, dict[str, Fact]] = {}
        for struct in structs:
            placed = [layout.chained_leaves(struct) for layout in self.layouts]
            facts[struct.name] = {
                member.name: self._fact(struct, member, [each[i][1] for each in placed])
                for i, (member, _) in enumerate(placed[0])
                if not member.is_pointer and member.count <= 3  # Not names, UUIDs or lists.
            }
        # Only a struct that is itself in core has twins: VK_EXT_buffer_device_address merely shares member names.
        promoted = {n: f for s in structs[1:] if s.version and not s.is_summary for n, f in facts[s.name].items()}
        for struct in filter(lambda s: s.is_summary, structs):
            for name, fact in facts[struct.name].items():
                twin = promoted.get(RENAMED.get(name, name), fact)
                facts[struct.name][name] = dataclasses.replace(twin, rule=fact.rule)
        return facts

    def enumerants(self, group: str) -> dict[str, Enumerant]:
        groups = FORMAT_FEATURES if group == FORMAT_FEATURES[0] else [group]
        return {name: entry for each in groups for name, entry in self.registry.enumerants(each).items()}

    def table(self) -> str:
        facts = {**self.features, **self.properties}
        named = {fact.group for members in facts.values() for fact in members.values() if fact.group}
        groups = ["", FORMAT_FEATURES[0], "VkQueueFlagBits", *sorted(named - {"VkQueueFlagBits"})]

        members: list[str] = []
        structs: dict[str, str] = {}
        for name, own in facts.items():
            tail = f'{len(members)}, {len(own)}, {flag(name in self.features)}, '
            for spelling in [name, *(a for a in self.registry.aliases if self.registry.resolve(a) == name)]:
                structs[spelling] = tail + flag(spelling != name)
            members += [
                f'"{member}", "{fact.home.providers}", {fact.place()}, Rule::{fact.rule}, {groups.index(fact.group)}'
                for member, fact in own.items()
            ]
        enumerants = {
            name: f"{entry.value}ULL, {number}, {flag(entry.is_alias)}"
            for number, group in enumerate(groups)
            if group
            for name, entry in self.enumerants(group).items()
        }
        formats = {n: f'"{"|".join(f.providers)}", {f.value}, {flag(f.is_alias)}' for n, f in self.formats.items()}
        body = [
            by_name("KnownExtension", "known_extensions", {n: flag(i) for n, i in self.extensions.items()}),
            by_name("KnownStruct", "known_structs", structs),
            array("KnownMember", "known_members", members),
            by_name("KnownFormat", "known_formats", formats),
            by_name("KnownEnumerant", "known_enumerants", enumerants),
        ]
        return header(self.registry, ['"catalogue_rows.hpp"'], "\n".join(body))


def flag(value: bool) -> str:
    return "true" if value else "false"


def array(row_type: str, name: str, rows: list[str]) -> str:
    lines = "".join(f"    {row},\n" if row_type.endswith("*") else f"    {{{row}}},\n" for row in rows)
    return f"inline constexpr {row_type} {name}[] = {{\n{lines}}};\n"


def by_name(row_type: str, name: str, rows: dict[str, str]) -> str:
    return array(row_type, name, [f'"{key}", {rows[key]}' for key in sorted(rows)])
