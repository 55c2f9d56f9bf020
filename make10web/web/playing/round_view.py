"""One round as its page shows it: what is stored, its clock, its hints and the ways found."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import product

from make10web.numbergame import tally, tricks
from make10web.numbergame.answer import Answer
from make10web.numbergame.hints import hints
from make10web.numbergame.judge import judge
from make10web.numbergame.methods import Form, normal_form
from make10web.play import challenges, clock, daily, rounds
from make10web.play.rounds import PRACTICE, Round, Start
from make10web.store import rounds as stored_rounds
from make10web.web import searches
from make10web.web.addresses import link, puzzle_link, with_query
from make10web.web.playing.stage import Stage
from make10web.web.visitor import starts
from make10web.web.visitor.player import Player, current_player


def views_of(stage: Stage, player: Player | None = None) -> list["RoundView"]:
    player = player or current_player()
    known = player.rounds_of(stage.puzzles)
    views = [RoundView(stage, place, player, known) for place in range(len(stage.puzzles))]
    for view in views:
        view.bring_in_format_1()
    return views


class RoundView:
    def __init__(self, stage: Stage, place: int, player: Player, known: list[Round]) -> None:
        self.stage, self.place, self.player = stage, place, player
        self.puzzle, self.address = stage.puzzles[place], stage.addresses[place]
        self.key = f"{stage.occasion} {stage.terms.key} {self.puzzle.slug}"
        self._rounds: dict[str, Round] = {}
        self._learn(round for round in known if round.puzzle == self.puzzle)

    def _learn(self, rounds: Iterable[Round]) -> None:
        """An answer from another occasion would give the game away in a race."""
        stage = self.stage
        for round in rounds:
            if round.occasion == stage.occasion or not (stage.race_ends or stage.is_blind):
                self._rounds[round.occasion] = round

    @property
    def round(self) -> Round:
        """An unplayed one until there has been a move."""
        blank = rounds.begin(self.puzzle, self.stage.occasion, Start(0))
        return self._rounds.get(self.stage.occasion, blank)

    def keep(self, round: Round, move: rounds.Move | None = None) -> bool:
        """Merge a copy of the round and play a move on it. Gives whether that was stored."""

        def change(round: Round) -> Round:
            return rounds.play(round, move) if move else round

        kept = self.player.try_write(lambda c, id: stored_rounds.keep(c, id, round, change))
        own = self._rounds.get(round.occasion, round)
        self._learn(kept or [change(rounds.merge(own, round))])
        return kept is not None

    def bring_in_format_1(self) -> None:
        if copies := list(self._old_rounds()):
            own = self._rounds.get(self.stage.occasion)
            whole = reduce(rounds.merge, copies, own or copies[0])
            if whole != own and whole.has_moves:
                self.keep(whole)
            self._rounds.setdefault(self.stage.occasion, whole)

    def _old_rounds(self) -> Iterator[Round]:
        """Format 1 filed a round under its address, so a challenge had one of its own."""
        stage, day = self.stage, daily.day_of_occasion(self.stage.occasion)
        is_daily = day and daily.puzzle_for(stage.terms.game, day) == self.puzzle
        if is_daily or stage.occasion == PRACTICE:
            path = f"/daily/{day}" if is_daily else f"/play/{self.puzzle.slug}"
            beats = {None, stage.challenge and stage.challenge.query["beat"]}
            for snapshot, beat in product(self.player.snapshots, beats):
                if old := snapshot.round_at(link(stage.terms, path, beat=beat)):
                    yield old.as_round(self.puzzle, stage.occasion, self.answer)

    @property
    def start(self) -> Start | None:
        """When the clock on its page started, unless it has yet to."""
        noted, now = starts.noted(self.key), clock.now()
        if (own := self._rounds.get(self.stage.occasion)) and not own.is_left(now):
            return Start(own.clock, own.start.dealt)
        is_live = noted and not rounds.begin(self.puzzle, self.stage.occasion, noted).is_left(now)
        return noted if is_live else None

    def start_clock(self, dealt: bool = False) -> Start:
        if (start := self.start) is None:
            is_new = not (self.stage.occasion in self._rounds or starts.noted(self.key))
            start = Start(clock.now(), is_new and (dealt or self.stage.dealt))
            starts.note(self.key, start)
        return start

    @property
    def first_won(self) -> Round | None:
        """The round in which the player first solved this puzzle, on any occasion."""
        won = (round for round in self._rounds.values() if round.win)
        return min(won, key=lambda round: round.answers[0], default=None)

    @property
    def was_solved(self) -> bool:
        stage = self.stage
        may_say = stage.terms.is_usual and not (stage.race_ends or stage.is_blind)
        return bool(
            self.first_won or (may_say and self.player.knew(stage.terms.game, self.puzzle.slug))
        )

    @cached_property
    def answer(self) -> Answer:
        return searches.answer_for(self.puzzle)

    @property
    def _is_in_long_set(self) -> bool:
        """Too long to list every solution of every puzzle, under what may be heavy rules."""
        return len(self.stage.puzzles) > 5 and not self.stage.terms.is_usual

    @property
    def level(self) -> str | None:
        if self.stage.is_blind:
            return None
        return tally.level_of(self.puzzle) if self.stage.summary else self.answer.level

    @cached_property
    def ways(self) -> dict[Form, str]:
        """Each way that the player has found, as they first wrote it."""
        found: dict[Form, str] = {}
        for right in sorted(right for round in self._rounds.values() for right in round.answers):
            if solution := judge(self.puzzle, right.text).solution:
                found.setdefault(normal_form(solution), right.text)
        return found

    @cached_property
    def hints(self) -> list[str]:
        """Towards the simplest way or, once the round is won, the simplest not yet found."""
        if self.stage.race_ends or self.stage.is_blind:
            return []
        if self._is_in_long_set and not self.round.win:
            plain = searches.sheet_answers(self.stage.puzzles)[self.place : self.place + 1]
            return hints(plain[0], self.stage.terms) if plain and plain[0] else []
        found = self.ways if self.round.win else {}
        method = next((m for m in self.answer.methods if m.form not in found), None)
        idea = "" if found else tricks.idea(tricks.needed(self.answer.solutions, self.stage.terms))
        return hints(method.simplest, self.stage.terms, idea) if method else []

    @property
    def sealed_hints(self) -> str:
        """The page holds them for a tunnel, but not where a glance at its source would."""
        return b64encode(json.dumps(self.hints).encode()).decode()

    @property
    def is_best_time(self) -> bool:
        if not (self.round.fair_time and self.stage.terms.is_usual and self.answer.level):
            return False
        best = self.player.best(self.stage.terms.game, self.answer.level)
        return best == (self.puzzle.slug, self.round.fair_time)

    @property
    def challenge_address(self) -> str:
        """Where a friend can play it, with its number out of sight."""
        if daily.day_of_occasion(self.stage.occasion):
            return self.address.partition("?")[0]
        return link(self.stage.terms, f"/challenge/{challenges.hide(self.puzzle.numbers)}")

    @property
    def boast(self) -> str:
        """The address that the player shares."""
        challenge = challenges.set_by(self.round)
        return with_query(self.challenge_address, **(challenge.query if challenge else {}))

    @property
    def solutions_address(self) -> str:
        return "" if self.stage.race_ends else puzzle_link("solve", self.puzzle)
