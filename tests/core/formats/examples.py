"""One network in every format. No table is symmetric, so a wrong order of axes shows."""

import numpy as np

import pgm_core as pgm
from pgm_core.formats import dump, load_bytes

A = pgm.Variable("A", ["no", "yes"])
B = pgm.Variable("Fièvre", ["low", "mid", "élevée"])
C = pgm.Variable("C", ["off", "on"])
ROWS = [[[0.1, 0.9], [0.2, 0.8], [0.3, 0.7]], [[0.4, 0.6], [0.45, 0.55], [1, 0]]]
MODEL = pgm.Model(
    [
        pgm.Factor([A], [0.25, 0.75], "P(A)", "A"),
        pgm.Factor([B], [0.5, 0.3, 0.2], "P(Fièvre)", "Fièvre"),
        pgm.Factor([A, B, C], ROWS, "P(C | A, Fièvre)", "C"),
    ]
)
TABLE = "0.1 0.9 0.2 0.8 0.3 0.7 0.4 0.6 0.45 0.55 1 0"
FIRST_PARENT_FASTEST = "0.1 0.9 0.4 0.6 0.2 0.8 0.45 0.55 0.3 0.7 1 0"

NET = """net { name = demo; }
node A { states = ("no" "yes"); label = "An A"; position = (10 20); }
node Fièvre { states = ("low" "mid" "élevée"); }
node C { states = ("off" "on"); }
potential (A) { data = (0.25 0.75); }
potential (Fièvre) { data = (0.5 0.3 0.2); }
potential (C | A Fièvre) {
  data = (((0.1 0.9) (0.2 0.8) (0.3 0.7))
          ((0.4 0.6) (0.45 0.55) (1 0)));
}
"""
XMLBIF = f"""<?xml version="1.0" encoding="US-ASCII"?>
<BIF VERSION="0.3"><NETWORK><NAME>demo</NAME>
<VARIABLE TYPE="nature"><NAME>A</NAME><OUTCOME>no</OUTCOME><OUTCOME>yes</OUTCOME>
<PROPERTY>position = (10, 20)</PROPERTY><PROPERTY>description = An A</PROPERTY></VARIABLE>
<VARIABLE><NAME>Fièvre</NAME>
<OUTCOME>low</OUTCOME><OUTCOME>mid</OUTCOME><OUTCOME>élevée</OUTCOME></VARIABLE>
<VARIABLE><NAME>C</NAME><OUTCOME>off</OUTCOME><OUTCOME>on</OUTCOME></VARIABLE>
<DEFINITION><FOR>A</FOR><TABLE>0.25 0.75</TABLE></DEFINITION>
<DEFINITION><FOR>Fièvre</FOR><TABLE>0.5 0.3 0.2</TABLE></DEFINITION>
<DEFINITION><FOR>C</FOR><GIVEN>A</GIVEN><GIVEN>Fièvre</GIVEN><TABLE>{TABLE}</TABLE></DEFINITION>
</NETWORK></BIF>
"""
XDSL = f"""<?xml version="1.0" encoding="ISO-8859-1"?>
<smile version="1.0" id="Network1"><nodes>
<cpt id="A"><state id="no"/><state id="yes"/><probabilities>0.25 0.75</probabilities></cpt>
<cpt id="Fièvre"><state id="low"/><state id="mid"/><state id="élevée"/>
<probabilities>0.5 0.3 0.2</probabilities></cpt>
<cpt id="C"><state id="off"/><state id="on"/><parents>A Fièvre</parents>
<probabilities>{TABLE}</probabilities></cpt>
</nodes><extensions><genie app="GeNIe 4.0" name="demo">
<node id="A"><name>An A</name><position>0 10 20 30</position></node>
</genie></extensions></smile>
"""
UAI = f"""# Fièvre
BAYES
3
2 3 2
3
1 0
1 1
3 0 1 2

2 0.25 0.75
3 0.5 0.3 0.2
12 {TABLE}
"""
DNET = """// ~->[DNET-1]->~
bnet demo {
visual V1 { nodefont = font {shape= "Arial"; size= 9;}; NodeSet Node {BuiltIn = 1;}; };
node A {
    kind = NATURE; discrete = TRUE; states = (no, yes); parents = (); probs = (0.25, 0.75);
    title = "An A"; visual V1 { center = (10, 20); };
};
node Fièvre { states = (low, mid, élevée); probs = (0.5, 0.3, 0.2); };
node C {
    states = (off, on);
    parents = (A, Fièvre);
    probs =  // off on; "quoted
        (((0.1, 0.9), (0.2, 0.8), (0.3, 0.7)),  // no
         ((0.4, 0.6), (0.45, 0.55), (1, 0)));   // yes ;
};
}
"""
FG = """# Fièvre
3

1
0
2
2
0 0.25
1 0.75

1
4
3
3
0 0.5
2 0.2
1 0.3

3
7 4 0
2 3 2
11
0 0.1
1 0.9
2 0.2
3 0.8
4 0.3
5 0.7
6 0.4
7 0.6
8 0.45
9 0.55
10 1
"""
TEXTS = {
    ".json": dump(MODEL, ".json").text,
    ".bif": dump(MODEL, ".bif").text,
    ".net": NET,
    ".xml": XMLBIF,
    ".xdsl": XDSL,
    ".uai": UAI,
    ".dne": DNET,
    ".fg": FG,
}
AWKWARD = [
    *("<b>x</b>", "$a_1$", "a.b[0]", "[x](y)", "=1+1", "-x", "@x", "'=x", "it's", 'say "x"'),
    *("very low", "a  b", "a,b", "a;b", "a|b", "{a}", "a\\", "//a", "/*a", "%", "#", "1", "0.5"),
    *("table", "default", "property", "variable", "Network", "type", "value", "雨", "é", "\t1"),
    *("discrete [2]", "probability (a) {", "coding: cp1252", "P(1)", "a\nb", " a", "A", "a"),
    *("DISCRETE", "Table", "Property"),
    *("<5", "1e5", "1a", "5-12", "a-b", "a&b", "table1", "node", "lymph_node", "data", "a node b"),
]


def with_names(model, words):
    """The model with these names, and with each child anywhere in its scope."""
    new = {
        x: pgm.Variable(words[k], words[k + 1 : k + 1 + len(v.states)])
        for k, (x, v) in enumerate(model.variables.items())
    }
    factors = [
        pgm.Factor([new[x] for x in g.scope], g.values, child=f.child and new[f.child].name)
        for f in model.factors
        for g in [f.marginal(sorted(f.scope))]
    ]
    return pgm.Model(factors, new.values())


def read(extension, *changes):
    """The example, after replacing each `old` by the `new` that follows it."""
    text = TEXTS[extension]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return load_bytes(text.encode(), "model" + extension)


def assert_is_the_example(model, named=True, directed=True):
    names = list(model.variables)
    if named:
        assert list(model.variables.values()) == [A, B, C]
    assert [f.child for f in model.factors] == (names if directed else [None] * 3)
    for ours, theirs in zip(model.factors, MODEL.factors, strict=True):
        in_order = ours.marginal([x for x in names if x in ours.scope])
        np.testing.assert_allclose(in_order.values, theirs.values, rtol=1e-15)
