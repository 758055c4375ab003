"""The manuals that were released. Each is an archive in tests/released/, with its examples and their tests."""

import tarfile
from pathlib import Path

ARCHIVES = sorted(Path(__file__).resolve().parents[1].glob("released/*/manual-*.tar.xz"))
assert ARCHIVES, "tests/released/ has no manual"


def name_of(archive):
    return archive.name.removesuffix(".tar.xz")


def pages(archive):
    """The text of each page, by its path."""
    with tarfile.open(archive) as files:
        return {each.name: files.extractfile(each).read().decode() for each in files if each.name.endswith(".md")}


def unpack(archive, parent):
    """Gives the new folder."""
    folder = parent / name_of(archive)
    with tarfile.open(archive) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
    return folder
