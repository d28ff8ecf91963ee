"""The subcommands of pgm-lab. Each is a module here with `configure(parser)` and `run(options)`."""

# A module's name -> what it does. It is imported only when it is used.
COMMANDS: dict[str, str] = {}
