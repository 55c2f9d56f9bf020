"""What a round's page says, where a script needs the same words as the template."""

from make10web.numbergame.hints import HINT_COUNT
from make10web.numbergame.rules import Terms
from make10web.play.clock import duration
from make10web.play.rounds import Round
from make10web.web.playing.round_view import RoundView
from make10web.words import counted, signed


def task(terms: Terms) -> str:
    order = "in any order" if "reorder" in terms.rules else "in order"
    house = f", {terms.house_rules}" if terms.house_rules else ""
    return f"Make {signed(terms.target)} from every {terms.game.notation.piece}, {order}{house}."


def how(won: Round) -> str:
    """`in 12.5 s, with no hints`."""
    used = won.hints_used
    hints = (
        "the answer shown" if used == HINT_COUNT else counted(used, "hint") if used else "no hints"
    )
    return f"in {duration(won.time)}, with {hints}" if won.time else f"with {hints}"


def ways_found(view: RoundView) -> str:
    if view.stage.race_ends or not view.ways:
        return ""
    found, answer = len(view.ways), view.answer
    total = counted(max(len(answer.methods), found), "way")
    return f"{found} of {'' if answer.complete else 'at least '}{total} found."


def note(view: RoundView) -> str:
    if view.round.win:
        return f"Solved {how(view.round)}. {ways_found(view)}".strip()
    return "You’ve solved this one before." if view.was_solved else ""
