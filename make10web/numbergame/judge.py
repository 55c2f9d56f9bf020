"""Judging a guess, on the solver's own arithmetic."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from make10web.numbergame import arithmetic as exact
from make10web.numbergame import joins
from make10web.numbergame.arithmetic import ZERO, Value
from make10web.numbergame.bans import BANS
from make10web.numbergame.expression import Expression, write_value
from make10web.numbergame.left_to_right import regrouped
from make10web.numbergame.notation import CARDS
from make10web.numbergame.operators import DIVIDE, FACTORIAL, NEGATE, POWER, ROOT, Binary, Unary
from make10web.numbergame.parser import MAX_GUESS, Typed, parse, standardise, stated_values
from make10web.numbergame.rules import RULES, Game, Puzzle, Terms
from make10web.user_input import BadInput, quoted
from make10web.words import listed, signed


@dataclass(frozen=True)
class Verdict:
    message: str
    reason: str | None = None  # syntax, rule, numbers, order, undefined or value.
    solution: Expression | None = None  # The guess worked out, if it got that far.
    slip: str = ""  # It is right, but for what it says after its “=”.
    mistake: str | None = None  # `left-to-right`, if it is right only when worked that way.

    @property
    def correct(self) -> bool:
        return self.reason is None


class _Wrong(Exception):
    """Carries a message and a reason."""


def judge(puzzle: Puzzle, guess: str) -> Verdict:
    """Accept a guess, or give the first reason that it is wrong."""
    return (_remembered if len(guess) <= MAX_GUESS else _judge)(puzzle, guess)


def _judge(puzzle: Puzzle, guess: str) -> Verdict:
    # A Japanese keyboard's / key types ・, which is also written for times.
    readings = dict.fromkeys([guess, re.sub("[・･]", "×", guess)])
    verdicts = [_judge_reading(puzzle, reading) for reading in readings]
    verdict = next((each for each in verdicts if each.correct), verdicts[0])
    target = signed(puzzle.terms.target)
    if verdict.correct and (wrong := [n for n in stated_values(guess) if n != target]):
        slip = f"That makes {target}, not {wrong[0]}."
        return replace(verdict, message=f"Correct! {slip}", slip=slip)
    return verdict


_remembered = lru_cache(1000)(_judge)  # A win is judged again whenever its ways are counted.


def _judge_reading(puzzle: Puzzle, guess: str) -> Verdict:
    try:
        verdicts = [_judge_line(puzzle, line) for line in standardise(guess)]
    except BadInput as error:
        return Verdict(str(error), "syntax")
    if len(verdicts) == 1:
        return verdicts[0]
    # In 4×(5+1)×1 = 4×6, the answer is the line that has all of the numbers.
    whole = (verdict for verdict in verdicts if verdict.reason not in ("syntax", "rule", "numbers"))
    mend = "Write the whole answer as one line of working, on one side of the “=”."
    return next(whole, Verdict(mend, "syntax"))


def _judge_line(puzzle: Puzzle, line: str) -> Verdict:
    try:
        typed = _parse(line, puzzle.terms.game)
    except BadInput as error:
        return Verdict(str(error), "syntax")
    verdict = _judge_typed(puzzle, typed)
    if verdict.correct or not _judge_typed(puzzle, regrouped(typed)).correct:
        return verdict
    advice = (
        f"From left to right it does make {signed(puzzle.terms.target)}, so you have the idea. "
        "It needs brackets."
    )
    message = f"{verdict.message.rpartition(' Try ')[0] or verdict.message} {advice}"
    return replace(verdict, message=message, mistake="left-to-right")


def _judge_typed(puzzle: Puzzle, typed: Typed) -> Verdict:
    target = signed(puzzle.terms.target)
    try:
        _check_rules(typed, puzzle.terms)
        _check_bans(typed, puzzle.terms)
        _check_numbers(typed, puzzle)
        solution = _work_out(typed)
    except _Wrong as wrong:
        return Verdict(*wrong.args)
    if solution.value != (puzzle.terms.target, 1):
        return Verdict(
            f"That makes {_brief(solution.value)}, not {target}. Try again.", "value", solution
        )
    return Verdict(f"Correct! That makes {target}.", solution=solution)


def value_so_far(game: Game, guess: str) -> str | None:
    """What an unfinished guess makes: `2×(3+1−` is 8 so far. None if there is no telling."""
    try:
        text = re.sub(r"(sqrt|[-+−×÷^√( ])+$", "", standardise(guess)[0])
        typed = _parse(text + ")" * (text.count("(") - text.count(")")), game)
        return None if "." in text else _brief(_work_out(typed).value)
    except (BadInput, _Wrong):
        return None


def _brief(value: Value) -> str:
    text = write_value(value)
    if len(text) <= 15:
        return text
    return f"about {value[0] / value[1]:.4g}".replace("e+", "×10^").replace("e-", "×10^−")


def _parts(typed: Typed) -> Iterator[Typed]:
    yield typed
    for operand in typed.operands:
        yield from _parts(operand)


def _numerals(typed: Typed) -> list[str]:
    return [part.text for part in _parts(typed) if part.operator is None]


def _number(numeral: str) -> int:
    return CARDS.get(numeral.upper()) or int(numeral)


def _parse(line: str, game: Game) -> Typed:
    typed = parse(line)
    for numeral in _numerals(typed):
        if numeral.isalpha() and numeral.upper() not in game.notation.letters:
            raise BadInput(f"{quoted(numeral)} is a letter. Use the digits of the number.")
    return typed


def _check_rules(typed: Typed, terms: Terms) -> None:
    for part in _parts(typed):
        if part.operator is None:
            if fault := _fault_in_numeral(part.text, terms):
                raise _Wrong(f"{quoted(part.text)} {fault}", "rule")
        elif (rule := part.operator.rule) and rule not in terms.rules:
            raise _Wrong(
                f"{quoted(part.text)} needs the house rule for {RULES[rule].label}, "
                "which is off. Find a way without it.",
                "rule",
            )


def _check_bans(typed: Typed, terms: Terms) -> Value | None:
    """Each step in the order of working. Gives its value, if it has one."""
    if not (terms.bans and isinstance(typed.operator, Binary | Unary)):
        return None if typed.operator else (_number(typed.text), 1)
    values = [_check_bans(part, terms) for part in typed.operands]
    value = typed.operator.apply(*filter(None, values)) if all(values) else None
    for ban in map(BANS.__getitem__, terms.banned):
        if ban.operator is typed.operator or (value and ban.forbids and ban.forbids(value)):
            raise _Wrong(f"{quoted(typed.text)} {ban.reason}", "rule")
    return value


def _fault_in_numeral(numeral: str, terms: Terms) -> str | None:
    if "." in numeral:
        return "has a decimal point, which isn’t allowed. Use the numbers as they are."
    # A card is one number however it is written, but can't start with a zero either.
    pieces = terms.game.notation.numbers_in(numeral) if numeral[0] != "0" else map(int, numeral)
    return None if numeral.isalpha() else joins.fault(tuple(pieces), terms.longest_join)


def _check_numbers(typed: Typed, puzzle: Puzzle) -> None:
    numerals = " ".join(str(_number(numeral)) for numeral in _numerals(typed))
    used = puzzle.terms.game.notation.numbers_in(numerals)
    missing = Counter(puzzle.numbers) - Counter(used)
    extra = Counter(used) - Counter(puzzle.numbers)
    faults = [f"leaves out {listed(missing.elements())}"] if missing else []
    if extra:
        faults.append(
            "has too many numbers"
            if extra.total() > 4
            else f"has an extra {listed(extra.elements())}"
        )
    if faults:
        raise _Wrong(
            f"That {', and '.join(faults)}. Use {listed(puzzle.numbers)}, once each.", "numbers"
        )
    if used != puzzle.numbers and "reorder" not in puzzle.terms.rules:
        early, due = next((a, b) for a, b in zip(used, puzzle.numbers, strict=True) if a != b)
        order = ", ".join(map(str, puzzle.numbers))
        raise _Wrong(f"The {early} comes where the {due} should. Keep the order {order}.", "order")


def _work_out(typed: Typed) -> Expression:
    """Give each part its value, leaving out the pointless steps that the solver never lists."""
    operator, operands = typed.operator, tuple([_work_out(part) for part in typed.operands])
    if not isinstance(operator, Binary | Unary):
        return Expression((_number(typed.text), 1))
    values = [operand.value for operand in operands]
    value = operator.apply(*values)
    if value is None:
        raise _Wrong(f"{quoted(typed.text)} {_why_undefined(operator, values)}", "undefined")
    if values == [value]:
        return operands[0]
    if operator is operands[0].operator is NEGATE:
        return operands[0].operands[0]
    return Expression(value, operator, operands)


def _why_undefined(operator: Binary | Unary, values: list[Value]) -> str:
    first, last = values[0], values[-1]
    if operator is DIVIDE and last == ZERO:
        fault = "divides by zero"
    elif operator is POWER and first == ZERO:
        fault = f"is zero to {'the power of zero' if last == ZERO else 'a negative power'}"
        fault += ", which has no value"
    elif operator is ROOT or (operator is POWER and last[1] > 1 and not exact.root(first, last[1])):
        fault = "takes a root of a negative number" if first[0] < 0 else "has no exact value"
    elif operator is FACTORIAL and (first[0] < 0 or first[1] > 1):
        fault = "has no value, since ! needs a whole number from 0 up"
    else:
        fault = "is past the limit of 100 digits"
    return f"{fault}. Try another way."
