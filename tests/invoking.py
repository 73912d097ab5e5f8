"""Runs the `bot` command inside the test's own process."""

from click.testing import CliRunner

from bot.cli.main import main


def invoke(home, *arguments, **options):
    """A bug raises here, as it would give a traceback there."""
    return CliRunner().invoke(main, ["--home", str(home), *map(str, arguments)], catch_exceptions=False, **options)
