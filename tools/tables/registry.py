"""What the table generator needs to know from the Vulkan registry, vk.xml."""

import re
import xml.etree.ElementTree as ElementTree
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

Alternatives = list[list[str]]  # Any one of the inner lists must hold in full.


@dataclass
class Member:
    name: str
    type: str
    count: int = 1  # Of elements, for an array.
    is_pointer: bool = False
    limit: str = ""  # Its `limittype`.


@dataclass
class Struct:
    name: str
    stype: int
    extends: list[str]
    members: list[Member]
    version: str = ""  # The Vulkan version that has it in core, such as "1.2".
    extensions: list[str] = field(default_factory=list)

    @property
    def providers(self) -> str:
        """Such as "1.2|VK_KHR_timeline_semaphore"."""
        return "|".join(filter(None, [self.version, *self.extensions]))

    @property
    def is_summary(self) -> bool:
        return re.match(r"VkPhysicalDeviceVulkan1\d", self.name) is not None


@dataclass
class Extension:
    name: str
    is_instance: bool
    needs: Alternatives


@dataclass
class Enumerant:
    value: int
    is_alias: bool
    providers: list[str]


def for_vulkan(element: Element, attribute: str = "api") -> bool:
    """False for what belongs to Vulkan SC alone, or is disabled."""
    return "vulkan" in element.get(attribute, "vulkan").split(",")


def version_of(name: str) -> str:
    """"1.2" for VK_VERSION_1_2 and its parts, such as VK_BASE_VERSION_1_2; otherwise the name."""
    match = re.fullmatch(r"VK_(?:[A-Z]+_)?VERSION_(\d+)_(\d+)", name)
    return f"{match[1]}.{match[2]}" if match else name


def parse_depends(expression: str) -> Alternatives:
    """Multiplies out a `depends` attribute, where + is "and", a comma is "or", and both bind left to right."""
    tokens = re.findall(r"[\w:]+|[(),+]", expression)

    def operand() -> Alternatives:
        token = tokens.pop(0)
        if token != "(":
            return [[version_of(token)]]
        inner = sequence()
        tokens.pop(0)
        return inner

    def sequence() -> Alternatives:
        left = operand()
        while tokens and tokens[0] != ")":
            operator, right = tokens.pop(0), operand()
            left = left + right if operator == "," else [a + b for a in left for b in right]
        return left

    if not tokens:
        return []
    options = [list(dict.fromkeys(option)) for option in sequence()]
    # The option that adds the fewest extensions comes first, so that a core version is used where it will do.
    return sorted(options, key=lambda option: sum(term.startswith("VK_") for term in option))


