"""Where a C compiler puts each member of a Vulkan struct."""

from collections.abc import Iterator
from dataclasses import dataclass

from registry import Member, Registry, Struct


@dataclass(frozen=True)
class Abi:
    pointer: int
    wide_alignment: int  # Of a 64-bit integer.


# In the order of `by_abi`'s arguments: 64-bit; 32-bit ARM and Windows; 32-bit x86 elsewhere.
ABIS = [Abi(8, 8), Abi(4, 8), Abi(4, 4)]


class Layout:
    def __init__(self, registry: Registry, abi: Abi) -> None:
        self.registry = registry
        self.abi = abi
        self.wide = {"uint64_t", "int64_t", "VkDeviceSize"} | {
            element.findtext("name", "")
            for element in registry.root.findall("types/type[@category='bitmask']")
            if element.findtext("type") == "VkFlags64"
        }

    def element(self, member: Member) -> tuple[int, int]:
        """The size and the alignment of one element."""
        name = self.registry.resolve(member.type)
        if member.is_pointer or name == "size_t":
            return self.abi.pointer, self.abi.pointer
        if name in self.wide:
            return 8, self.abi.wide_alignment
        if name in self.registry.structs:
            inner = self.registry.structs[name]
            alignment = max(self.element(each)[1] for each in inner.members)
            return round_up(self.end(inner, 0), alignment), alignment
        return (1, 1) if name in ("char", "uint8_t") else (4, 4)

    def offsets(self, struct: Struct, start: int) -> Iterator[tuple[Member, int]]:
        for member in struct.members:
            size, alignment = self.element(member)
            start = round_up(start, alignment)
            yield member, start
            start += size * member.count

    def end(self, struct: Struct, start: int) -> int:
        last, offset = list(self.offsets(struct, start))[-1]
        return offset + self.element(last)[0] * last.count

    def leaves(self, struct: Struct, start: int, prefix: str = "", limit: str = "") -> Iterator[tuple[Member, int]]:
        """Members of nested structs get names such as "limits.maxViewports"."""
        for member, offset in self.offsets(struct, start):
            inner = self.registry.structs.get(self.registry.resolve(member.type))
            if inner is None or member.is_pointer:
                yield Member(prefix + member.name, member.type, member.count, member.is_pointer,
                             member.limit or limit), offset
            else:
                yield from self.leaves(inner, offset, f"{prefix}{member.name}.", member.limit)

    def chained_leaves(self, struct: Struct) -> list[tuple[Member, int]]:
        """For a struct that follows an sType and a pNext, or is wrapped in one that has them."""
        start = 2 * self.abi.pointer
        assert self.end(struct, start) <= 1024, f"{struct.name} is too large for the buffer that it is read into"
        return list(self.leaves(struct, start))


def round_up(value: int, step: int) -> int:
    return -(-value // step) * step
