"""Rich text as HTML."""

from functools import lru_cache

from markupsafe import Markup, escape

from pgm_blocks.text import Rich, Span, parse

_TAGS = {"b", "i", "sub", "sup", "small", "code", "mark"}


@lru_cache(maxsize=4096)
def inline(text: Rich) -> Markup:
    """Any look that is no tag becomes a class.

    >>> print(inline("**δ_{1→2}** < @chip new{x}"))
    <b>δ<sub>1→2</sub></b> &lt; <span class="chip new">x</span>
    """
    return Markup().join(map(_part, parse(text)))


def _part(part: str | Span) -> Markup:
    if isinstance(part, str):
        return escape(part)
    inner = Markup().join(map(_part, part.parts))
    if part.look in _TAGS:
        return Markup("<%s>%s</%s>") % (part.look, inner, part.look)
    return Markup('<span class="%s">%s</span>') % (part.look, inner)