class Registry:
    def __init__(self, path: Path) -> None:
        self.root = ElementTree.parse(path).getroot()
        self.cores = [core for core in self.root.findall("feature") if for_vulkan(core)]
        self.extension_elements = [e for e in self.root.findall("extensions/extension") if for_vulkan(e, "supported")]
        self.extensions = [
            Extension(e.attrib["name"], e.get("type") == "instance", parse_depends(e.get("depends", "")))
            for e in self.extension_elements
        ]
        self._allow_core_for_promoted()
        self.values = self._read_values()
        self.aliases = {t.attrib["name"]: t.attrib["alias"] for t in self.root.findall("types/type[@alias]")}
        self.structs = self._read_structs()

    @property
    def release(self) -> str:
        for element in self.root.findall("types/type[@category='define']"):
            if for_vulkan(element) and element.findtext("name") == "VK_HEADER_VERSION":
                patch = "".join(element.itertext()).split()[-1]
                return f"{self.cores[-1].attrib['number']}.{patch}"
        raise ValueError("the registry has no VK_HEADER_VERSION")

    def resolve(self, name: str) -> str:
        while name in self.aliases:
            name = self.aliases[name]
        return name

    def extending(self, base: str) -> list[Struct]:
        return [s for s in self.structs.values() if base in s.extends and (s.version or s.extensions)]

    def enumerants(self, group: str) -> dict[str, Enumerant]:
        """Those of one enum or set of flag bits, each with what provides it."""
        found: dict[str, Enumerant] = {}
        for enum in self.root.findall(f"enums[@name='{group}']/enum"):
            name = enum.attrib["name"]
            found[name] = Enumerant(self.values[name], "alias" in enum.attrib, ["1.0"])
        for owner in [*self.cores, *self.extension_elements]:
            provider = owner.attrib["number" if owner.tag == "feature" else "name"]
            for enum in owner.findall(f"require/enum[@extends='{group}']"):
                name = enum.attrib["name"]
                if for_vulkan(enum) and name in self.values:
                    entry = found.setdefault(name, Enumerant(self.values[name], "alias" in enum.attrib, []))
                    entry.providers.append(provider)
        return found

    def _allow_core_for_promoted(self) -> None:
        """A driver need not list an extension that its version has in core, even if another depends on it."""
        promoted = {e.attrib["name"]: version_of(e.get("promotedto", "")) for e in self.extension_elements}

        def split(option: list[str]) -> tuple[str, set[str]]:
            return max((t for t in option if t[0].isdigit()), default="1.0"), {t for t in option if t.startswith("VK_")}

        for extension in self.extensions:
            for option in list(extension.needs):
                version, rest = split([promoted[t] if promoted.get(t, "")[:1].isdigit() else t for t in option])
                if not any(lower <= version and fewer <= rest for lower, fewer in map(split, extension.needs)):
                    extension.needs.append([version, *sorted(rest)])

    def _read_values(self) -> dict[str, int]:
        values: dict[str, int] = {}
        aliases: dict[str, str] = {}
        for owner in [*self.root.findall("enums"), *self.cores, *self.extension_elements]:
            for enum in owner.iter("enum"):
                name = enum.attrib["name"]
                if "alias" in enum.attrib:
                    aliases[name] = enum.attrib["alias"]
                elif "bitpos" in enum.attrib:
                    values[name] = 1 << int(enum.attrib["bitpos"])
                elif "offset" in enum.attrib:
                    number = int(enum.get("extnumber") or owner.attrib["number"])
                    value = 1_000_000_000 + (number - 1) * 1000 + int(enum.attrib["offset"])
                    values[name] = -value if enum.get("dir") == "-" else value
                elif re.fullmatch(r"-?\d+|0x[0-9A-Fa-f]+", enum.get("value", "")):
                    values[name] = int(enum.attrib["value"], 0)
        for name, target in aliases.items():
            while target in aliases:
                target = aliases[target]
            if target in values:
                values[name] = values[target]
        return values

    def _member(self, element: Element) -> Member:
        code = (element.text or "") + "".join(
            ("" if child.tag == "comment" else child.text or "") + (child.tail or "") for child in element
        )
        length = re.search(r"\[(\w+)\]", code)
        count = 1 if length is None else int(length[1]) if length[1].isdigit() else self.values[length[1]]
        return Member(
            element.findtext("name", ""), element.findtext("type", ""), count, "*" in code, element.get("limittype", "")
        )

    def _read_structs(self) -> dict[str, Struct]:
        structs: dict[str, Struct] = {}
        for element in self.root.findall("types/type[@category='struct']"):
            if "alias" in element.attrib:
                continue
            members = [m for m in element.findall("member") if for_vulkan(m)]
            structs[element.attrib["name"]] = Struct(
                name=element.attrib["name"],
                stype=self.values.get(members[0].get("values", ""), 0),
                extends=element.get("structextends", "").split(","),
                members=[self._member(m) for m in members if m.findtext("name") not in ("sType", "pNext")],
            )
        for owner in [*self.cores, *self.extension_elements]:
            for required in owner.findall("require/type"):
                struct = structs.get(self.resolve(required.attrib["name"]))
                if struct is None:
                    continue
                if owner.tag == "feature":
                    struct.version = struct.version or owner.attrib["number"]
                elif owner.attrib["name"] not in struct.extensions:
                    struct.extensions.append(owner.attrib["name"])
        return structs
