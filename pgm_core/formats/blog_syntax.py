"""The syntax of the part of BLOG in which parfactor models are written."""

import re

from pgm_core.formats.grammar import Syntax

GRAMMAR = r"""
start: (type | guaranteed | random | factor | obs | query | ";")*

type: "type" NAME ";"
guaranteed: "guaranteed" NAME objects ("," objects)* ";"
objects: NAME ["[" SIZE "]"]
random: "random" NAME NAME ["(" [domain ("," domain)*] ")"] ";"
domain: NAME [NAME]
factor: (FACTOR | PARFACTOR [logvar ("," logvar)*] [":" constraints] ".") potential ";"
logvar: NAME NAME
constraints: unequal (("&" | ",") unequal)*
unequal: NAME "!=" NAME
potential: NAME TABLE "(" [(atom | count) ("," (atom | count))*] ")"
count: "#" "(" logvar [":" constraints] ")" "[" atom "]"
atom: NAME ["(" [NAME ("," NAME)*] ")"]
obs: "obs" atom "=" NAME ";"
query: "query" atom ";"

FACTOR: "factor"
PARFACTOR: "parfactor"
NAME: /[^\W\d]\w*+/
SIZE: /[0-9]{1,100}+/
TABLE: /\[\s*+\[[^\[\];]*+\]\s*+\]/

%ignore /\s+/
"""

_WORDS = {"NAME": "a name", "SIZE": "a whole number", "TABLE": "a table such as '[[1, 9]]'"}

# An unclosed comment is left for the parser to refuse.
COMMENT = re.compile(
    r"((?>[^/]++|/(?![/*])|/\*(?!.*?\*/).*+)*+)(//[^\n]*+|/\*.*?\*/|\Z)", re.DOTALL
)

BLOG = Syntax(GRAMMAR, _WORDS, COMMENT, (r"\brandom\s", r"\b(?:par)?factor\s"))

# For a quick count before parsing. Group 1 is one word, sign or table, after any comments.
WORD = re.compile(
    r"(?>\s++|//[^\n]*+|/\*.*?(?:\*/|\Z))*+(?:(\[\s*+\[[^\[\];]*+|\w++|\S)|\Z)", re.DOTALL
)

# The rest of the language, for saying why a file is refused.
BEYOND = re.compile(
    r"(?P<number_statements>#\s*+\w)|(?P<distributions>~)|(?P<time_steps>@\d|\bTimestep\b)"
    r"|\b(?:if|case|nonrandom|fixed|distinct|origin|generating|exists|forall)\b"
)
