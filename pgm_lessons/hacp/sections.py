"""The lesson's sections, in the order of the poster's argument, and whose work they show."""

from typing import NamedTuple

from pgm_lessons.shared.page import Thing

OURS = "◆"  # marks what PGM Lab adds to the published work
CREDIT = f"After a poster by Speller, Luttermann, Gehrke and Braun. {OURS} is added by PGM Lab."
SMALL = "four_factors"  # a model that a newcomer can check by hand


class Section(NamedTuple):
    label: str
    title: str
    things: tuple[Thing, ...]  # to try
    model: str = "employees"  # until the visitor chooses one


SECTIONS = {
    "overview": Section(
        "Overview",
        "HACP: hierarchical advanced colour passing",
        (
            Thing(
                "Fold eight employees into one",
                "Press Next: colleagues merge into teams, then departments. What does it cost?",
                {"model": "employees", "level": "0"},
            ),
            Thing(
                "Allow a 5% deviation",
                "See which level the bound permits, and how small the measured error really is.",
                {"model": "employees", "deviation": "0.05"},
            ),
            Thing(
                "Try a model with no symmetry",
                "At a huge ε some Student tables do group, yet the graph never shrinks. Why not?",
                {"model": "student", "level": "last"},
            ),
        ),
    ),
    "idea": Section(
        "The idea",
        "Lifting: do equal work once",
        (
            Thing(
                "Find who is alike",
                "In a larger model, nobody tells us who the equal people are. Colours find them.",
                {"view": "colours", "model": "employees-4-0-0"},
            ),
            Thing(
                "Ask about 256 employees",
                "How many steps does it take on the ground, and how many lifted?",
                {"view": "gain", "model": "employees-256-20-0", "level": "last"},
            ),
        ),
        SMALL,
    ),
    "distance": Section(
        "Distance",
        "How far apart are two tables?",
        (
            Thing(
                "Break transitivity",
                "φ₁ is near φ₂, and φ₂ is near φ₃. Find the ε at which all three may form a group.",
                {"view": "distance", "preset": "transitivity"},
            ),
            Thing(
                "Take a shortcut that is longer",
                "The direct distance exceeds the detour's. Can you make the gap vanish?",
                {"view": "distance", "preset": "triangle"},
            ),
            Thing(
                "Meet a zero",
                "No ε brings 0 near 0.001. Type a 0 into the other table too.",
                {"view": "distance", "preset": "zero"},
            ),
        ),
        SMALL,
    ),
    "colours": Section(
        "Colour passing",
        "ACP: advanced colour passing",
        (
            Thing(
                "Permuted arguments",
                "Two tables look different until one is transposed. Then click A to observe it.",
                {"view": "colours", "model": "permuted"},
            ),
            Thing(
                "Commutative arguments",
                "One factor only cares how many are competent. See it end as a counting variable.",
                {"view": "colours", "model": "commutative"},
            ),
            Thing(
                "Watch a split spread",
                "On a path, the news of the two ends travels one step per half-round.",
                {"view": "colours", "model": "path"},
            ),
            Thing(
                "Be fooled by the colours",
                "A ring of six and two triangles get one colour, yet have two marginals.",
                {"view": "colours", "model": "rings", "step": "last"},
            ),
        ),
    ),
    "hierarchy": Section(
        "Why a hierarchy",
        "Why a hierarchy? ε-ACP and HACP",
        (
            Thing(
                "Reverse the factors",
                "The model is the same. At which ε does ε-ACP now give other groups?",
                {"view": "hierarchy", "model": "four_factors", "shuffle": "reverse"},
            ),
            Thing(
                "Shuffle 32 employees",
                "Shuffle again and again. Which of the two sides stays as it is?",
                {"view": "hierarchy", "model": "employees-32-20-0", "shuffle": "1"},
            ),
            Thing(
                "See how HACP does it",
                "Algorithm 1 always merges the two nearest groups, and never takes a merge back.",
                {"view": "merges", "model": "four_factors"},
            ),
        ),
        SMALL,
    ),
    "merges": Section(
        "Algorithm 1",
        "Algorithm 1: build the hierarchy",
        (
            Thing(
                "Predict the second merge",
                "f1 is 0.08 from f2. Why does it join f2's group only at 0.12?",
                {"view": "merges", "model": "four_factors", "step": "1"},
            ),
            Thing(
                "Grow a forest",
                "Tables of three shapes never meet. How many lists are left at the end?",
                {"view": "merges", "model": "employees", "step": "last"},
            ),
        ),
        SMALL,
    ),
    "gain": Section(
        "What it buys",
        "What it buys: fewer steps",
        (
            Thing(
                "Ask about 256 employees",
                "With everyone in one class, a handful of steps do. Then lower ε.",
                {"view": "gain", "model": "employees-256-20-0", "level": "last"},
            ),
            Thing(
                "Pay for evidence",
                "Two observed salaries make two people special. How many steps does that add?",
                {
                    "view": "gain",
                    "model": "employees-64-20-0",
                    "level": "last",
                    "evidence": ["Sal2:high", "Sal3:low"],
                },
            ),
            Thing(
                "Stay exact where colours mislead",
                "A and G share a colour. Ask for each: the answers differ, and both are right.",
                {"view": "gain", "model": "rings"},
            ),
        ),
    ),
    "cost": Section(
        "What it costs",
        "What it costs: the error",
        (
            Thing(
                "Allow two points in a hundred",
                "How many more classes does the poster's bound make you keep?",
                {"view": "cost", "model": "employees", "deviation": "0.02"},
            ),
            Thing(
                "Grow the model",
                "With 192 factors the poster's bound is soon near 1. How much lower is the other?",
                {"view": "cost", "model": "employees-64-20-0", "epsilon": "0.01"},
            ),
        ),
    ),
}
