"""What a session holds must not grow with the number of clicks."""

import gc
import random

import pytest
from streamlit.runtime.state.common import WidgetMetadata

from pgm_ui.lessons.division.presets import TITLES
from tests.pages.driver import run, text, visit

VIEWS = ["sepsets", "beliefs", "assignment", "invariant", "theorem"]


def widgets_alive():
    gc.collect()
    return sum(type(x) is WidgetMetadata for x in gc.get_objects())


def keys_known(app):
    keys = app._session_state._state._key_id_mapper
    return len(keys._key_id_mapping), len(keys._id_key_mapping)


def test_grids_that_have_left_the_page_are_let_go():
    app, counts = visit("factor-division"), []
    for _ in range(4):
        for preset in TITLES:
            run(app.selectbox(key="preset").select(preset))
        counts.append((widgets_alive(), keys_known(app)))
    assert counts[1] == counts[2] == counts[3]


@pytest.mark.parametrize("seed", range(2))
def test_a_widget_that_comes_back_works_as_on_a_new_page(seed):
    rng, app = random.Random(seed), visit("calibrated-tree")
    for _ in range(10):
        run(app.button_group(key="view").set_value(rng.choice(VIEWS)))
        box = rng.choice([b for b in app.selectbox if b.key in ("root", "clique")] or [None])
        if box:
            run(box.select_index(rng.randrange(len(box.options))))
        assert text(app) == text(visit("calibrated-tree", **app.query_params))
