"""The player as a Streamlit component: its request is the state, and our reply is the data."""

import gc
import json
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from importlib.metadata import distribution
from pathlib import Path
from time import monotonic

import streamlit as st
from pydantic_core import to_json
from streamlit.components.v1 import declare_component

from pgm_lessons import progress
from pgm_lessons.settings import query_text
from pgm_lessons.visit import Visit
from pgm_ui.render.network import VIS_FOLDER
from pgm_ui.shell.replies import Request, reply

PLAYER = Path(__file__).parents[1] / "player"
FONTS = Path(str(distribution("ziamath").locate_file("ziamath/fonts")))


def show_player(route: str) -> None:
    state, key, place = st.session_state, f"player_{route}", st.empty()
    if asked := state.get(key, {}).get("request", {}):
        request = Request(**{name: value for name, value in asked.items() if name != "attempt"})
    else:  # the page has just been opened
        params = {name: st.query_params.get_all(name) for name in st.query_params}
        request = Request(query=query_text(params), arrives=True)

    # Streamlit also runs the page again by itself, and an action must count only once.
    visit, last = state.setdefault("visit", Visit()), state.setdefault("last_action", {})
    if (data := last.get(request.id)) is None:
        # Streamlit stops a run that nobody waits for whenever that run draws something.
        show = (lambda *_: place.empty()) if request.want else place.progress
        with progress.heard_by(_progress_bar(show)):
            data = to_json({**reply(visit, route, request), "id": request.id})
        if request.key:
            last.clear()
            last[request.id] = data
            asked["value"] = None  # it may be a whole file
    elif request.key == "upload":  # sent once more without the file: see player/streamlit.js
        gc.collect()  # the run that had the file is in a cycle
    _component()(key=key, data=data, on_request_change=lambda: None)
    place.empty()


def _progress_bar(show: Callable[[float, str], object]) -> progress.Listener:
    due, last = 0.0, ""

    def tell(doing: str, share: float | None) -> None:
        nonlocal due, last
        if doing != last or monotonic() > due:
            due, last = monotonic() + 0.2, doing
            show(share or 0.0, doing)

    return tell


@cache
def _component() -> Callable[..., object]:
    """Three components are declared but never mounted, so that Streamlit serves their folders.

    The player's name changes with its files, since browsers keep what they have fetched.
    """
    files = sorted([*PLAYER.glob("*.js"), *PLAYER.glob("styles/**/*.css")], key=_general_first)
    version = blake2b(b"".join(map(Path.read_bytes, files)), digest_size=6).hexdigest()
    player = f"component/{declare_component(version, path=PLAYER).name}"
    vis = f"component/{declare_component('vis', path=VIS_FOLDER).name}/vis-network.min.js"
    declare_component("fonts", path=FONTS)  # for styles/streamlit.css
    names = [f"{player}/{file.relative_to(PLAYER).as_posix()}" for file in files]
    script = (Path(__file__).parent / "loader.js").read_text(encoding="utf-8")
    script += f"export default loader({json.dumps(names)}, {json.dumps(vis)});"
    return st.components.v2.component("pgm_player", js=script, isolate_styles=False)


def _general_first(file: Path) -> tuple[int, Path]:
    """So that the looks in styles/lessons win."""
    return len(file.parts), file
