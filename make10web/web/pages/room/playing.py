"""A room's work as a set, which a member plays on the usual board."""

from make10web.play.rooms import Member
from make10web.play.sets import PuzzleSet
from make10web.play.work import Race, Work
from make10web.web.addresses import link


def address_of(piece: Work) -> str:
    """Of the page of its results, in its own game."""
    page = "races" if isinstance(piece, Race) else piece.kind
    return link(piece.terms.game.usual, f"/room/{piece.room}/{page}/{piece.number}")


def as_set(piece: Work, me: Member) -> PuzzleSet:
    room, is_race = link(piece.terms.game.usual, f"/room/{piece.room}"), isinstance(piece, Race)
    numbers = tuple(range(1, len(piece.puzzles) + 1))
    return PuzzleSet(
        piece.occasion,
        piece.puzzles,
        tuple(f"{room}/{piece.kind}/{piece.number}/{nth}" for nth in numbers),
        piece.name,
        room if is_race else address_of(piece),
        says_possible=not piece.settings.is_typed,
        is_written=piece.settings.is_written,
        numbering=() if is_race else numbers,
        starts=me.started if is_race else None,
        deadline=piece.deadline(me.done),
        work=piece,
        played_as=me.name,
    )
