"""Everything with I/O: HTTP, accounts, the command pipeline, the stores and the CLI."""
