"""All there is to say about a puzzle: its methods, or why there are none."""

from dataclasses import dataclass, replace
from itertools import islice

from make10web.metering import Spend, freely
from make10web.numbergame.difficulty import cost, difficulty, level
from make10web.numbergame.expression import Expression, has_fractional_exponent, write
from make10web.numbergame.methods import Form, normal_form
from make10web.numbergame.nearest import nearest
from make10web.numbergame.notation import USUAL_LENGTH
from make10web.numbergame.rules import Game, Puzzle, Terms
from make10web.numbergame.solver import MAX_SOLUTIONS, Solver
from make10web.words import counted

_ENOUGH_TO_CHOOSE_FROM = 40  # A long number can have thousands, and a sheet has 100 numbers.


@dataclass(frozen=True)
class Method:
    """Solutions that are one idea, simplest first."""

    form: Form
    solutions: list[Expression]

    @property
    def simplest(self) -> Expression:
        return self.solutions[0]

    @property
    def variants(self) -> list[Expression]:
        return self.solutions[1:]

    @property
    def needs_fractional_exponent(self) -> bool:
        return all(map(has_fractional_exponent, self.solutions))


@dataclass(frozen=True)
class Answer:
    """A puzzle's methods, simplest first."""

    methods: list[Method]
    complete: bool = True
    difficulty: float | None = None
    level: str | None = None
    nearest: tuple[Expression, ...] = ()
    rescued_by: tuple[str, ...] = ()
    rescued_by_lifting: tuple[str, ...] = ()

    @property
    def solutions(self) -> list[Expression]:
        return [solution for method in self.methods for solution in method.solutions]

    @property
    def solution_count(self) -> int:
        return sum(len(method.solutions) for method in self.methods)

    @property
    def ways_in_words(self) -> str:
        """`1 way`, or `At least 90 ways`."""
        return f"{'' if self.complete else 'At least '}{counted(len(self.methods), 'way')}"


def solve(puzzle: Puzzle, spend: Spend = freely) -> Answer:
    solver = Solver(puzzle.terms, spend)
    if solver.can_make(puzzle.numbers, puzzle.terms.target):
        return find_methods(puzzle, solver)
    closest = _nearest(puzzle, solver)
    del solver  # Its tables can be large, and each rescue builds its own.
    terms = puzzle.terms
    rules = {rule: terms.allowing(rule) for rule in terms.could_allow}
    bans = {ban: terms.lifting(ban) for ban in terms.banned}
    by_rule, by_lifting = (_rescues(puzzle, changes, spend) for changes in (rules, bans))
    return Answer([], nearest=closest, rescued_by=by_rule, rescued_by_lifting=by_lifting)


def find_methods(puzzle: Puzzle, solver: Solver) -> Answer:
    """The methods alone, without the consolations for a puzzle that has none."""
    solutions = solver.solutions(puzzle.numbers, puzzle.terms.target)
    if not solutions:
        return Answer([])
    ranked = _ranked(solutions[:MAX_SOLUTIONS], puzzle.terms.game)
    groups: dict[Form, list[Expression]] = {}
    for _, solution in ranked:
        groups.setdefault(normal_form(solution), []).append(solution)
    methods = [Method(form, group) for form, group in groups.items()]
    rating = difficulty(puzzle, ranked)
    return Answer(methods, len(solutions) <= MAX_SOLUTIONS, rating, level(puzzle.terms, rating))


def plain_solution(puzzle: Puzzle, solver: Solver, only_ends: bool = False) -> Expression | None:
    """One simple solution, without the work of listing all that the rules allow."""
    most = MAX_SOLUTIONS if puzzle.terms.length <= USUAL_LENGTH else _ENOUGH_TO_CHOOSE_FROM
    found = solver.plainest_solutions(puzzle.numbers, puzzle.terms.target, only_ends)
    solutions = list(islice(found, most))
    return _ranked(solutions, puzzle.terms.game)[0][-1] if solutions else None


def _ranked(solutions: list[Expression], game: Game) -> list[tuple[int, Expression]]:
    """Each solution with its cost. Ties go to the shortest, and then to the first to multiply."""
    by_cost: dict[int, list[Expression]] = {}
    for solution in solutions:
        by_cost.setdefault(cost(solution, game), []).append(solution)
    for tied in by_cost.values():
        if len(tied) > 1:
            tied.sort(key=lambda solution: (len(text := write(solution)), text.replace("×", "*")))
    return [(price, solution) for price in sorted(by_cost) for solution in by_cost[price]]


def _nearest(puzzle: Puzzle, solver: Solver) -> tuple[Expression, ...]:
    """A way to make the closest whole value below the target, and the closest above."""
    values = nearest(solver, puzzle.numbers, puzzle.terms.target)
    nearby = (replace(puzzle.terms, target=value).puzzle(puzzle.numbers) for value in values)
    return tuple(filter(None, (plain_solution(other, solver, only_ends=True) for other in nearby)))


def _rescues(puzzle: Puzzle, changes: dict[str, Terms], spend: Spend) -> tuple[str, ...]:
    """The names of the changes that would each make it possible."""
    return tuple(
        name
        for name, terms in changes.items()
        if Solver(terms, spend).can_make(puzzle.numbers, terms.target)
    )
