"""Times each feature through the `bot` command, beside its peers. docs/performance.md has the command."""
