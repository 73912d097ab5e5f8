"""Commands for reading and changing the queue."""

from collections.abc import Callable, Sequence
from functools import partial

import click
lazy from sqlite_utils import Database

from bot.cli.context import Bot, json_option, load_lean_sqlite_utils, one_line, say, show
from bot.errors import BotError
from bot.queue.states import State
lazy from bot.cli.reading import HomeReader
lazy from bot.delivery.choosing import Rules
lazy from bot.queue import review
lazy from bot.queue.database import open_database, transaction
lazy from bot.queue.posts import Listed, Post, get_post, listing
lazy from bot.vetting import Marked, vet

POST_ID = click.IntRange(1, 2**62)


@click.group()
def queue() -> None:
    """Show and change the posts that wait, and those that have gone."""
    load_lean_sqlite_utils()


@queue.command("list")
@click.option("--state", type=click.Choice([state.value for state in State]), help="Only posts in this state.")
@json_option
@click.pass_obj
def list_(bot: Bot, state: State | None, as_json: bool) -> None:
    """Print the queue in posting order: id, state, model, number and text."""
    with open_database(bot.home.queue) as db:
        _show_posts(listing(db, state), as_json)


@queue.command()
@click.argument("text")
@json_option
@click.pass_obj
def add(bot: Bot, text: str, as_json: bool) -> None:
    """Add a post of your own at the end. It gets a number like any other.

    One that copies a real post is held until you approve it.
    """
    rules, reader = _vetting(bot)
    hold = "it copies a real post" if reader.is_copy(text) else None
    (post,) = _change(bot, as_json, lambda db: [review.add(db, text, bot.settings.numbers, hold=hold)])
    try:
        vet(rules, reader, post)
    except BotError as error:
        say(f"Added, but: {error} Use `bot queue edit {post.id} TEXT`.")
    if hold:
        say(f"It is held until you run `bot queue approve {post.id}`.")


@queue.command()
@click.argument("post_id", metavar="ID", type=POST_ID)
@click.argument("text")
@json_option
@click.pass_obj
def edit(bot: Bot, post_id: int, text: str, as_json: bool) -> None:
    """Replace the text of an unsent post. It must fit the destination, pass the deny list and copy no real post."""
    vet_post = partial(vet, *_vetting(bot))
    _change(bot, as_json, lambda db: [review.edit(db, post_id, text, vet_post)])


@queue.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True, type=POST_ID)
@json_option
@click.pass_obj
def drop(bot: Bot, ids: tuple[int, ...], as_json: bool) -> None:
    """Never send these posts."""
    _change(bot, as_json, lambda db: [review.drop(db, post_id) for post_id in ids])


@queue.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True, type=POST_ID)
@json_option
@click.pass_obj
def approve(bot: Bot, ids: tuple[int, ...], as_json: bool) -> None:
    """Let posts go out that are held, refused or waiting for approval, and keep them through `refill --replace`."""
    _change(bot, as_json, lambda db: [review.approve(db, post_id) for post_id in ids])


@queue.command()
@click.argument("post_id", metavar="ID", type=POST_ID)
@json_option
@click.pass_obj
def front(bot: Bot, post_id: int, as_json: bool) -> None:
    """Approve a queued post, and make it the next to go."""
    _change(bot, as_json, lambda db: [review.move_to_front(db, post_id)])


@queue.command()
@click.argument("post_id", metavar="ID", type=POST_ID)
@json_option
@click.pass_obj
def closest(bot: Bot, post_id: int, as_json: bool) -> None:
    """Show a post beside the real one that it is closest to, with the shared words in [brackets]."""
    with open_database(bot.home.queue) as db:
        text = get_post(db, post_id).text
    if not (found := HomeReader(bot.home).compare(text)):
        show(as_json, None, "No real post shares a word with it.")
        return
    document = {"text": text, "real": "".join(piece for piece, _ in found.real), "longest_run": found.longest_run}
    show(as_json, document, f"Post: {_bracketed(found.post)}\nReal: {_bracketed(found.real)}")


@queue.command()
@click.argument("post_id", metavar="ID", type=POST_ID)
@click.option("--posted/--not-posted", default=None, help="What you found. If not posted, it goes out next.")
@json_option
@click.pass_obj
def resolve(bot: Bot, post_id: int, posted: bool | None, as_json: bool) -> None:
    """Say whether an uncertain post was published."""
    if posted is None:
        raise click.UsageError("Look for the post, then give --posted or --not-posted.")
    _change(bot, as_json, lambda db: [review.resolve(db, post_id, posted)])


def _change(bot: Bot, as_json: bool, action: Callable[[Database], list[Post]]) -> list[Post]:
    with open_database(bot.home.queue) as db, transaction(db):
        posts = action(db)
    _show_posts(posts, as_json)
    return posts


def _vetting(bot: Bot) -> tuple[Rules, HomeReader]:
    reader = HomeReader(bot.home)
    reader.prepare()  # before the queue is locked
    return Rules(bot.home, bot.settings, reader.denied()), reader


def _bracketed(pieces: Marked) -> str:
    return one_line("".join(f"[{piece}]" if marked else piece for piece, marked in pieces))


def as_row(post: Post | Listed) -> dict[str, object]:
    return {name: getattr(post, name) for name in Listed._fields}


def _show_posts(posts: Sequence[Post | Listed], as_json: bool) -> None:
    explained = {State.HELD, State.FAILED, State.UNCERTAIN}
    lines = (
        f"{post.id:>5}  {post.state:<9} {post.model:<6} #{post.number} {one_line(post.text)}"
        + (f"  [{post.reason}]" if post.state in explained else "")
        for post in posts
    )
    show(as_json, as_json and [as_row(post) for post in posts], "" if as_json else "\n".join(lines))
