"""Packs names into a third of their size, by a dictionary of the words that they are made of.

A byte below 128 stands for itself. One from 128 to 251 is the number of a common word, and one from 252 on starts the
two-byte number of a rarer one. A text ends with 0. support/detail/providers.hpp unpacks it.
"""

import re
from collections import Counter
from collections.abc import Iterable

WORD = re.compile(r"VK_[A-Z]+_|Features[A-Z]*|[A-Z]?[a-z]+_?|.")
COMMON = 124
RARE = 4 * 256


def literal(name: str, data: bytes) -> str:
    letters = [chr(byte) if chr(byte).isascii() and chr(byte).isalpha() else f"\\{byte:03o}" for byte in data]
    lines = "\n".join(f'    "{"".join(letters[start:start + 40])}"' for start in range(0, len(letters), 40))
    return f"inline constexpr char {name}[] =\n{lines};\n"


class Packer:
    def __init__(self, texts: Iterable[str]) -> None:
        distinct = list(dict.fromkeys(texts))
        uses = Counter(word for text in distinct for word in WORD.findall(text))

        def saving(word: str, code_size: int) -> int:
            return uses[word] * (len(word) - code_size) - len(word) - 2

        worthwhile = sorted((word for word in uses if saving(word, 1) > 0), key=lambda word: (-uses[word], word))
        self.words = worthwhile[:COMMON] + [word for word in worthwhile[COMMON:] if saving(word, 2) > 0][:RARE]
        codes = {word: bytes([128 + number]) if number < COMMON else (252 * 256 + number - COMMON).to_bytes(2, "big")
                 for number, word in enumerate(self.words)}
        self.places: dict[str, int] = {}
        self.packed = b""
        for text in distinct:
            self.places[text] = len(self.packed)
            self.packed += b"".join(codes.get(word, word.encode("ascii")) for word in WORD.findall(text)) + b"\0"

    def tables(self) -> str:
        starts = [len("".join(self.words[:count])) for count in range(len(self.words) + 1)]
        lines = "".join(f"    {', '.join(map(str, starts[at:at + 20]))},\n" for at in range(0, len(starts), 20))
        return (literal("packed_words", "".join(self.words).encode("ascii"))
                + f"inline constexpr std::uint16_t packed_word_starts[] = {{\n{lines}}};\n"
                + literal("packed_texts", self.packed))


def name_hash(name: str) -> int:
    """FNV-1a."""
    value = 0x811C9DC5
    for byte in name.encode("ascii"):
        value = (value ^ byte) * 0x01000193 % 2**32
    return value
