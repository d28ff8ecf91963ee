"""The parfactor models that `model` in an address can name.

| Value | Model |
|---|---|
| smokers | A sample |
| blog.<text> | That text |
| packed.<text, compressed, in URL-safe Base64> | The same, as the app writes it |
| hacp.<ground model>.<level> | A level of HACP |
| upload.<fingerprint> | One that is too long for a link, and is kept in the visit |
"""

import base64
import zlib
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

from pgm_core import ParfactorModel, PgmError
from pgm_core.formats import dump_parfactors, parfactors_from
from pgm_lessons.cache import cached
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.limits import LIMITS, LINK_BYTES, LINKED_FILE_BYTES
from pgm_lessons.settings import Settings
from pgm_lessons.shared import choices
from pgm_lessons.shared.samples import FOLDER

SAMPLES = {
    "cyclists": "Cyclists",
    "epidemic": "Epidemic",
    "workshops": "Workshops",
    "smokers": "Smokers",
    "weak_ties": "Smokers, weak ties",
    "transitive": "Friends of friends",
}
YOURS = "parfactors"  # the name under which the page remembers the last typed or uploaded model
UPLOAD = "upload."


class Source(NamedTuple):
    name: str  # in an address
    title: str
    text: str
    model: ParfactorModel

    @property
    def description(self) -> str:
        """The comment in the first line, if there is one."""
        first = self.text.lstrip().partition("\n")[0]
        return first[2:200].strip() if first.startswith("//") else f"{self.title}."


def in_address(s: Settings) -> Source:
    """A link whose model cannot be opened leads to the first sample, with a notice."""
    try:
        return _named(s, s.get("model") or "cyclists")
    except PgmError as error:
        s.rejections.append(f"The model in this link was not opened. {error}")
        s.query = s.carried("present", "view")
        return sample("cyclists")


@cache
def sample(stem: str) -> Source:
    text = (FOLDER / "parfactors" / f"{stem}.blog").read_text(encoding="utf-8")
    return Source(stem, SAMPLES[stem], text, parfactors_from(text))


def written(text: str) -> Source:
    """A typed or uploaded model, under a name that carries it if it fits."""
    model, raw = _read(text), text.encode(errors="replace")
    if len(raw) <= LINKED_FILE_BYTES and len(packed := zlib.compress(raw, 9)) <= LINK_BYTES:
        name = "packed." + base64.urlsafe_b64encode(packed).decode().rstrip("=")
    else:
        name = UPLOAD + blake2b(raw, digest_size=4).hexdigest()
    return Source(name, "Your model", text, model)


def _named(s: Settings, name: str) -> Source:
    if (yours := s.recall(YOURS, Source)) and yours.name == name:
        return yours
    match name.partition("."):
        case stem, "", _ if stem in SAMPLES:
            return sample(stem)
        case "blog", ".", text:
            return Source(name, "From the link", text, _read(text))
        case "packed", ".", code:
            return Source(name, "From the link", text := _unpacked(code), _read(text))
        case "hacp", ".", rest:
            return _from_hacp(s, name, *rest.rpartition(".")[::2])
        case "upload", ".", _:
            raise PgmError("It was too long to be kept in the address. Upload its file again.")
    raise PgmError(f"There is no sample {name[:80]} with parfactors.")


@cached
def _read(text: str) -> ParfactorModel:
    return parfactors_from(text, limits=LIMITS)


def _unpacked(code: str) -> str:
    try:
        unpacker = zlib.decompressobj()
        raw = unpacker.decompress(base64.urlsafe_b64decode(code + "=="), LINKED_FILE_BYTES + 1)
    except (ValueError, zlib.error):
        raw = b""
    if not raw or not unpacker.eof:
        raise PgmError("It is damaged, or too long. Was the link cut short?")
    return raw.decode(errors="replace")


def _from_hacp(s: Settings, name: str, ground: str, level: str) -> Source:
    try:
        choice = choices.named(ground, *choices.owned(s))
    except choices.FileNeededError:
        raise PgmError("It comes from a file that the link does not carry.") from None
    levels = ladder.hierarchy(choice.model)
    if level not in map(str, range(len(levels.epsilons))):
        raise PgmError(f"HACP gives {choice.title} no level {level[:20]}.")
    model = ladder.parfactor_model(ladder.lifted(levels, int(level)))
    title = " ".join(f"{choice.title}, at HACP's level {level}".split())
    return Source(name, title, f"// {title}.\n{_text(model)}", model)


@cached
def _text(model: ParfactorModel) -> str:
    return dump_parfactors(model).text
