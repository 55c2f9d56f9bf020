"""Working √, ! and a leading minus backwards, through any number of them."""

from functools import lru_cache

from make10web.numbergame.arithmetic import Value
from make10web.numbergame.operators import NEGATE, Unary

# A value, and the steps of √, ! and − that turn it into another, each with what it makes.
Chain = tuple[Value, tuple[tuple[Unary, Value], ...]]


@lru_cache(4096)
def unary_chains(
    result: Value, operators: tuple[Unary, ...], outer: Unary | None = None
) -> list[Chain]:
    """Each value that √, ! and − alone can turn into `result`, with the steps on the way."""
    chains: list[Chain] = [(result, ())]
    for operator in operators:
        for before in operator.find(result):
            pointless = before == result or operator is outer is NEGATE
            if before and not pointless and operator.apply(before) == result:
                for start, steps in unary_chains(before, operators, operator):
                    chains.append((start, (*steps, (operator, result))))
    return chains
