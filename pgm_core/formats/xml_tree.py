"""XML for the readers: no entities, no namespaces, and names in lower case."""

import re
from itertools import count
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from pgm_core.errors import PgmError
from pgm_core.formats.reading import Progress, check_counts, most_parts, to_text
from pgm_core.limits import MAX_DEPTH, Limits, check_limit

_CHUNK = 500_000
_MAX_ATTRIBUTES = 100
_MAX_NAME = 1000
# A declared encoding, other than UTF, ASCII or Latin-1. Those three are not trusted: programs
# declare them whatever the bytes are, and editors keep the declaration when they re-encode.
_DECLARED = re.compile(
    rb"<\?xml[^>]{0,40}encoding=.(?!utf|us-ascii|iso-8859-1\b)([a-z][\w-]{1,30})", re.IGNORECASE
)


def xml_text(data: bytes) -> str:
    """Decode a file, which may name an encoding of its own."""
    if (declared := _DECLARED.match(data)) is None:
        return to_text(data)
    encoding = declared[1].decode()
    try:
        text = data.decode(encoding)
    except (LookupError, ValueError):
        raise PgmError(f"The file is not in {encoding}, as it says. Save it as UTF-8.") from None
    return to_text(text)


def parse_xml(
    text: str, counted: tuple[str, str, str], limits: Limits, progress: Progress
) -> Element:
    """The root. The patterns match the tags of variables, of factors and of states."""
    bare = re.sub(r"<!--.*?(?:-->|\Z)", "", text, flags=re.DOTALL).lower()
    check_counts(limits, *(len(re.findall(rf"<(?:{t})[\s>/]", bare)) for t in counted))
    blank = text.count("\n", 0, len(text) - len(text.lstrip()))
    text = text.lstrip()  # XML allows no blank line before its declaration
    parser = _parser(most_parts(limits) + limits.states)
    try:
        for start in range(0, len(text), _CHUNK):
            parser.feed(text[start : start + _CHUNK])
            progress(start / len(text))
        root: Element = parser.close()
    except DefusedXmlException:
        raise PgmError(
            "The file defines XML entities, which could expand without limit. Remove <!ENTITY>."
        ) from None
    except ParseError as error:
        line = error.position[0] + blank
        raise PgmError(
            f"Line {line}: this is not well-formed XML ({ErrorString(error.code)})."
        ) from None
    return root


def texts(element: Element, *tags: str) -> list[str]:
    """The text of each child that has one of these tags."""
    return ["".join(child.itertext()).strip() for child in element if child.tag in tags]


def only(element: Element, tag: str, owner: str) -> str:
    """The text of the one child with this tag."""
    found = texts(element, tag)
    if len(found) != 1:
        raise PgmError(f"{owner} needs exactly one <{tag}>, and has {len(found)}.")
    return found[0]


def _parser(most_elements: int) -> DefusedXMLParser:
    """A parser that ignores attributes' defaults, with which a small file could fill the memory."""
    parser, declared = DefusedXMLParser(target=_Builder(most_elements)), count(1)
    parser.parser.specified_attributes = True
    parser.parser.AttlistDeclHandler = lambda *_: check_limit(
        next(declared), _MAX_ATTRIBUTES, "The file's DTD declares at least", "attributes"
    )
    return parser


class _Builder(TreeBuilder):
    def __init__(self, most: int) -> None:
        super().__init__()
        self.most, self.elements, self.depth = most, 0, 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.elements += 1
        self.depth += 1
        check_limit(self.elements, self.most, "The file has at least", "elements")
        check_limit(self.depth, MAX_DEPTH, "The file's elements are nested at least", "deep")
        return super().start(_local(tag), {_local(key): value for key, value in attrs.items()})

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(_local(tag))


def _local(name: str) -> str:
    check_limit(len(name), _MAX_NAME, "An XML name with its namespace has", "characters")
    return name.rpartition("}")[2].lower()
