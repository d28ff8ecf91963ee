"""How soon each limit is refused under a 2 GB memory cap, and how reading time grows with size.

python -m benchmarks.reading
"""

import gzip
import itertools
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pgm_core.formats import load_bytes

MEMORY_CAP = 2 * 10**9
EXTENSIONS = (".bif", ".net", ".xml", ".xdsl", ".uai", ".json", ".dne", ".fg")

# Runs in a process of its own, which alone has the cap.
_CAPPED = f"""
import os, resource, sys, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread reserves memory of its own
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY_CAP}, {MEMORY_CAP}))
from pathlib import Path
import pgm_core as pgm
from pgm_core.formats.factor_csv import read_factor
for path in map(Path, sys.argv[1:]):
    start, outcome = time.process_time(), "not refused"
    try:
        read_factor(path.read_bytes()) if path.suffix == ".csv" else pgm.calibrate(pgm.load(path))
    except pgm.PgmError as error:
        outcome = ascii(str(error))[1:-1]
    print(time.process_time() - start, outcome)
"""


class Node(NamedTuple):
    name: str
    states: int = 2
    parents: tuple["Node", ...] = ()
    filled: bool = True  # whether its table's numbers are in the file

    @property
    def labels(self) -> list[str]:
        return [f"s{k}" for k in range(self.states)]

    def rows(self) -> list[tuple[str, ...]]:
        return list(itertools.product(*(p.labels for p in self.parents))) if self.filled else []

    @property
    def row(self) -> str:
        return "0.25 0.75" + " 0" * (self.states - 2)


def bif(nodes: list[Node], tables: list[Node]) -> str:
    parts = [
        f"variable {x.name} {{ type discrete [{x.states}] {{{', '.join(x.labels)}}}; }}"
        for x in nodes
    ]
    for x in tables:
        parts.append(f"probability ({x.name} | {', '.join(p.name for p in x.parents)}) {{")
        parts += [f"({', '.join(r)}) {x.row};" if r else f"table {x.row};" for r in x.rows()]
        parts.append("}")
    return "\n".join(parts)


def net(nodes: list[Node], tables: list[Node]) -> str:
    parts = [f"node {x.name} {{ states = ({' '.join(x.labels)}); }}" for x in nodes]
    for x in tables:
        parts.append(f"potential ({x.name} | {' '.join(p.name for p in x.parents)}) {{ data = (")
        parts += [*(f"({x.row}) % {' '.join(r)}" for r in x.rows()), "); }"]
    return "\n".join(parts)


def xmlbif(nodes: list[Node], tables: list[Node]) -> str:
    parts = []
    for x in nodes:
        outcomes = "".join(f"<OUTCOME>{s}</OUTCOME>" for s in x.labels)
        parts.append(f"<VARIABLE><NAME>{x.name}</NAME>{outcomes}</VARIABLE>")
    for x in tables:
        given = "".join(f"<GIVEN>{p.name}</GIVEN>" for p in x.parents)
        table = f"<TABLE>{_numbers(x)}</TABLE>"
        parts.append(f"<DEFINITION><FOR>{x.name}</FOR>{given}{table}</DEFINITION>")
    return "\n".join(["<BIF><NETWORK>", *parts, "</NETWORK></BIF>"])


def xdsl(nodes: list[Node], _: list[Node]) -> str:
    parts = []
    for x in nodes:
        states = "".join(f'<state id="{s}"/>' for s in x.labels)
        parents = f"<parents>{' '.join(p.name for p in x.parents)}</parents>"
        table = f"<probabilities>{_numbers(x)}</probabilities>"
        parts.append(f'<cpt id="{x.name}">{states}{parents}{table}</cpt>')
    return "\n".join(["<smile><nodes>", *parts, "</nodes></smile>"])


def uai(nodes: list[Node], tables: list[Node]) -> str:
    index = {x.name: str(k) for k, x in enumerate(nodes)}
    parts = [f"BAYES {len(nodes)}", *(str(x.states) for x in nodes), str(len(tables))]
    for x in tables:
        parts.append(" ".join([str(len(x.parents) + 1), *(index[v.name] for v in (*x.parents, x))]))
    return "\n".join([*parts, *(f"{len(x.rows()) * x.states} {_numbers(x)}" for x in tables)])


def lab_json(nodes: list[Node], tables: list[Node]) -> str:
    factors = [
        {"scope": [v.name for v in (*x.parents, x)], "values": [*map(float, _numbers(x).split())]}
        for x in tables
    ]
    variables = [{"name": x.name, "states": x.labels} for x in nodes]
    return json.dumps({"version": 1, "variables": variables, "factors": factors})


def dnet(nodes: list[Node], _: list[Node]) -> str:
    parts = []
    for x in nodes:
        parents = ", ".join(p.name for p in x.parents)
        parts.append(f"node {x.name} {{ states = ({', '.join(x.labels)}); parents = ({parents});")
        rows = ",\n".join([x.row.replace(" ", ", ")] * len(x.rows()))
        parts.append(f"probs = ({rows}); visual V1 {{ center = (1, 2); }}; }};")
    return "\n".join(["bnet b {", *parts, "};"])


def fg(nodes: list[Node], tables: list[Node]) -> str:
    index = {x.name: str(k) for k, x in enumerate(nodes)}
    parts = [str(len(tables))]
    for x in tables:
        scope, values = (x, *reversed(x.parents)), _numbers(x).split()
        parts += ["", str(len(scope)), " ".join(index[v.name] for v in scope)]
        parts += [" ".join(str(v.states) for v in scope), str(len(values))]
        parts += (f"{k} {value}" for k, value in enumerate(values))
    return "\n".join(parts)


