"""Reading parfactor models in BLOG, as C-FOVE and the lifted junction tree's tools write them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, islice

from lark import Token, Tree

from pgm_core.errors import LimitError, PgmError, listed, refuse_repeats
from pgm_core.factors.model import Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import Variable
from pgm_core.formats.blog_syntax import BEYOND, BLOG, COMMENT, WORD
from pgm_core.formats.grammar import Block, blocks, line_of, parse, tokens
from pgm_core.formats.reading import Progress, at, check_counts, check_tables, most_parts, numbers
from pgm_core.limits import MAX_AXES, Limits, check_limit
from pgm_core.parfactors.atoms import BOOLEAN, Argument, Atom, Constant, LogVar, Relation, Term
from pgm_core.parfactors.domains import Domain, Run, cell_of
from pgm_core.parfactors.evidence import relation_for
from pgm_core.parfactors.model import ParfactorModel
from pgm_core.parfactors.parfactor import MAX_LOGVARS, Distinct, Parfactor, given

POTENTIAL = "MultiArrayPotential"

Scope = Mapping[str, LogVar]


def read_ground(text: str, limits: Limits, progress: Progress) -> Model:
    model = read(text, limits)
    progress(0.5)
    return model.ground(limits=limits)


def read(text: str, limits: Limits) -> ParfactorModel:
    tree = _parsed(text, limits)
    reader = _Reader(tree, limits)
    parfactors = []
    for k, block in enumerate(blocks(tree, "factor"), start=1):
        with at(_line(block)):
            parfactors.append(reader.parfactor(block, f"g{k}"))
    if not any(g.arguments for g in parfactors):
        raise PgmError("The model has no factor or parfactor over a random variable.")

    evidence, queries = dict[str, str](), []
    for block in blocks(tree, "obs"):
        with at(_line(block)):
            variable, state = reader.variable(block), str(tokens(block, "NAME")[0])
            variable.index(state)
            if evidence.setdefault(variable.name, state) != state:
                raise PgmError(
                    f"{variable.name} was already observed as {evidence[variable.name]}."
                )
    for block in blocks(tree, "query"):
        with at(_line(block)):
            queries.append(reader.variable(block).name)
    return ParfactorModel(reader.types, reader.relations, (*parfactors,), evidence, (*queries,))


def _parsed(text: str, limits: Limits) -> Block:
    most = most_parts(limits)
    words = sum(bool(found[1]) for found in islice(WORD.finditer(text), most + 1))
    check_limit(words, most, "The file has at least", "words and signs")
    try:
        return parse(text, BLOG, limits, lambda _: None)
    except LimitError:
        raise
    except PgmError:
        code = COMMENT.sub(lambda found: found[1] + " " + "\n" * found[2].count("\n"), text)
        if not (found := BEYOND.search(code)):
            raise
    what = found.lastgroup.replace("_", " ") if found.lastgroup else f"BLOG's '{found[0]}'"
    raise PgmError(
        f"Line {code.count(chr(10), 0, found.start()) + 1}: PGM Lab does not read {what}, only "
        "the statements type, guaranteed, random, factor, parfactor, obs and query."
    )


def _line(block: Block) -> str:
    return line_of(next(block.scan_values(lambda value: isinstance(value, Token))))


def _names(block: Block) -> list[str]:
    return [str(token) for token in tokens(block, "NAME")]


class _Reader:
    """What is declared, and the statements that use it. Declarations may stand anywhere."""

    def __init__(self, tree: Block, limits: Limits) -> None:
        self.limits, self.entries, self.states = limits, 0, 0
        self.types: dict[str, Domain] = {}
        self.relations: dict[str, Relation] = {}
        self.covering: dict[Relation, list[tuple[Parfactor, Argument, Atom]]] = defaultdict(list)
        for block in blocks(tree, "type"):
            (name,) = _names(block)
            if name in self.types or name == "Boolean":
                raise PgmError(f"{_line(block)}: The type {name} exists already.")
            self.types[name] = Domain(name, [])
        self._add_objects(blocks(tree, "guaranteed"))
        for block in blocks(tree, "random"):
            with at(_line(block)):
                self._add_relation(block)

    def parfactor(self, block: Block, name: str) -> Parfactor:
        scope, distinct = self._scope(blocks(block, "logvar"), block, {})
        (potential,) = blocks(block, "potential")
        if (kind := _names(potential)[0]) != POTENTIAL:
            raise PgmError(f"Write the table as {POTENTIAL}[[…]]; PGM Lab does not read {kind}.")
        parts = [part for part in potential.children if isinstance(part, Tree)]
        check_limit(len(parts), MAX_AXES, "The table has", "arguments")
        arguments = []
        for part in parts:
            with at(_line(part)):
                arguments.append(self._argument(part, scope, distinct))
        values = self._table(tokens(potential, "TABLE")[0], math.prod(a.rows for a in arguments))
        g = given(name, arguments, list(scope.values()), distinct, values)
        for a in arguments:
            self.covering[a.atoms[0].relation].append((g, a, a.atoms[0]))
        return g

    def variable(self, statement: Block) -> Variable:
        """The ground atom that an `obs` or a `query` names."""
        atom = self._atom(blocks(statement, "atom")[0], {})
        if not any(_stands_for(*use, atom) for use in self.covering[atom.relation]):
            raise PgmError(f"{atom} is in no factor, so it is not a variable of the model.")
        return atom.variable

    def _add_objects(self, statements: Sequence[Block]) -> None:
        parts: dict[str, list[str | Run]] = defaultdict(list)
        last = {}
        for block in statements:
            with at(_line(block)):
                name = self._type(_names(block)[0]).name
            last[name] = block
            for objects in blocks(block, "objects"):
                (word,), size = _names(objects), tokens(objects, "SIZE")
                parts[name].append(Run(word, int(size[0])) if size else word)
        for name, block in last.items():
            with at(_line(block)):
                self.types[name] = Domain(name, parts[name])

    def _add_relation(self, block: Block) -> None:
        kind, name = _names(block)
        if name in self.relations:
            raise PgmError(f"The random variable {name} is declared twice.")
        states = BOOLEAN
        if kind != "Boolean":
            values = self._filled(kind)
            self.states += values.size
            check_counts(self.limits, states=self.states)
            states = tuple(map(values.object, values.everyone))
        domains = [self._filled(_names(part)[0]) for part in blocks(block, "domain")]
        self.relations[name] = Relation(name, tuple(domains), states)

    def _type(self, name: str) -> Domain:
        if name not in self.types:
            raise PgmError(f"There is no type {name}. Declare it with 'type {name};'.")
        return self.types[name]

    def _filled(self, name: str) -> Domain:
        if not self._type(name).size:
            raise PgmError(f"The type {name} has no objects. Add 'guaranteed {name} x[3];'.")
        return self.types[name]

    def _scope(
        self, logvars: Sequence[Block], block: Block, outer: Scope
    ) -> tuple[Scope, Distinct]:
        """The declared logical variables without the objects that they exclude, and the X ≠ Y."""
        check_limit(len(logvars), MAX_LOGVARS, "The parfactor has", "logical variables")
        refuse_repeats([*outer, *(_names(x)[1] for x in logvars)], "The logical variable")
        own = {name: self._filled(kind) for kind, name in map(_names, logvars)}
        domains = own | {name: x.cell.domain for name, x in outer.items()}
        excluded, pairs = defaultdict(list), []
        for unequal in (u for c in blocks(block, "constraints") for u in blocks(c, "unequal")):
            x, y = sorted(_names(unequal), key=lambda name: name not in own)
            if x not in own:
                raise PgmError(f"{x} != {y} has none of the logical variables {listed(own)}.")
            if y not in domains:
                excluded[x].append(((k := own[x].index(y)), k + 1))
            elif x == y or own[x] is not domains[y]:
                raise PgmError(f"{x} != {y} needs two different logical variables of one type.")
            else:
                pairs.append((x, y))
        scope = {x: LogVar(x, cell_of(d, excluded[x]).others) for x, d in own.items()} | {**outer}
        return scope, frozenset(frozenset((scope[x], scope[y])) for x, y in pairs)

    def _argument(self, block: Block, scope: Scope, distinct: Distinct) -> Argument:
        if block.data == "atom":
            return Argument((self._atom(block, scope),))
        name = _names(blocks(block, "logvar")[0])[1]
        outer = {other: y for other, y in scope.items() if other != name}
        inner, pairs = self._scope(blocks(block, "logvar"), block, outer)
        x, atom = inner[name], Argument((self._atom(blocks(block, "atom")[0], inner),))
        apart = [y for y in outer.values() if frozenset((x, y)) in pairs]
        if x not in atom.logvars:
            raise PgmError(f"The count is over {x}, but {atom} does not hold {x}.")
        if outside := [y for y in apart if y not in atom.logvars]:
            raise PgmError(f"A count of {atom} can leave out only its own terms, not {outside[0]}.")
        if any(frozenset(pair) not in distinct for pair in combinations(apart, 2)) or any(
            k in y.cell for y in apart for k in x.cell.others
        ):
            raise PgmError(f"The count of {atom} is not always over the same number of objects.")
        return atom.counting(x, apart)

    def _atom(self, block: Block, scope: Scope) -> Atom:
        name, *words = _names(block)
        relation = relation_for(self.relations, name, len(words))
        terms: list[Term] = []
        for word, domain in zip(words, relation.domains, strict=True):
            if word in scope and (own := scope[word].cell.domain) is not domain:
                raise PgmError(
                    f"{word} is of type {own.name}, but {name} needs {domain.name} there."
                )
            terms.append(scope[word] if word in scope else Constant(domain, domain.index(word)))
        return Atom(relation, tuple(terms))

    def _table(self, token: Token, size: int) -> Array:
        self.entries += size
        with at(line_of(token)):
            check_tables([self.entries], self.limits)
            if (commas := token.count(",")) > 2 * size:  # refused before they are all converted
                raise PgmError(f"The table has {commas + 1:,} numbers but needs {size:,}.")
            if re.search(r",\s*+,", token):
                raise PgmError("The table has two commas with no number between them.")
            values = numbers(re.sub(r"[][,]", " ", token).split(), size, "The table")
            if bad := values[(values < 0) | (values == math.inf)].tolist():
                raise PgmError(
                    f"The table has {bad[0]:g}. Entries must be finite numbers, 0 or more."
                )
            if not values.any():
                raise PgmError("The table has only zeros, so nothing is possible.")
        return values + 0.0


def _stands_for(g: Parfactor, argument: Argument, written: Atom, ground: Atom) -> bool:
    """Whether one of g's factors has the ground atom in the place of the written one."""
    theta: dict[Term, Term] = {}
    for term, chosen in zip(written.terms, ground.terms, strict=True):
        if chosen.cell.spans[0][0] not in term.cell or theta.setdefault(term, chosen) != chosen:
            return False
    pairs: list[Iterable[Term]] = [*g.distinct]
    pairs += [(argument.counted, y) for y in argument.apart] if argument.counted else []
    return g.groundings > 0 and all(theta.get(x, x) != theta.get(y, y) for x, y in pairs)
