"""The search: every value that a group of numbers can make, and every way to make one of them.

Any expression ends in a last step that combines a left group of the numbers with a right group.
So the values of small groups are tabled, once each, and combined into those of larger groups.
The whole puzzle has too many values to table. Its last step is worked backwards instead: for each
value of the shorter side, find what the longer side would have to be, and look that up. If that
side is too long to table as well, the look-up works backwards in the same way.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, combinations, filterfalse, islice, permutations, product, starmap

from make10web.metering import Spend, freely
from make10web.numbergame.arithmetic import Value
from make10web.numbergame.bans import BANS
from make10web.numbergame.chains import Chain, unary_chains
from make10web.numbergame.expression import Expression, needless_brackets
from make10web.numbergame.inverses import ANYTHING, Endless
from make10web.numbergame.joins import joined
from make10web.numbergame.notation import Numbers
from make10web.numbergame.operators import (
    ADD,
    BINARY,
    MULTIPLY,
    NEGATE,
    POWER,
    SUBTRACT,
    SUMS,
    UNARY,
    Binary,
)
from make10web.numbergame.rules import Terms

MAX_SOLUTIONS = 5000
_LONGEST_TABLED = 4
_STEPS_TO_ASK = 200  # The look-ups for one value of an untabled group.
_STEPS_TO_BUILD = 6  # For each number in a solution, to build it and rank it.
# One solver can serve a whole tally. Between puzzles, it drops its tables after this many steps.
_MAX_STEPS_REMEMBERED = 2_000_000

# For each value that the other side might have (or ANYTHING): the steps that could then work.
Wanted = dict[Value | Endless, list[tuple[Binary, Value]]]


class Solver:
    """Solves any number of puzzles under the same rules and bans, sharing its tables."""

    def __init__(self, terms: Terms, spend: Spend = freely) -> None:
        self.rules = rules = terms.rules
        self._longest_join = terms.longest_join
        self._steps = 0
        self._latest: Numbers = ()
        self._target: int | None = None
        self._report = spend
        bans = [BANS[name] for name in terms.bans]
        banned = [ban.operator for ban in bans]
        self._forbidden = [ban.forbids for ban in bans if ban.forbids]
        self._binary = [op for op in BINARY if op.allowed(rules) and op not in banned]
        self._unary = tuple(operator for operator in UNARY if operator.allowed(rules))
        # With a leading minus, a+(−b) is a−b. That saves trying it only where both are allowed.
        self._need_signs = (POWER, *SUMS) if ADD in banned or SUBTRACT in banned else (POWER,)
        self._values: dict[Numbers, set[Value]] = {}
        self._wanted: dict[tuple[Numbers, bool, Value], Wanted] = {}
        self._expressions: dict[tuple[Numbers, Value], list[Expression]] = {}
        # Asking with one rule fewer first is often enough, and far quicker. It also means that
        # a list which is cut short keeps its plainest solutions.
        fewer = self._unary and replace(terms, rules=rules - {self._unary[-1].rule})
        self._plainer = Solver(fewer, spend) if fewer else None

    def can_make(self, numbers: Numbers, target: int) -> bool:
        return any(
            solver.group_makes(solver._start(numbers, target), (target, 1))
            for solver in self._plainest_first(only_ends=True)
        )

    def group_makes(self, group: Numbers, result: Value) -> bool:
        return any(
            value in self._plain_numbers(group) or any(self._last_steps(group, value))
            for value, _ in self.chains_to(result)
            # With a leading minus, any step that makes −n can be turned into one that makes n.
            if value[0] >= 0 or NEGATE not in self._unary
        )

    def solutions(self, numbers: Numbers, target: int) -> list[Expression]:
        """Every solution. The list stops once it is longer than MAX_SOLUTIONS."""
        found = self._plainer.solutions(numbers, target) if self._plainer else []
        if len(found) > MAX_SOLUTIONS:
            return found
        mine = self._list(self._start(numbers, target), (target, 1))
        return list(dict.fromkeys(found + mine))[: MAX_SOLUTIONS + 1] if found else mine

    def plainest_solutions(
        self, numbers: Numbers, target: int, only_ends: bool = False
    ) -> Iterator[Expression]:
        """One by one, those that need the fewest of the rules for √, ! and a leading minus."""
        for solver in self._plainest_first(only_ends):
            solution = None
            for solution in solver._build(solver._start(numbers, target), (target, 1)):
                solver.spend(_STEPS_TO_BUILD * len(numbers))
                yield solution
            if solution:
                return

    def whole_values(self, numbers: Numbers) -> Iterator[Iterable[int]]:
        """Those of each last step in turn. `with_unary` then leaves out any that is banned."""
        for solver in self._plainest_first(only_ends=True):
            group = solver._start(numbers)
            yield (top for top, _ in solver._plain_numbers(group))
            for operator, lefts, rights in solver._pairings(group):
                yield operator.wholes(lefts, rights)

    def with_unary(self, start: Iterable[Value | None]) -> set[Value]:
        """Some values, and all that √, ! and − can turn them into."""
        values = fresh = self._allowed(start)
        while fresh and self._unary:
            self.spend(len(fresh) * len(self._unary))
            made = (map(operator.apply, fresh) for operator in self._unary)
            fresh = self._allowed(chain.from_iterable(made)) - values
            values |= fresh
        return values

    def _plainest_first(self, only_ends: bool = False) -> list["Solver"]:
        """`only_ends` leaves out those between, which take nearly as long as this one."""
        plainer = self._plainer._plainest_first() if self._plainer else []
        return [*(plainer[:1] if only_ends else plainer), self]

    def _allowed(self, values: Iterable[Value | None]) -> set[Value]:
        """Leaving out steps that have no value, or one that is banned."""
        kept: Iterable[Value] = filter(None, values)
        for forbids in self._forbidden:
            kept = filterfalse(forbids, kept)
        return set(kept)

    def chains_to(self, result: Value) -> list[Chain]:
        """Each value that √, ! and − alone can turn into `result`, by steps that are allowed."""
        chains = unary_chains(result, self._unary)
        for forbids in self._forbidden:
            chains = [
                (start, steps)
                for start, steps in chains
                if not (forbids(start) or any(forbids(value) for _, value in steps))
            ]
        return chains

    def _start(self, numbers: Numbers, target: int | None = None) -> Numbers:
        """Gives the group to search, after dropping what is unlikely to be needed again."""
        is_worth_keeping = self._steps <= _MAX_STEPS_REMEMBERED and len(numbers) <= _LONGEST_TABLED
        if numbers != self._latest and not is_worth_keeping:
            self._steps, self._values, self._wanted, self._expressions = 0, {}, {}, {}
        if target != self._target:
            self._wanted = {}
        self._latest, self._target = numbers, target
        return tuple(sorted(numbers)) if "reorder" in self.rules else numbers

    def spend(self, steps: int) -> None:
        self._steps += steps
        self._report(steps)

    def _splits(self, group: Numbers) -> list[tuple[Numbers, Numbers]]:
        """Each way to share a group between the two sides of a step."""
        if "reorder" in self.rules:
            return _splits_in_any_order(group)
        splits = [(group[:cut], group[cut:]) for cut in range(1, len(group))]
        # A long group's list is often cut short, so start with what needs the fewest brackets.
        return splits[::-1] if len(group) > _LONGEST_TABLED else splits

    def _plain_numbers(self, group: Numbers) -> list[Value]:
        """What a group is with no operator at all: one number, or digits joined."""
        if len(group) == 1:
            return [(group[0], 1)]
        if len(group) > self._longest_join:
            return []
        orders = dict.fromkeys(permutations(group)) if "reorder" in self.rules else [group]
        numbers = (joined(order, self._longest_join) for order in orders)
        return [(number, 1) for number in numbers if number is not None]

    def table(self, group: Numbers) -> set[Value]:
        """Every value that a group can make."""
        if group not in self._values:
            made: set[Value | None] = set(self._plain_numbers(group))
            for operator, lefts, rights in self._pairings(group):
                made.update(starmap(operator.apply, product(lefts, rights)))
            self._values[group] = self.with_unary(made)
        return self._values[group]

    def _pairings(self, group: Numbers) -> Iterator[tuple[Binary, set[Value], set[Value]]]:
        """Each operator that could come last, with the values worth trying on its two sides."""
        for left, right in self._splits(group):
            lefts, rights = self.table(left), self.table(right)
            signed = rights
            if NEGATE in self._unary:  # The result's sign is free, so only sizes matter.
                lefts, rights = {v for v in lefts if v[0] >= 0}, {v for v in rights if v[0] >= 0}
            mirrored = "reorder" in self.rules and left > right
            for operator in self._binary:
                if not (mirrored and operator in (ADD, MULTIPLY)):
                    self.spend(len(lefts) * len(rights))
                    yield operator, lefts, signed if operator in self._need_signs else rights

    def _wants(self, known: Numbers, on_left: bool, result: Value) -> Wanted:
        """What the other side of a step must be, for `known` and it to make `result`."""
        key = (known, on_left, result)
        if key not in self._wanted:
            wanted: Wanted = {}
            self.spend(3 * len(self._binary) * len(self.table(known)))
            for operator, value in product(self._binary, self.table(known)):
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
            known, longer = (left, right) if on_left else (right, left)
            others = (
                self.table(longer) if len(longer) <= _LONGEST_TABLED else _Untabled(self, longer)
            )
            for wanted, steps in self._wants(known, on_left, result).items():
                if wanted is ANYTHING or wanted in others:
                    for operator, value in steps:
                        for other in others if wanted is ANYTHING else [wanted]:
                            a, b = (value, other) if on_left else (other, value)
                            if operator.apply(a, b) == result:
                                yield operator, left, a, right, b

    def _list(self, group: Numbers, result: Value) -> list[Expression]:
        found = list(islice(self._build(group, result), MAX_SOLUTIONS + 1))
        self.spend(_STEPS_TO_BUILD * len(group) * len(found))
        return found

    def _part(self, group: Numbers, result: Value) -> list[Expression]:
        if (group, result) not in self._expressions:
            self._expressions[group, result] = self._list(group, result)
        return self._expressions[group, result]

    def _build(self, group: Numbers, result: Value) -> Iterator[Expression]:
        """Each distinct expression of a group that makes `result`."""
        table = self._values.get(group)
        for value, unary_steps in self.chains_to(result):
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
                if not needless_brackets(a, operator, second):
                    for first in self._part(left, a):
                        yield Expression(result, operator, (first, second))


@dataclass
class _Untabled:
    """Stands in for the table of a group that has too many values."""

    solver: Solver
    group: Numbers

    def __contains__(self, value: Value) -> bool:
        self.solver.spend(_STEPS_TO_ASK)
        return self.solver.group_makes(self.group, value)

    def __iter__(self) -> Iterator[Value]:
        return iter(self.solver.table(self.group))


@lru_cache(4096)
def _splits_in_any_order(group: Numbers) -> list[tuple[Numbers, Numbers]]:
    splits: list[tuple[Numbers, Numbers]] = []
    for size in range(1, len(group)):
        # Combinations and their complements come in opposite orders.
        rests = reversed(list(combinations(group, len(group) - size)))
        splits += zip(combinations(group, size), rests, strict=True)
    return list(dict.fromkeys(splits))