WRITERS = dict(zip(EXTENSIONS, (bif, net, xmlbif, xdsl, uai, lab_json, dnet, fg), strict=True))


def _numbers(x: Node) -> str:
    return " ".join([x.row] * len(x.rows()))


def file(extension: str, nodes: list[Node], tables: list[Node] | None = None) -> bytes:
    return WRITERS[extension](nodes, nodes if tables is None else tables).encode()


def banded(n: int, parents: int) -> list[Node]:
    """Binary variables, each a child of those just before it."""
    plain = [Node(f"X{k}") for k in range(n)]
    return [Node(x.name, 2, tuple(plain[max(0, k - parents) : k])) for k, x in enumerate(plain)]


def many_states(n: int) -> list[Node]:
    return [Node("A", n), Node("B", 2, (Node("A", n),))]


def filling(size: int, make: Callable[[int], bytes], least: int) -> bytes:
    """The file make(n) of about this many bytes, for an n of at least `least`."""
    return make(max(least, int(0.85 * size * 2000 / len(make(2000)))))


def past_the_limits(size: int) -> dict[str, bytes]:
    """Files to be refused, by name. Those that may be long have up to `size` bytes."""
    laughs = "".join(f'<!ENTITY e{k + 1} "{f"&e{k};" * 10}">' for k in range(9))
    entities = f'<!DOCTYPE BIF [<!ENTITY e0 "ha">{laughs}]><BIF>&e9;</BIF>'
    pairs = [(k, k + step) for k in range(1600) for step in (1, 40) if k % 40 < 39 or step == 40]
    scopes = [f"2 {a} {b} " for a, b in pairs if b < 1600]
    grid = f"MARKOV 1600 {'2 ' * 1600} {len(scopes)} {''.join(scopes)}{'4 3 1 2 4 ' * len(scopes)}"
    texts = {
        "huge table in 100 bytes.uai": "MARKOV 4 1000 1000 1000 1000 1 4 0 1 2 3 1000000000000",
        "huge state count.uai": "MARKOV 1 19999999 0",
        "huge state count.bif": "variable A { type discrete [999999999] {a}; }",
        "huge state count.dne": "bnet b { node A { numstates = 999999999; }; };",
        "huge state count.fg": "1 1 0 19999999 0",
        "entity expansion.xml": entities,
        "entity expansion.xdsl": entities.replace("BIF", "smile"),
        "deep nesting.json": "[" * size,
        "deep nesting.xml": "<BIF>" * (size // 5),
        "deep nesting.xdsl": "<smile>" * (size // 7),
        "deep nesting.net": f"node A {{states = (a);}} potential (A) {{data = {'(' * size};}}",
        "deep nesting.dne": f"bnet b {{node A {{states = (a); probs = {'(' * size};}};}};",
        "40x40 grid.uai": grid,
        "too many cells.csv": "A,p\n" + "a,1\n" * max(size // 4, 300_000),
        "huge table.csv": "A,B,C,p\n" + "".join(f"{k},{k},{k},1\n" for k in range(1000)),
    }
    files = {name: text.encode() for name, text in texts.items()}
    files["gzip bomb.bif.gz"] = gzip.compress(bytes(10**7)) * 1000
    wide = banded(30, 0)
    for e in EXTENSIONS:
        files[f"huge table{e}"] = file(e, [*wide, Node("Y", 2, tuple(wide), filled=False)])
        files[f"too many variables{e}"] = filling(size, partial(_chain, e), 20_001)
        files[f"too many states{e}"] = filling(size, partial(_states, e), 500_001)
        if e not in (".xdsl", ".dne"):  # which have one table per variable
            files[f"too many factors{e}"] = filling(size, partial(_factors, e), 50_001)
    return files


def _chain(extension: str, n: int) -> bytes:
    return file(extension, banded(n, 1))


def _states(extension: str, n: int) -> bytes:
    return file(extension, [Node("A", int(n * 0.8) + 100_002, filled=False)])


def _factors(extension: str, n: int) -> bytes:
    return file(extension, [Node("A")], [Node("A")] * n)


def refusals(files: dict[str, bytes]) -> dict[str, tuple[float, str]]:
    """The processor seconds and the message for each file, under the memory cap."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        command = [sys.executable, "-c", _CAPPED, *(str(Path(folder, name)) for name in files)]
        root = Path(__file__).parents[1]
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, cwd=root)
    lines = (line.split(" ", 1) for line in output.stdout.splitlines())
    return {name: (float(t), message) for name, (t, message) in zip(files, lines, strict=True)}


def main() -> None:
    print("Processor seconds to refuse, under a 2 GB cap")
    files = past_the_limits(19_900_000)
    for name, (seconds, message) in refusals(files).items():
        print(f"{name:28} {len(files[name]):>11,} B {seconds:5.2f} s  {message[:70]}")

    print("\nProcessor seconds to read")
    shapes: dict[str, Callable[[int], list[Node]]] = {
        "large tables": lambda k: banded(8 + 120 * k, 8),
        "many variables": lambda k: banded(5000 * k, 1),
        "many states": lambda k: many_states(40_000 * k),
    }
    for extension, (shape, make) in itertools.product(EXTENSIONS, shapes.items()):
        cells = []
        for k in (1, 2, 4):
            data, start = file(extension, make(k)), time.process_time()
            load_bytes(data, "model" + extension)
            cells.append(f"{len(data) / 1e6:5.1f} MB {time.process_time() - start:5.2f} s")
        print(f"{extension:6} {shape:15}", *cells, sep="   ")


if __name__ == "__main__":
    main()
