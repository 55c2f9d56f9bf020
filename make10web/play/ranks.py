"""Ranks name the bands of the rating. One goes by the rating's high, so a miss can't take it."""

from dataclasses import dataclass

from make10web.play.ratings import SCALE


@dataclass(frozen=True)
class Rank:
    name: str
    starts: int

    @property
    def following(self) -> "Rank | None":
        return next((rank for rank in RANKS if rank.starts > self.starts), None)

    def share_at(self, rating: int) -> float:
        """How much of the way to the next rank a rating is."""
        if not (following := self.following):
            return 1
        return round(max(0, rating - self.starts) / (following.starts - self.starts), 2)


RANKS = (
    Rank("Passenger", SCALE[0]),
    Rank("Commuter", 900),
    Rank("Guard", 1100),
    Rank("Driver", 1300),
    Rank("Stationmaster", 1500),
    Rank("Controller", 1700),
)


def rank_at(high: int) -> Rank:
    return next((rank for rank in reversed(RANKS) if high >= rank.starts), RANKS[0])
