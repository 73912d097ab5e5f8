"""To rewrite the command reference: `python -m tests.test_docs`."""

import re
from pathlib import Path

import click

from bot.cli.main import main

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "docs" / "commands.md"
HEADING = """# Commands

Results go to standard output, progress to standard error. The exit code is 0 for success, 1 for a failure, 2 for wrong
usage and 78 for bad settings. [.env.example](../.env.example) explains every setting.
"""


def sections(command, name, parent=None):
    context = click.Context(command, parent, name, terminal_width=110, help_option_names=[])
    yield f"\n## {context.command_path}\n\n```\n{command.get_help(context)}\n```\n"
    for inner_name, inner in getattr(command, "commands", {}).items():
        yield from sections(inner, inner_name, context)


def reference():
    return HEADING + "".join(sections(main, "bot"))


def test_the_command_reference_is_the_help_text():
    assert REFERENCE.read_text(encoding="utf-8") == reference(), __doc__


def test_every_link_between_pages_leads_somewhere_and_the_readme_lists_every_page():
    readme, pages = ROOT / "README.md", list(ROOT.glob("docs/*.md"))
    for page in (readme, *pages):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
    assert [page.name for page in pages if f"(docs/{page.name})" not in readme.read_text(encoding="utf-8")] == []


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
