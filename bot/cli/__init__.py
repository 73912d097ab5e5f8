"""The `bot` command. Each command parses, calls a function and shows the result."""
