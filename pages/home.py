"""What PGM Lab is, and a path through the lessons."""

import streamlit as st

from pgm_ui import blocks, navigation
from pgm_ui.lessons import previews
from pgm_ui.samples import STEMS, sample
from pgm_ui.tables import list_table
from pgm_ui.text import bold, escape

navigation.enter()

st.html(
    '<div class="hero"><h1>PGM Lab</h1><p>See how exact inference in graphical models works, one '
    "step and one number at a time. Lessons 1 to 4 answer questions with a <b>clique tree</b>. "
    "Lesson 5 shrinks a model by <b>lifting</b>, and can be taken on its own.</p></div>"
)

LESSONS = [
    (
        "clique-tree",
        "1. Build a clique tree",
        previews.clique_tree,
        "Turn a network with loops into a tree of clusters, and see what a bad order costs.",
    ),
    (
        "message-passing",
        "2. Pass messages",
        previews.message_passing,
        "Get every posterior in two passes, by sum-product and by belief update.",
    ),
    (
        "calibrated-tree",
        "3. Read the result",
        previews.calibrated_tree,
        "See neighbours agree, and the calibrated tree hold the whole distribution.",
    ),
    (
        "factor-division",
        "4. Divide factors",
        previews.factor_division,
        "Take a message back out of a belief, and find out why 0/0 is 0 while x/0 is an error.",
    ),
    (
        "hacp",
        "5. Compress with HACP",
        previews.hacp,
        "Merge nearly equal factors by colour passing, and bound the error.",
    ),
]
for column, (route, title, preview, summary) in zip(st.columns(len(LESSONS)), LESSONS, strict=True):
    with column.container(border=True, height="stretch"):
        navigation.link(route, f"**{title}**")
        preview()
        st.markdown(summary)

with st.container(horizontal=True, gap="large"):
    navigation.link("practice", "**Practice**: endless exercises, checked at once")
    navigation.link("your-model", "**Your model**: open a file, or type in a network")

st.subheader("The sample models", anchor=False)
infos = [sample(stem).info for stem in STEMS]
rows = [[bold(info.title), escape(info.description)] for info in infos]
st.html(list_table(["Model", "What it shows"], rows))
blocks.note(
    "The clique-tree lessons follow chapter 10 of Koller and Friedman, <i>Probabilistic Graphical "
    "Models</i>. HACP is by Speller, Luttermann, Gehrke and Braun, <i>Compression versus Accuracy: "
    "A Hierarchy of Lifted Models</i>."
)

st.subheader("Things to try", anchor=False)
with st.container(horizontal=True, gap="medium"):
    bad_order = {"model": "student", "order": ["G"], "step": "2"}
    navigation.link("clique-tree", "Eliminate the wrong variable first", bad_order)
    navigation.link("message-passing", "Diagnose a patient", {"model": "asia", "step": "last"})
    navigation.link(
        "hacp", "Fold eight employees into one", {"model": "employees", "level": "last"}
    )
