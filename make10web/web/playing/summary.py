"""A set's summary: a carriage for each of its rounds."""

from dataclasses import dataclass

from make10web.play import sets
from make10web.play.rounds import Round
from make10web.web.playing.round_view import views_of
from make10web.web.playing.stage import Stage
from make10web.web.visitor.player import Player


@dataclass(frozen=True)
class Summary:
    stage: Stage
    rounds: list[Round]

    @staticmethod
    def of(stage: Stage, player: Player | None = None) -> "Summary":
        return Summary(stage, [view.round for view in views_of(stage, player)])

    @property
    def onward(self) -> str | None:
        """Where to go on playing, unless the set is over."""
        place = sets.next_place(self.rounds)
        return None if place is None else self.stage.addresses[place]

    @property
    def has_begun(self) -> bool:
        return any(round.has_moves for round in self.rounds)

    @property
    def solved(self) -> int:
        return sets.solved_count(self.rounds)

    @property
    def result(self) -> str:
        return sets.result(self.rounds)
