"""A model inside a link: model=own.<its JSON file, gzipped, in URL-safe Base64>.

Such links are in slides and homework, so this form opens in every later release.
"""

import base64
import gzip
from dataclasses import replace

from pgm_core import Model, PgmError
from pgm_core.errors import LimitError
from pgm_core.formats import lab_json, load_bytes
from pgm_lessons.cache import cached
from pgm_lessons.limits import LIMITS, LINK_BYTES, LINKED_FILE_BYTES

PREFIX = "own."
_LIMITS = replace(LIMITS, file_bytes=LINKED_FILE_BYTES)


def model_parameter(model: Model) -> str | None:
    """The value of `model` that carries this model, if it fits."""
    if 4 * sum(factor.size for factor in model.factors) > LINKED_FILE_BYTES:
        return None  # and there is no need to write it out to see that
    file = lab_json.write(model).encode(errors="replace")
    if len(file) > LINKED_FILE_BYTES or len(packed := gzip.compress(file, mtime=0)) > LINK_BYTES:
        return None
    return PREFIX + base64.urlsafe_b64encode(packed).decode().rstrip("=")


@cached
def linked_model(parameter: str) -> Model:
    """Visitors who open the same link get the same object, and so share what is computed."""
    text = parameter.removeprefix(PREFIX)
    if 3 * len(text) // 4 > LINK_BYTES:
        raise PgmError(f"It is larger than the {LINK_BYTES:,} bytes that a link may carry.")
    try:
        packed = base64.urlsafe_b64decode(text + "==")
        return load_bytes(packed, "link.json.gz", limits=_LIMITS)
    except LimitError as error:
        raise PgmError(f"It is too large: {error}") from None
    except ValueError:
        raise PgmError("It is damaged. Was the link cut short?") from None
