"""The learner sends the messages."""

import pytest

from tests.lessons.message_passing.reading import labels, lesson


def send(page, i, j):
    return page.act("tree", [str(i), str(j)])


def test_a_click_on_the_next_message_only_steps():
    page = send(send(lesson(), 1, 2), 2, 3)
    assert page.params == {"step": "2"} and "Upward pass: 2 → 3" in page.sentence
    assert send(page, 4, 5).params == {"schedule": "own", "send": ["1-2", "2-3", "4-5"]}


@pytest.mark.parametrize(
    ("step", "clique", "status"),
    [
        (0, 3, "is not ready: it waits for 2, 5."),
        (0, 1, "is ready to send to 2:"),
        (1, 1, "has sent what it can, and waits for 2."),
        (4, 5, "is informed, and ready to send to 3, 4."),
        (8, 5, "is informed."),
    ],
)
def test_a_clique_says_where_it_stands(step, clique, status):
    assert f"Clique {clique} {status}" in lesson(step=step).act("tree", [str(clique)]).sentence


def test_an_unready_send_is_explained_and_undone():
    page = lesson()
    assert [label for label in labels(page) if "▶" in label] == ["1: C, D ▶", "4: H, G, J ▶"]
    assert "Clique 3 is not ready: it still waits for 2." in send(page, 3, 5).sentence
    assert "Sum-product cannot send 3 → 5" in page.text and "0.275" in page.text
    assert "β_5 is unchanged" in send(page, 3, 5).sentence and "all ones, or 0/0" in page.text
    assert "Message 1: 3 → 5" in page.act("undo").sentence
    assert "Messages will flow up to the root" in page.act("undo").sentence
    assert not page.params


def test_an_early_message_does_not_count_and_is_replaced():
    assert "What 2 sent before came too early" in lesson("send=2-3&send=3-5").text
    assert "passes on only the news" in lesson("send=2-3&send=1-2&send=2-3").text
    assert "differs for now, by an early message" in lesson("send=3-2&send=1-2").sentence


@pytest.mark.parametrize("detours", [[], [(3, 2), (5, 3), (4, 5)]], ids=["legal", "with detours"])
def test_an_own_schedule_calibrates_both_algorithms(detours):
    page = lesson().act("schedule", "own")
    assert "You choose the messages" in page.sentence
    schedule = [*detours, (4, 5), (1, 2), (5, 3), (3, 2), (2, 1), (2, 3), (3, 5), (5, 4)]
    for number, (i, j) in enumerate(schedule, start=1):
        assert f"Message {number}: {i} → {j}." in send(page, i, j).sentence
        assert detours or "is the same under both" in page.sentence
    assert all("✓" in label for label in labels(page))
    assert "Both algorithms give the same beliefs" in page.go("last").sentence
    reloaded = lesson(**page.params)
    assert "i1 0.7364" in reloaded.text
    assert f"Message {len(schedule) - 1}: 3 → 5" in reloaded.act("undo").sentence


def test_the_menu_and_the_whole_tree_send_too():
    page = lesson("schedule=own&tab=tree")
    assert list(page.control("send").options.values())[:2] == ["1 → 2 ready", "4 → 5 ready"]
    assert page.act("send", "1-2").control("send").options["1-2"] == "1 → 2 again"
    assert "A repeat" in page.act("send", "1-2").sentence and "Nothing new" in page.text
    assert page.act("whole", ["2", "3"]).params["send"] == ["1-2", "1-2", "2-3"]


def test_undo_names_a_message_that_is_out_of_sight():
    page = send(send(send(lesson("schedule=own"), 1, 2), 2, 3), 4, 5).go(1).act("undo")
    assert page.sentence == "Undo took back your last message, 4 → 5."
    assert page.params["send"] == ["1-2", "2-3"] and page.page.step == 2
