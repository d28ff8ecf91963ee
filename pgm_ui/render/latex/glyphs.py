"""How pdflatex writes each character, with Latin Modern in the T1 encoding and amssymb."""

import unicodedata


def _named(characters: str, names: str) -> dict[str, str]:
    return {c: rf"\{name}" for c, name in zip(characters, names.split(), strict=True)}


MATHS = {
    **_named("αβγδεζηθικ", "alpha beta gamma delta varepsilon zeta eta theta iota kappa"),
    **_named("λμνξπρστυφχψω", "lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega"),
    **_named("ςϵϕϑΓΔΘΛΞ", "varsigma epsilon phi vartheta Gamma Delta Theta Lambda Xi"),
    **_named("ΠΣΥΦΨΩ∑∏", "Pi Sigma Upsilon Phi Psi Omega sum prod"),
    **{c: rf"\mathrm{{{x}}}" for c, x in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)},
    **_named("→←↔↑↓↦", "to leftarrow leftrightarrow uparrow downarrow mapsto"),
    **_named("⇒⇐⇔↷", "Rightarrow Leftarrow Leftrightarrow curvearrowright"),
    **_named("×·⋅÷±≤≥≠≈≡∼∝∞", "times cdot cdot div pm le ge ne approx equiv sim propto infty"),
    **_named("∩∪∅∈∉⊂⊆∖⊥∣√", "cap cup emptyset in notin subset subseteq setminus perp mid surd"),
    **_named("∧∨¬∀∃⋯✓✔✗✘", "wedge vee neg forall exists cdots checkmark checkmark times times"),
    **_named("★▶◆●○■□", "bigstar blacktriangleright blacklozenge bullet circ blacksquare square"),
    "−": "-",
    "′": r"{}^\prime",
}

_TEXT = {
    **{c: rf"\{c}" for c in "{}&#%_$"},
    **{c: f"{{{c}}}" for c in "[]*"},  # after a line break, they would be read as its options
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "…": r"\ldots{}",
    "\N{EN SPACE}": r"\enskip{}",
    "\N{NO-BREAK SPACE}": "~",
}
_AS_TYPED = {*map(chr, range(0x20, 0x7F)), *map(chr, range(0xA1, 0x180)), *"–—‘’‚“”„‹›•†‡‰€™"}
_AS_TYPED -= {*"ĦħĸĿŀŉŦŧſ"}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327",
        "`'^~=u.\"rHvdcc",
        strict=True,
    )
)
STAND_IN = r"\tiny"  # part of every stand-in, and of nothing else


def glyph(letter: str) -> str:
    """One character, with any combining accents after it, for text mode."""
    if letter in MATHS:
        return f"${MATHS[letter]}$"
    if letter in _TEXT or letter in _AS_TYPED:
        return _TEXT.get(letter, letter)
    if letter.isspace():
        return " "
    base, *accents = list(unicodedata.normalize("NFD", letter))
    if 0 < len(accents) < 4 and all(accent in _ACCENTS for accent in accents):
        written = glyph(base)
        for accent in accents:
            written = rf"\{_ACCENTS[accent]}{{{written}}}"
        if base.isascii() and base.isalpha():
            return written
        if base in MATHS:  # a text accent would stand beside a Greek letter
            return glyph(base) + "".join(rf"\llap{{\{_ACCENTS[a]}{{}}}}" for a in accents)
    kind, _, code = unicodedata.decomposition(letter[0]).partition(" ")
    if kind in ("<sub>", "<super>") and len(letter) == 1 and " " not in code:
        return rf"\text{kind[1:-1]}script{{{glyph(chr(int(code, 16)))}}}"
    return "".join(rf"{{{STAND_IN}[{ord(c):04X}]}}\allowbreak{{}}" for c in letter)
