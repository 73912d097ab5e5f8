"""Adds files to the corpus: all of them, or none."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from trainer.corpus import Post, read_corpus, write_corpus
from trainer.readers import ReadOptions, read_file


@dataclass(frozen=True)
class ImportReport:
    added: int
    total: int
    dropped: dict[str, list[str]]  # the texts, by reason


def import_files(corpus: Path, files: Sequence[Path], options: ReadOptions) -> ImportReport:
    posts = read_corpus(corpus)
    before = len(posts)
    known = {post.text for post in posts}
    dropped = defaultdict(list)
    for file in files:
        source = file.name.encode(errors="replace").decode()
        for item in read_file(file, options):
            if reason := item.dropped or ("repeat" if item.text in known else None):
                dropped[reason].append(item.text)
            else:
                known.add(item.text)
                posts.append(Post(item.text, source))
    if len(posts) > before:
        write_corpus(corpus, posts)
    return ImportReport(len(posts) - before, len(posts), dict(dropped))
