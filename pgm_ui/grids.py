"""Streamlit's editable grid, for cells of text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

ROW_HEIGHT = 35


class Grid:
    """Streamlit lays a grid's edits over any new data under the same key.

    So the key changes unless the content is what this grid showed or wrote last, and then the
    cursor stays where it is.
    """

    def __init__(self, name: str, content: object) -> None:
        self._memory = f"{name}_grid"
        known, generation = st.session_state.get(self._memory, (None, 0))
        self._generation = generation + (known != content)
        self._key = f"{self._memory}_{self._generation}"
        self.holds(content)

    def holds(self, content: object) -> None:
        """Say what an edit has led to. None has the next run clear the edits."""
        st.session_state[self._memory] = content, self._generation

    @property
    def edits(self) -> list[tuple[int, str, str]]:
        """The row, the column and the text of each cell that was typed in."""
        rows = st.session_state[self._key]["edited_rows"]
        return [(int(k), c, text or "") for k, row in rows.items() for c, text in row.items()]

    def show(
        self,
        columns: Mapping[str, tuple[Any, Sequence[str]]],
        most_rows: int,
        on_change: Callable[[], None],
    ) -> None:
        """Each column has its look and its cells. Plain objects are quicker than pandas' text."""
        cells = np.array([texts for _, texts in columns.values()], dtype=object).T
        st.data_editor(
            pd.DataFrame(cells, columns=pd.Index(list(columns), dtype=object), dtype=object),
            key=self._key,
            on_change=on_change,
            hide_index=True,
            height=ROW_HEIGHT * (min(len(cells), most_rows) + 1) + 3,
            column_config={name: look for name, (look, _) in columns.items()},
        )
