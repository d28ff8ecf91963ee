"""The player's scripts, styles and fonts as plain text, for a page that may load no module."""

import base64
import gzip
import io
import json
import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from pgm_ui.render.network import VIS_FOLDER

HERE = Path(__file__).resolve().parent
PLAYER = HERE.parent / "player"

_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)
# ASCII and Greek, the italics that a browser puts for them, accents, and the usual signs.
_MATHEMATICS = frozenset(map(ord, "ℎ√∑∏∣·×−→←∈∖∩∪≤≥≠≈∝∞…⋯′˜¯")).union(
    range(32, 127),
    range(0x300, 0x309),
    range(0x391, 0x3F6),
    range(0x1D434, 0x1D468),
    range(0x1D6E2, 0x1D71C),
)


@cache
def script(entry: Path = HERE / "main.js") -> str:
    """A module and all that it imports, each in a function of its own, the imported ones first."""
    numbers: dict[Path, int] = {}
    pieces = []

    def add(file: Path) -> str:
        if file not in numbers:
            source = _IMPORT.sub(
                lambda found: f"const {found[1]} = {add((file.parent / found[2]).resolve())};",
                file.read_text(encoding="utf-8"),
            )
            exported, source = ", ".join(_EXPORT.findall(source)), _EXPORT.sub("", source)
            if other := re.search(r"^(import|export)\b.*", source, re.MULTILINE):
                raise SyntaxError(f"{file.name} cannot be bundled, because of: {other[0]}")
            numbers[file] = len(numbers)
            inside = f"{source}\nreturn {{ {exported} }};"
            pieces.append(f"const module{numbers[file]} = (() => {{\n{inside}\n}})();\n")
        return f"module{numbers[file]}"

    add(entry)
    return f'(() => {{\n"use strict";\n{"".join(pieces)}}})();\n'


@cache
def vis() -> str:
    source = (VIS_FOLDER / "vis-network.min.js").read_text(encoding="utf-8")
    return re.sub(r"//# sourceMappingURL=.*", "", source)


def style(signs: frozenset[str] = frozenset()) -> str:
    """With the font for text, and that for formulas if `signs` has any of theirs."""
    files = sorted(PLAYER.glob("styles/**/*.css"), key=lambda file: (len(file.parts), file))
    files = [file for file in files if file.name != "streamlit.css"] + [HERE / "page.css"]
    fonts = _text_font() + (_maths_font(_MATHEMATICS | {*map(ord, signs)}) if signs else "")
    return fonts + "".join(file.read_text(encoding="utf-8") for file in files)


def maths_signs(html: str) -> frozenset[str]:
    """The characters in its formulas."""
    formulas = "".join(re.findall(r"<math.*?</math>", html, re.DOTALL))
    numbered = (chr(int(digits, 16)) for digits in {*re.findall(r"&#x(\w+);", formulas)})
    return frozenset([*formulas, *numbered])


def packed(name: str, text: str) -> str:
    """A script that leaves this text for unpacking.js, compressed."""
    content = base64.b64encode(gzip.compress(text.encode(errors="replace"), 6, mtime=0)).decode()
    return f'(globalThis.pgmPacked ??= {{}})[{json.dumps(name)}] = "{content}";\n'


@cache
def _text_font() -> str:
    """Streamlit's, so that the words take the room that they take in the app."""
    folder = Path(str(distribution("streamlit").locate_file("streamlit/static/static/media")))
    found = sorted(folder.glob("SourceSansVF-Upright*.woff2"))[:1]
    return "".join(_face("Source Sans", "woff2", file.read_bytes(), "200 900") for file in found)


@lru_cache(maxsize=8)
def _maths_font(characters: frozenset[int]) -> str:
    """The whole of it would be larger than everything else in a page."""
    from fontTools import subset  # slow to import

    file = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    options = subset.Options(flavor="woff", hinting=False, name_IDs=["*"], layout_features=["ssty"])
    font, cutter = subset.load_font(str(file), options), subset.Subsetter(options)
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    subset.save_font(font, buffer := io.BytesIO(), options)
    font.close()
    return _face("PGM Math", "woff", buffer.getvalue(), "400")


def _face(family: str, kind: str, content: bytes, weights: str) -> str:
    source = f"url(data:font/{kind};base64,{base64.b64encode(content).decode()})"
    return f'@font-face {{ font-family: "{family}"; font-weight: {weights}; src: {source}; }}\n'
