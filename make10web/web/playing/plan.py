"""The plan: all that a page's script needs to play its rounds with no signal."""

from typing import Any

from make10web.numbergame.rules import Terms
from make10web.play import clock, sets
from make10web.play.rounds import PRACTICE, Start
from make10web.web.addresses import absolute, link
from make10web.web.playing import wording
from make10web.web.playing.round_view import RoundView

Plan = dict[str, Any]


def of_terms(terms: Terms) -> Plan:
    notation = terms.game.notation
    return {
        "target": terms.target,
        "goal": terms.goal,
        "task": wording.task(terms),
        "rules": sorted(terms.rules),
        "piece": notation.piece,
        "oneNumber": notation.one_number,
        "letters": notation.letters,
        "value": link(terms, "/value"),
    }


def of_stage(views: list[RoundView], at: int, start: Start) -> Plan:
    stage = views[0].stage
    rounds = [_of_round(view) | {"next": _next(view, views)} for view in views]
    rounds[at] |= {"started": start.at, "dealt": start.dealt}
    return {
        "now": clock.now(),
        "terms": of_terms(stage.terms),
        "summary": stage.summary,
        "isBlind": stage.is_blind,
        "isWritten": stage.is_written,
        "raceEnds": stage.race_ends,
        "at": at,
        "rounds": rounds,
    }


def _next(view: RoundView, views: list[RoundView]) -> str:
    stage = view.stage
    if not stage.summary:
        level = None if stage.trick else view.answer.level
        return link(stage.terms, "/play", level=level, trick=stage.trick)
    place = sets.next_place([each.round for each in views], view.place)
    return stage.summary if place is None or place == view.place else stage.addresses[place]


def _of_round(view: RoundView) -> Plan:
    round, stage, start = view.round, view.stage, view.start
    return {
        "key": view.key,
        "address": view.address,
        "name": view.puzzle.slug,
        "numbers": view.puzzle.numbers,
        "level": view.level,
        "isPractice": stage.occasion == PRACTICE,
        "isAsked": stage.occasion == PRACTICE and not (stage.challenge or (start and start.dealt)),
        "started": start and start.at,
        "dealt": start.dealt if start else stage.dealt,
        "hints": view.sealed_hints,
        "taken": 0 if round.win else len(round.hints),
        "win": round.win and {"time": round.time, "hints": round.hints_used},
        "note": wording.note(view),
        "ways": list(view.ways.values()),
        "solutions": view.solutions_address,
        "share": "" if stage.race_ends else absolute(view.challenge_address),
        "mark": round.mark,
    }
