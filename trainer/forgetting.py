"""Finds the posts that someone wants gone, and takes them out of the models."""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from trainer.cleaning import Item, clean
from trainer.corpus import Post
from trainer.errors import TrainerError
from trainer.model_file import NEEDS_FILE, model_names, model_path, read_model, write_model
from trainer.ngram import Ngram
from trainer.runs import list_runs
from trainer.words import identity, words


def find_by_text(posts: Sequence[Post], text: str) -> tuple[set[str], set[str]]:
    """The texts that are this one, whatever their case and punctuation, and the others that hold it as a phrase."""
    cleaned = clean([Item(text)])[0].text
    wanted, phrase = {identity(text), identity(cleaned)}, " ".join(words(cleaned))
    same = {post.text for post in posts if identity(post.text) in wanted}
    return same, {post.text for post in posts if phrase and f" {phrase} " in f" {' '.join(words(post.text))} "} - same


def find_by_source(posts: Sequence[Post], source: str) -> set[str]:
    """The source of a folder or a zip takes in the files within it."""
    return {post.text for post in posts if f"{post.source}/".startswith(f"{source.rstrip('/')}/")}


def refit_ngram(folder: Path, texts: Sequence[str]) -> bool:
    """Its file holds the corpus word for word. One that cannot be fitted again is deleted. Says if it was fitted."""
    path = model_path(folder, "ngram")
    try:
        old = Ngram.from_file(read_model(path, None))
    except TrainerError:
        old = None
    if old and texts:
        write_model(path, Ngram.fit(texts, old.order, old.vocabulary.alphabet).to_file(), texts)
        return True
    path.unlink(missing_ok=True)
    return False


def excuse_networks(folder: Path, texts: Sequence[str], gone: Collection[str], forgotten_file: Path) -> list[str]:
    """Lets each network that learned a forgotten text go on working, for as long as the file of hashes is there.

    `texts` is the corpus as it still is. Returns the names of the networks that need retraining.
    """
    names = []
    for name in set(model_names(folder)) - {"ngram"}:
        path = model_path(folder, name)
        try:
            model = read_model(path, texts)
        except TrainerError:  # it was unusable already
            names.append(name)
            continue
        learned = [text for text in model.learned if text not in gone]
        if len(learned) < len(model.learned):
            settings = model.settings | {NEEDS_FILE: os.path.relpath(forgotten_file.resolve(), folder.resolve())}
            write_model(path, replace(model, settings=settings), learned)
            names.append(name)
    return sorted(names)


def scrub_runs(folder: Path, texts: Sequence[str], gone: Collection[str]) -> None:
    """A run that learned a forgotten text keeps its curve, and loses its weights and samples."""
    first = next((index for index, text in enumerate(texts) if text in gone), len(texts))
    for run in list_runs(folder):
        if run.record.posts > first:
            run.scrub()
