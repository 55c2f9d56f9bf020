"""Who is looking at a room, and from where. It holds nothing about anybody else."""

from dataclasses import dataclass, field

from make10web.numbergame.rules import Game
from make10web.play.roles import Role
from make10web.play.rooms import Member
from make10web.web.addresses import link


@dataclass(frozen=True)
class Visit:
    game: Game = field(repr=False)
    now: int = field(repr=False)
    code: str
    title: str
    member: str
    name: str
    role: Role
    names_from: int = 0  # When the projector was told to show names. Later ones stay off it.

    def address(self, ending: str = "", /, **query: object) -> str:
        return link(self.game.usual, f"/room/{self.code}{ending}", **query)

    @property
    def screen(self) -> dict[str, object]:
        """What an address or a form must carry, to stay on the projector."""
        return {"wall": 1, "names": self.names_from or None} if self.role.is_projected else {}

    def home(self, **query: object) -> str:
        if self.role.is_projected:
            return self.address("/projector", names=self.names_from or None, **query)
        return self.address(**query)

    def may_name(self, member: Member) -> bool:
        return member.joined <= self.names_from or not self.role.is_projected
