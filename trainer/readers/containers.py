"""Finds the files of posts in a folder, a zip, a compressed file or a pipe. The others are never opened."""

import io
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from trainer.errors import TrainerError
from trainer.readers import limits
from trainer.readers.compressed import SUFFIXES as COMPRESSED
from trainer.readers.compressed import unpacked
from trainer.readers.file import File, naming
from trainer.readers.formats import FORMATS
from trainer.readers.services import SERVICES
from trainer.readers.workbook import is_workbook

READABLE = {suffix for each in FORMATS for suffix in each.suffixes} - {".js"} | COMPRESSED
LITTER = re.compile(r"(^|/)(\.|__MACOSX/|~\$)")
# In a folder of unknown origin, these are read only when they are named on the command line.
NOT_POSTS = re.compile(
    r"(?<![a-z])(messages?|inbox|direct|dms?|chats?|private|drafts?|trash|deleted|removed|rejected"
    r"|comments?|replies|likes|readme|licen[cs]e)(?![a-z])",
    re.IGNORECASE,
)


def files_in(path: Path) -> Iterator[File | None]:
    """None stands for a file that is passed over."""
    with naming(path):
        if str(path) != "-" and path.is_dir():
            yield from _in_folder(path)
        else:
            on_disk = str(path) != "-" and path.is_file()
            yield from _opened(_on_disk(path, path.name) if on_disk else _piped(path))


def _opened(file: File, *, in_folder: bool = False) -> Iterator[File | None]:
    with naming(file.place), file.open() as raw:
        if raw.read(2) != b"PK" or raw.read(2) not in {b"\3\4", b"\5\6"}:
            yield unpacked(file)
            return
        try:
            archive = zipfile.ZipFile(raw)
        except (NotImplementedError, ValueError):
            raise zipfile.BadZipFile from None
        if is_workbook(archive):
            yield replace(file, name="workbook.xlsx")
        elif file.suffix in {".docx", ".odt", ".ods", ".numbers", ".pages", ".epub"}:
            raise TrainerError(f"{file.suffix} files are not read. Save it as xlsx, CSV or plain text.")
        else:
            yield from _in_zip(file, archive, in_folder)


def _in_folder(folder: Path) -> Iterator[File | None]:
    paths = {
        (parent / name).relative_to(folder).as_posix(): parent / name
        for parent, _, names in folder.walk(on_error=_raise)
        for name in names
    }
    if any(path.name == "queue.db" for path in paths.values()):
        raise TrainerError("it holds a bot's home, whose files are not posts. Name the files, or move them out.")
    chosen, is_export = _choose(list(paths), READABLE | {".zip"})
    yield from [None] * (len(paths) - len(chosen))
    for name in chosen:
        source = folder.resolve().name + ("" if is_export else f"/{name}")
        yield from _opened(_on_disk(paths[name], source), in_folder=True) if paths[name].is_file() else [None]


def _in_zip(outer: File, archive: zipfile.ZipFile, in_folder: bool) -> Iterator[File | None]:
    members = {info.filename.replace("\\", "/"): info for info in archive.infolist() if not info.is_dir()}
    chosen, is_export = _choose(list(members), READABLE - COMPRESSED, one_of_several=in_folder)
    limits.check_expansion(
        min(outer.size, sum(members[name].compress_size for name in chosen)),
        sum(members[name].file_size for name in chosen),
    )

    def member(name: str) -> File:
        info, path = members[name], PurePosixPath(name)
        limits.check_expansion(info.compress_size, info.file_size)
        if info.flag_bits & 1 or info.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise TrainerError("it is encrypted or packed in an unusual way. Unpack it, and import the folder.")

        def beside(pattern: re.Pattern[str]) -> list[File]:
            folder = name.removesuffix(path.name)
            return [
                member(each) for each in members if each.startswith(folder) and pattern.fullmatch(each, len(folder))
            ]

        source = outer.source + ("" if is_export else f"/{name}")
        return File(path.name, f"{outer.place}/{name}", source, info.file_size, partial(archive.open, info), beside)

    yield from [None] * (len(members) - len(chosen))
    yield from map(member, chosen)


def _choose(names: Sequence[str], suffixes: set[str], *, one_of_several: bool = False) -> tuple[list[str], bool]:
    """The names to read, and whether this is a service's export, in which nothing but its posts is safe to read."""
    names = [name for name in names if not LITTER.search(name)]
    exports = [each.export for each in SERVICES if each.export and any(map(each.export.sign.search, names))]
    if exports:
        chosen = [name for name in names if any(export.posts.search(name) for export in exports)]
    else:
        chosen = [name for name in names if PurePosixPath(name).suffix.lower() in suffixes]
        chosen = [name for name in chosen if not NOT_POSTS.search(name)]
    if exports and not chosen and not one_of_several:  # a large export comes in parts, most of them only photos
        raise TrainerError(exports[0].without_posts)
    return sorted(chosen, key=lambda name: re.sub(r"\d+", lambda run: run[0].zfill(9), name)), bool(exports)


def _on_disk(path: Path, source: str) -> File:
    def beside(pattern: re.Pattern[str]) -> list[File]:
        return [_on_disk(each, source) for each in path.parent.iterdir() if pattern.fullmatch(each.name)]

    return File(path.name, str(path), source, path.stat().st_size, lambda: path.open("rb"), beside)


def _piped(path: Path) -> File:
    """A pipe can be read only once, and the readers look at a file's start before they read it."""
    if str(path) == "-":
        data = sys.stdin.buffer.read(limits.MAX_WHOLE_BYTES + 1)
    else:
        with path.open("rb") as pipe:
            data = pipe.read(limits.MAX_WHOLE_BYTES + 1)
    limits.check_size(len(data), limits.MAX_WHOLE_BYTES)
    return File(path.name, str(path), "stdin", len(data), partial(io.BytesIO, data), lambda _: [])


def _raise(error: OSError) -> None:
    raise error
