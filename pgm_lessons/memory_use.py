"""How much memory some objects keep alive, counting once what they share."""

import gc
import sys
from dataclasses import dataclass
from types import BuiltinFunctionType, FunctionType, ModuleType

import numpy as np
from rpds import HashTrieMap, HashTrieSet

_CODE = (type, ModuleType, FunctionType, BuiltinFunctionType)
# These cannot be looked into. About so many bytes are what one version adds to the one before.
_OPAQUE: dict[type, int] = {HashTrieMap: 800, HashTrieSet: 800}


@dataclass
class _Held:
    thing: object
    size: int  # without its parts
    parts: set[int]  # the ids of other held things inside it
    users: int = 0


class Scales:
    """A model inside a held tree is counted until both are released."""

    def __init__(self) -> None:
        self.total = 0
        self._held: dict[int, _Held] = {}

    def hold(self, thing: object) -> None:
        if id(thing) not in self._held:
            held = self._held[id(thing)] = self._weigh(thing)
            self.total += held.size
            for part in held.parts:
                self._held[part].users += 1
        self._held[id(thing)].users += 1

    def release(self, thing: object) -> None:
        pending = [id(thing)]
        while pending:
            held = self._held[key := pending.pop()]
            held.users -= 1
            if not held.users:
                del self._held[key]
                self.total -= held.size
                pending += held.parts

    def _weigh(self, thing: object) -> _Held:
        parts: set[int] = set()
        seen: set[int] = set()
        size, layer = 0, [thing]
        while layer:
            fresh = {id(x): x for x in layer if id(x) not in seen and not isinstance(x, _CODE)}
            seen.update(fresh)
            parts.update(key for key in fresh if key in self._held)
            own = [x for key, x in fresh.items() if key not in parts]
            size += sum(_OPAQUE.get(type(x)) or sys.getsizeof(x) for x in own)
            viewed = [x.base for x in own if isinstance(x, np.ndarray)]  # a view owns no entries
            layer = gc.get_referents(*own) + viewed
        return _Held(thing, size, parts)
