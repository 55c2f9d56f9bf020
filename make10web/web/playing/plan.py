"""The plan: all that a page's script needs to play a set with no signal. See play/screen.js."""

import json
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

from flask import get_template_attribute

from make10web.numbergame.bans import BANS
from make10web.numbergame.board_steps import board_steps
from make10web.numbergame.expression import Expression
from make10web.numbergame.rules import Terms
from make10web.numbergame.tricks import TRICKS
from make10web.play import stations
from make10web.play.rounds import Round
from make10web.play.sets import PuzzleSet
from make10web.web.addresses import absolute, link
from make10web.web.playing.round_view import RoundView, key_of
from make10web.web.visitor.player import current_player

Data = dict[str, Any]


def of_set(puzzle_set: PuzzleSet) -> Data:
    terms, occasion = puzzle_set.terms, puzzle_set.occasion
    notation = terms.game.notation
    return {
        "terms": {
            "target": terms.target,
            "goal": terms.goal,
            "task": terms.task,
            "rules": sorted(terms.rules),
            "bans": [_of_ban(name) for name in terms.banned],
            "longestJoin": terms.longest_join,
            "oneNumber": notation.one_number,
            "letters": notation.letters,
            "value": link(terms, "/value"),
        },
        "links": {
            "home": link(terms, "/"),
            "choose": link(terms, "/choose"),
            "race": link(terms, "/room"),
            "help": link(terms, "/instructions") + "#board",
        },
        "site": absolute(""),
        "holder": notation.holder,
        "name": puzzle_set.name,
        "isSet": occasion.is_set,
        "summary": puzzle_set.summary_address,
        "nextDeal": puzzle_set.next_deal,
        "hasHints": puzzle_set.has_hints,
        "hasGiveUp": occasion.has_give_up,
        "hasWinCard": occasion.has_win_card,
        "hidesClock": not occasion.is_timed,
        "restartsClock": occasion.restarts_clock,
        "answersLookUp": occasion.answers_look_up,
        "mayBeImpossible": not puzzle_set.says_possible,
        "isWritten": puzzle_set.is_written,
        "ends": puzzle_set.deadline,
        "timeLimit": occasion.time_limit,
        "hasDone": occasion.has_done,
        "keepsSkips": occasion.skip_counts_after is not None,
        "skipCountsAfter": occasion.skip_counts_after,
        "skips": occasion.skips,
        "keepsScore": occasion.keeps_score,
        "isRematch": puzzle_set.is_rematch,
        "scoreToBeat": puzzle_set.score_to_beat,
    }


def of_puzzle(view: RoundView) -> Data:
    round, timer = view.round, view.timer
    return (
        _of_hints(view)
        | news_of(view)
        | {
            "address": view.address,
            "name": round.puzzle.slug,
            "numbers": round.puzzle.numbers,
            "label": view.label,
            "level": view.level,
            "dealt": view.set.dealt,
            "timer": timer and timer._asdict(),
            "rematch": view.rematch_address,
        }
    )


def news_of(view: RoundView) -> Data:
    """The part of that which a move can change. After a win, hints lead to another way."""
    round = view.round
    return (_of_hints(view) if round.win else {}) | {
        "key": key_of(round),
        "solutions": view.solutions_address,
        "confirmed": _of_round(round) if current_player().is_complete else None,
        "isRated": view.would_be_rated,
        "ownLevel": view.rating and view.rating.level,
        "record": words("record", view),
        "share": words("share_win", view) if round.win else "",
    }


def _of_hints(view: RoundView) -> Data:
    lesson = view.taught and encoded(_lesson(view, view.taught))
    return {"hints": encoded(view.hints), "lesson": lesson}


def confirmed(rounds: Iterable[Round]) -> Data:
    """For a page that shows how rounds went, so that the phone can still show that in a tunnel."""
    return {key_of(round): _of_round(round) for round in rounds if round.touched}


def about_trick(terms: Terms, name: str) -> Data:
    """What Give up says of the trick that a puzzle needs, or of one that needs none."""
    station = stations.teaching(terms.game, name)
    return {
        "trick": TRICKS[name].full_label if name else "",
        "station": station.label,
        "learn": link(terms.game.usual, f"/learn/{station.name}"),
    }


def _lesson(view: RoundView, solution: Expression) -> Data:
    steps = board_steps(view.round.puzzle, solution)
    return {"steps": steps, "like": view.like_address, **about_trick(view.set.terms, view.trick)}


def encoded(hints: list[str] | Data) -> str:
    """The page holds them for a tunnel, but not where a look at its source would give them away."""
    return b64encode(json.dumps(hints).encode()).decode()


def words(macro: str, *arguments: object) -> str:
    """One of the parts of a round's page that only the server writes."""
    return str(get_template_attribute("play/result.html", macro)(*arguments)).strip()


def _of_ban(name: str) -> Data:
    ban = BANS[name]
    return {"name": name, "sign": ban.operator and ban.operator.symbol, "reason": ban.reason}


def _of_round(round: Round) -> Data:
    win = round.win and {"at": round.win.at, "started": round.win.started, "hints": round.win.hints}
    return {"touched": round.touched, "hints": round.hints, "win": win, "skipped": round.skipped}
