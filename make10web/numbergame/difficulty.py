"""How hard a solution is to see."""

from make10web.numbergame.expression import Expression, steps

COSTS = {
    "plus": 1, "times": 2, "minus": 3, "divide": 5, "leading minus": 6, "power": 8,
    "square root": 8, "factorial": 9,
}  # fmt: skip


def cost(solution: Expression) -> int:
    return sum(COSTS[step.operator.name] for step in steps(solution) if step.operator)
