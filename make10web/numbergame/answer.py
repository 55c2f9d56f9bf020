"""All there is to say about a puzzle: its methods, or why there are none."""

from dataclasses import dataclass

from make10web.effort import Spend, freely
from make10web.numbergame.difficulty import cost
from make10web.numbergame.expression import Expression, has_fractional_exponent, write
from make10web.numbergame.methods import Form, normal_form
from make10web.numbergame.rules import Puzzle
from make10web.numbergame.solver import MAX_SOLUTIONS, Solver
from make10web.words import counted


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
    nearest: tuple[Expression, ...] = ()
    rescued_by: tuple[str, ...] = ()

    @property
    def solution_count(self) -> int:
        return sum(len(method.solutions) for method in self.methods)

    @property
    def summary(self) -> str:
        """`1 way`, `3 ways (41 solutions)` or `At least 90 ways (5,000 solutions)`."""
        text = counted(len(self.methods), "way")
        if self.solution_count > len(self.methods):
            text += f" ({self.solution_count:,} solutions)"
        return text if self.complete else f"At least {text}"


def solve(puzzle: Puzzle, spend: Spend = freely) -> Answer:
    solver = Solver(puzzle.terms.rules, spend)
    answer = find_methods(puzzle, solver)
    if answer.methods:
        return answer
    nearest = _nearest(puzzle, solver)
    del solver  # Its tables can be large, and each rescue builds its own.
    return Answer([], nearest=nearest, rescued_by=_rescues(puzzle, spend))


def find_methods(puzzle: Puzzle, solver: Solver) -> Answer:
    """The methods alone, without the consolations for a puzzle that has none."""
    solutions = solver.solutions(puzzle.numbers, puzzle.terms.target)
    groups: dict[Form, list[Expression]] = {}
    for solution in sorted(solutions[:MAX_SOLUTIONS], key=_simplicity):
        groups.setdefault(normal_form(solution), []).append(solution)
    methods = [Method(form, group) for form, group in groups.items()]
    return Answer(methods, complete=len(solutions) <= MAX_SOLUTIONS)


def _simplicity(solution: Expression) -> tuple[int, int, str]:
    """Between equal costs, prefer fewer brackets, and then to multiply early."""
    text = write(solution)
    return cost(solution), len(text), text.replace("×", "*")


def _nearest(puzzle: Puzzle, solver: Solver) -> tuple[Expression, ...]:
    """A way to make the closest whole value below the target, and the closest above."""
    values = solver.nearest(puzzle.numbers, puzzle.terms.target)
    return tuple(min(solver.plainest_solutions(puzzle.numbers, v), key=_simplicity) for v in values)


def _rescues(puzzle: Puzzle, spend: Spend) -> tuple[str, ...]:
    terms = puzzle.terms
    return tuple(
        rule
        for rule in terms.game.offered_rules
        if rule not in terms.rules
        and Solver(terms.rules | {rule}, spend).can_make(puzzle.numbers, terms.target)
    )
