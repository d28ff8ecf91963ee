"""What each colour means, on every page. The player's theme.css repeats the first five.

The hues follow Okabe and Ito's palette for colour-blind readers. A colour always comes with
a second signal: a dash, an arrow, a number or a word.
"""

NOW = "#e69f00"  # what the current step does
DONE = "#3a96d6"  # what earlier steps have built or sent
GOOD = "#009e73"  # a result, or a check that holds
ADDED = "#cc79a7"  # a fill edge
BAD = "#d55e00"  # a fault, or a wrong answer
QUIET = "#8490a0"
INK = "#1c2430"  # text on a filled node, in both themes

NOW_FILL, DONE_FILL, GOOD_FILL, PLAIN_FILL = "#ffd27a", "#c4e2f8", "#b5ead7", "#eef1f5"
BAD_FILL = "#f9d0b6"

# For a few lines in one chart, each with its own dashes too.
LINES = ["#3a96d6", "#e69f00", "#cc79a7", "#8490a0", "#d55e00", "#8f7ae0"]

# For the classes of a lifted model: Paul Tol's light scheme, three more, and then paler and
# darker ones. Each has a number too.
CLASSES = [
    *("#77aadd", "#eedd88", "#ffaabb", "#44bb99", "#ee8866", "#99ddff"),
    *("#bbcc33", "#c9a7eb", "#d9b38c", "#8fe3c8", "#aaaa00"),
    *("#e08ad6", "#d5e3ff", "#ffbb33", "#9c9cf5", "#e0f5b0", "#b5b5b5", "#55ccdd", "#ffddd0"),
    *("#66cc66", "#cf9a9a", "#f7f74f"),
]
