"""Formulas as MathML, which browsers draw by themselves."""

import re
from functools import lru_cache

from latex2mathml.converter import convert
from markupsafe import Markup, escape

from pgm_blocks.text import TEX_SIGNS

_SIGN = "|".join(map(re.escape, TEX_SIGNS))
_WORDS = re.compile(rf"\\text\{{((?:{_SIGN}|[^{{}}\\])*)\}}")
_BOLD = re.compile(r"\\mathbf (\w)")  # without braces it becomes an attribute that Chromium ignores
_FUNCTION = re.compile("<mi>(ln|log)</mi>")  # as it comes, it has no room around it


@lru_cache(maxsize=4096)
def mathml(tex: str, display: str = "block") -> Markup:
    r"""Names are set aside and put back, since latex2mathml would not keep them text.

    >>> "<mtext>&lt;b&gt;_1</mtext>" in mathml(r"\text{<b>\_1}")
    True
    >>> "&#x1D402;" in mathml(r"\mathbf C_i")
    True
    """
    names: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        names.append(re.sub(_SIGN, lambda sign: TEX_SIGNS[sign[0]], found[1]))
        return rf"\text{{NAME{len(names) - 1}}}"

    def put_back(found: re.Match[str]) -> str:
        return escape(names[int(found[1])].replace(" ", "\N{NO-BREAK SPACE}"))

    markup = convert(_BOLD.sub(r"\\mathbf{\1}", _WORDS.sub(set_aside, tex)), display=display)
    markup = _FUNCTION.sub(r'<mo lspace="0.17em" rspace="0.17em">\1</mo>', markup)
    return Markup(re.sub(r"NAME(\d+)", put_back, markup))
