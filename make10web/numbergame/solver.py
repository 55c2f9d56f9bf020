"""The search: every value that a group of numbers can make, and every way to make one of them.

Any expression ends in a last step that combines a left group of the numbers with a right group.
So the values of small groups are tabled, once each, and combined into those of larger groups.
The whole puzzle has too many values to table. Its last step is worked backwards instead: for each
value of the shorter side, find what the longer side would have to be, and look that up.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations, islice, product, starmap

from make10web.metering import Spend, freely
from make10web.numbergame.arithmetic import Value
from make10web.numbergame.expression import Expression
from make10web.numbergame.inverses import ANYTHING, Endless
from make10web.numbergame.notation import Numbers
from make10web.numbergame.operators import (
    ADD,
    BINARY,
    MULTIPLY,
    NEGATE,
    POWER,
    PRODUCTS,
    SUMS,
    UNARY,
    Binary,
    Unary,
)

MAX_SOLUTIONS = 5000
# One solver can serve a whole tally. Between puzzles, it drops its tables after this many steps.
_MAX_STEPS_REMEMBERED = 2_000_000

# For each value that the other side might have (or ANYTHING): the steps that could then work.
Wanted = dict[Value | Endless, list[tuple[Binary, Value]]]


class Solver:
    """Solves any number of puzzles under one set of rules, sharing its tables between them."""

    def __init__(self, rules: frozenset[str], spend: Spend = freely) -> None:
        self.rules = rules
        self._steps = 0
        self._latest: Numbers = ()
        self._report = spend
        self._binary = [operator for operator in BINARY if operator.allowed(rules)]
        self._unary = tuple(operator for operator in UNARY if operator.allowed(rules))
        self._values: dict[Numbers, set[Value]] = {}
        self._wanted: dict[tuple[Numbers, bool, Value], Wanted] = {}
        self._expressions: dict[tuple[Numbers, Value], list[Expression]] = {}
        # Asking with one rule fewer first is often enough, and far quicker. It also means that
        # a list which is cut short keeps its plainest solutions.
        self._plainer = Solver(rules - {self._unary[-1].rule}, spend) if self._unary else None

    def can_make(self, numbers: Numbers, target: int) -> bool:
        if self._plainer and self._plainer.can_make(numbers, target):
            return True
        group = self._start(numbers)
        return any(
            value in self._plain_numbers(group) or any(self._last_steps(group, value))
            for value, _ in _unary_chains((target, 1), self._unary)
        )

    def solutions(self, numbers: Numbers, target: int) -> list[Expression]:
        """Every solution. The list stops once it is longer than MAX_SOLUTIONS."""
        found = self._plainer.solutions(numbers, target) if self._plainer else []
        if len(found) > MAX_SOLUTIONS:
            return found
        mine = self._list(self._start(numbers), (target, 1))
        return list(dict.fromkeys(found + mine))[: MAX_SOLUTIONS + 1] if found else mine

    def plainest_solutions(self, numbers: Numbers, target: int) -> list[Expression]:
        """The solutions that need the fewest of the rules for √, ! and a leading minus."""
        found = self._plainer.plainest_solutions(numbers, target) if self._plainer else []
        return found or self._list(self._start(numbers), (target, 1))

    def whole_values(self, numbers: Numbers) -> Iterator[set[int]]:
        """The whole values of each last step in turn, before any √, ! or − around it."""
        group = self._start(numbers)
        last_steps = (starmap(op.apply, op.whole_pairs(a, b)) for op, a, b in self._pairings(group))
        for made in chain([self._plain_numbers(group)], last_steps):
            yield {value[0] for value in made if value and value[1] == 1}

    def with_unary(self, start: Iterable[Value]) -> set[Value]:
        """Some values, and all that √, ! and − can turn them into."""
        values = fresh = set(start)
        while fresh and self._unary:
            self._spend(len(fresh) * len(self._unary))
            fresh = {
                v for operator in self._unary for v in map(operator.apply, fresh) if v
            } - values
            values |= fresh
        return values

    def _start(self, numbers: Numbers) -> Numbers:
        if self._steps > _MAX_STEPS_REMEMBERED and numbers != self._latest:
            self._steps, self._values, self._wanted, self._expressions = 0, {}, {}, {}
        self._latest = numbers
        return tuple(sorted(numbers)) if "reorder" in self.rules else numbers

    def _spend(self, steps: int) -> None:
        self._steps += steps
        self._report(steps)

    def _splits(self, group: Numbers) -> list[tuple[Numbers, Numbers]]:
        """Each way to share a group between the two sides of a step."""
        if "reorder" in self.rules:
            return _splits_in_any_order(group)
        return [(group[:cut], group[cut:]) for cut in range(1, len(group))]

    def _plain_numbers(self, group: Numbers) -> list[Value]:
        """What a group is with no operator at all: one number, or two digits joined."""
        if len(group) == 1:
            return [(group[0], 1)]
        if len(group) == 2 and "join" in self.rules:
            return [(10 * tens + units, 1) for (tens,), (units,) in self._splits(group) if tens]
        return []

    def _table(self, group: Numbers) -> set[Value]:
        """Every value that a group can make."""
        if group not in self._values:
            made: set[Value | None] = set(self._plain_numbers(group))
            for operator, lefts, rights in self._pairings(group):
                made.update(starmap(operator.apply, product(lefts, rights)))
            self._values[group] = self.with_unary(filter(None, made))
        return self._values[group]

    def _pairings(self, group: Numbers) -> Iterator[tuple[Binary, set[Value], set[Value]]]:
        """Each operator that could come last, with the values worth trying on its two sides."""
        for left, right in self._splits(group):
            lefts, rights = self._table(left), self._table(right)
            exponents = rights
            if NEGATE in self._unary:  # The result's sign is free, so only sizes matter.
                lefts, rights = {v for v in lefts if v[0] >= 0}, {v for v in rights if v[0] >= 0}
            mirrored = "reorder" in self.rules and left > right
            for operator in self._binary:
                if not (mirrored and operator in (ADD, MULTIPLY)):
                    self._spend(len(lefts) * len(rights))
                    yield operator, lefts, exponents if operator is POWER else rights

    def _wants(self, known: Numbers, on_left: bool, result: Value) -> Wanted:
        """What the other side of a step must be, for `known` and it to make `result`."""
        key = (known, on_left, result)
        if key not in self._wanted:
            wanted: Wanted = {}
            self._spend(3 * len(self._binary) * len(self._table(known)))
            for operator, value in product(self._binary, self._table(known)):
                others = (operator.find_right if on_left else operator.find_left)(result, value)
                for other in set(filter(None, others)):
                    wanted.setdefault(other, []).append((operator, value))
            self._wanted[key] = wanted
        return self._wanted[key]

    def _last_steps(
        self, group: Numbers, result: Value
    ) -> Iterator[tuple[Binary, Numbers, Value, Numbers, Value]]:
        """Each step that combines two sides of a group into `result`."""
        for left, right in self._splits(group):
            on_left = len(left) <= len(right)
            known, others = (left, self._table(right)) if on_left else (right, self._table(left))
            for wanted, steps in self._wants(known, on_left, result).items():
                if wanted is ANYTHING or wanted in others:
                    for operator, value in steps:
                        for other in others if wanted is ANYTHING else [wanted]:
                            a, b = (value, other) if on_left else (other, value)
                            if operator.apply(a, b) == result:
                                yield operator, left, a, right, b

    def _list(self, group: Numbers, result: Value) -> list[Expression]:
        found = list(islice(self._build(group, result), MAX_SOLUTIONS + 1))
        self._spend(20 * len(found))  # Building and ranking one is worth many sums.
        return found

    def _part(self, group: Numbers, result: Value) -> list[Expression]:
        if (group, result) not in self._expressions:
            self._expressions[group, result] = self._list(group, result)
        return self._expressions[group, result]

    def _build(self, group: Numbers, result: Value) -> Iterator[Expression]:
        """Each distinct expression of a group that makes `result`."""
        table = self._values.get(group)
        for value, unary_steps in _unary_chains(result, self._unary):
            if table is None or value in table:
                for expression in self._build_bare(group, value):
                    for operator, after in unary_steps:
                        expression = Expression(after, operator, (expression,))
                    yield expression

    def _build_bare(self, group: Numbers, result: Value) -> Iterator[Expression]:
        if result in self._plain_numbers(group):
            yield Expression(result)
        for operator, left, a, right, b in self._last_steps(group, result):
            for second in self._part(right, b):
                if not _needless_brackets(a, operator, second):
                    for first in self._part(left, a):
                        yield Expression(result, operator, (first, second))


@lru_cache(4096)
def _splits_in_any_order(group: Numbers) -> list[tuple[Numbers, Numbers]]:
    splits: list[tuple[Numbers, Numbers]] = []
    for size in range(1, len(group)):
        # Combinations and their complements come in opposite orders.
        rests = reversed(list(combinations(group, len(group) - size)))
        splits += zip(combinations(group, size), rests, strict=True)
    return list(dict.fromkeys(splits))


@lru_cache(4096)
def _unary_chains(
    result: Value, operators: tuple[Unary, ...], outer: Unary | None = None
) -> list[tuple[Value, tuple[tuple[Unary, Value], ...]]]:
    """Each value that √, ! and − alone can turn into `result`, with the steps on the way."""
    chains: list[tuple[Value, tuple[tuple[Unary, Value], ...]]] = [(result, ())]
    for operator in operators:
        for before in operator.find(result):
            pointless = before == result or operator is outer is NEGATE
            if before and not pointless and operator.apply(before) == result:
                for start, steps in _unary_chains(before, operators, operator):
                    chains.append((start, (*steps, (operator, result))))
    return chains


def _needless_brackets(left: Value, operator: Binary, right: Expression) -> bool:
    """Is this a+(b−c) or a×(b÷c), which is listed as a+b−c or a×b÷c?

    The brackets are needed after all where a×b on its own would pass the size limit.
    """
    run = SUMS if operator is ADD else PRODUCTS if operator is MULTIPLY else ()
    return right.operator in run and _unbracketed(left, run, right) is not None


def _unbracketed(left: Value, run: tuple[Binary, ...], right: Expression) -> Value | None:
    if not isinstance(right.operator, Binary) or right.operator not in run:
        return run[0].apply(left, right.value)
    so_far = _unbracketed(left, run, right.operands[0])
    return so_far and right.operator.apply(so_far, right.operands[1].value)
