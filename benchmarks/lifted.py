"""Lifted against ground elimination, from reading the file to the answer; and how soon it refuses.

python -m benchmarks.lifted
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pgm_core as pgm
from benchmarks.timing import Job, best_times, heading, ms, peak_bytes, row
from pgm_core.errors import LimitError
from pgm_core.formats import parfactors_from

SAMPLES = Path(__file__).parents[1] / "sample_networks" / "parfactors"
POPULATIONS = (10, 20, 100, 1_000, 10_000, 1_000_000)
MILLION = POPULATIONS[-1]

# Each case's sample, what it changes there besides the people, and its most seconds for a million.
CASES = {
    "Epidemic": ("epidemic", {}, 0.05),
    "Workshops, 20 topics": ("workshops", {"w[2]": "w[20]"}, 1.0),
    "Workshops, a topic for each person": ("workshops", {"w[2]": "w[{n}]"}, 1.0),
    "Smokers": ("smokers", {}, 1.0),
}
MOST_BYTES = 500e6

_DECLARED = """
type P; type Level; guaranteed P p[{n}]; guaranteed Level low, mid, high;
random Boolean F(P, P); random Level C(P);
"""
_TRANSITIVE = (
    "parfactor P X, P Y, P Z. MultiArrayPotential[[2,1,2,2,2,2,2,2]] (F(X,Y),F(Y,Z),F(X,Z));"
)
_THREE_STATES = "parfactor P X, P Y. MultiArrayPotential[[2,1,1,1,2,1,1,1,2]] (C(X), C(Y));"


def written(folder: str, stem: str, changes: dict[str, str], n: int) -> Path:
    text = (SAMPLES / f"{stem}.blog").read_text(encoding="utf-8")
    for old, new in {"p[3]": "p[{n}]", **changes}.items():
        text = text.replace(old, new.format(n=n))
    (path := Path(folder, f"{stem}{n}.blog")).write_text(text, encoding="utf-8")
    return path


def lifted(path: Path) -> pgm.Factor:
    model = pgm.load_parfactors(path)
    return model.query(model.queries[0])


def ground(path: Path) -> pgm.Factor:
    model = pgm.load_parfactors(path)
    return pgm.eliminate(model.ground(), [model.queries[0]])


def measure(title: str, paths: dict[int, Path], most_seconds: float) -> bool:
    """Print a case's table, and tell whether it meets its aims."""
    heading(f"{title}: people", "Lifted, ms", "Lifted, MB", "Ground, ms")
    times = best_times({str(n): partial(lifted, path) for n, path in paths.items()}, runs=5)
    for n, path in paths.items():
        try:
            if not ground(path).is_close(lifted(path), 1e-7):
                sys.exit(f"{title} with {n} people: the two answers differ.")
            beside = ms(best_times({"ground": partial(ground, path)}, runs=2)["ground"])
        except LimitError:
            beside = "past the limits"
        peak = peak_bytes(partial(lifted, path))
        row([f"{n:,}", ms(times[str(n)]), f"{peak / 1e6:,.1f}", beside])
    seconds = times[str(MILLION)]
    level = title != "Epidemic" or seconds <= 2 * times[str(POPULATIONS[0])]
    return level and seconds < most_seconds and peak < MOST_BYTES


def refusals() -> dict[str, Job]:
    def log_z(parfactor: str, n: int) -> float:
        return parfactors_from(_DECLARED.format(n=n) + parfactor).log_z()

    smokers = pgm.load_parfactors(SAMPLES / "smokers.blog")
    chain = {f"Friends(p{k},p{k + 1})": "true" for k in range(1, 43)}
    return {
        **{f"Transitivity, {n:,} people": partial(log_z, _TRANSITIVE, n) for n in (12, MILLION)},
        "Three states, 1,000,000 people": partial(log_z, _THREE_STATES, MILLION),
        "Smokers, 42 friendships observed": partial(smokers.resized({"Person": 999}).log_z, chain),
        **{
            f"Grounding Smokers, {n:,} people": smokers.resized({"Person": n}).ground
            for n in (200, MILLION)
        },
    }


def refused(job: Job) -> None:
    try:
        job()
    except LimitError:
        return
    sys.exit("It was not refused.")


def main() -> None:
    start = time.process_time()
    lifted(SAMPLES / "epidemic.blog")
    print(f"The first file also builds the parser: {ms(time.process_time() - start)} ms.")
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        for title, (stem, changes, most_seconds) in CASES.items():
            paths = {n: written(folder, stem, changes, n) for n in POPULATIONS}
            missed += [] if measure(title, paths, most_seconds) else [title]
    heading("Refused", "ms", "MB")
    for title, job in refusals().items():
        seconds = best_times({title: partial(refused, job)}, runs=2)[title]
        row([title, ms(seconds), f"{peak_bytes(partial(refused, job)) / 1e6:.1f}"])
        missed += [title] if seconds > 2 else []
    if missed:
        sys.exit(f"Short of the aim: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
