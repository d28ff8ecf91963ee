"""Copy link: this view's address, the HTML that embeds it, and a model too large for both."""

from urllib.parse import urlencode

import streamlit as st

from pgm_core.formats import lab_json
from pgm_ui import blocks, choices, notices, url
from pgm_ui.limits import LINK_BYTES
from pgm_ui.text import escape


def button(title: str) -> None:
    """scripts/links.js does the copying, since only the click itself may reach the clipboard."""
    if st.button("Copy link", key="copy_link", icon=":material/link:", type="tertiary"):
        _show(title)


@st.dialog("Link to this view", width="medium")
def _show(title: str) -> None:
    st.html(f'<p class="if-copied">{blocks.verdict(True, "The link is on your clipboard")}</p>')
    if url.get("model") == choices.UPLOAD and (own := choices.own()):
        notices.show(
            f"Your model is larger than the {LINK_BYTES // 1000} KB that a link can carry. Send "
            "its file along: whoever opens the link is asked for it, and then sees this view."
        )
        st.download_button(
            "Download the model",
            lambda: lab_json.write(own.model),
            "model.json",
            "application/json",
            icon=":material/download:",
            on_click="ignore",
        )
    st.code(_address(), language=None)
    st.markdown("**To embed it in a course page**")
    frame = f'src="{escape(_address(embed="true"))}" title="{escape(title)}"'
    st.code(f'<iframe {frame} width="100%" height="780"></iframe>', language=None)
    blocks.note("Both open for anyone who can reach this server.")


def _address(**more: str) -> str:
    query = urlencode(
        {**url.carried(*(p for p in st.query_params if p != "present")), **more}, True
    )
    return f"{st.context.url}{'?' * bool(query)}{query}"
