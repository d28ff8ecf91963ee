"""The subcommands of pgm-lab. Each is a module here with `configure(parser)` and `run(options)`."""

# A module's name -> what it does. It is imported only when it is used.
COMMANDS = {
    "publish": "write chapters as a site that works offline",
    "export": "write one view, with all its steps, as one HTML file",
    "homework": "write a different sheet for each student of a roster",
    "grade": "grade the answers to homework, and write a gradebook",
    "quiz": "write a question bank for Moodle or Canvas",
}
