"""Who may see and do what in a room. Each role is a row.

Views and templates read these fields, and never ask who is a host or whether a room is a class.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Role:
    name: str
    is_member: bool = True  # Sees the room, its races and their podiums.
    races: bool = False
    sees_everyone: bool = False  # Each player's name, results and answers.
    starts_races: bool = False
    ends_races: bool = False  # At any time.
    ends_races_once_finished: bool = False
    renames_self: bool = False
    manages: bool = False  # The players, the lock, the host link, the projector and the CSV.
    comes_back: bool = False  # They are given a card, and asked if a name that is taken is theirs.
    folds_results: bool = False  # Their screen may be one that the class can see.
    is_projected: bool = False  # It is. Names show only when they are asked for.
    has_week: bool = False
    has_homework: bool = False
    teaches: bool = False  # Sets homework, and sees the term.

    def __repr__(self) -> str:
        return self.name

    def may_end(self, has_finished: bool | None) -> bool:
        return self.ends_races or (self.ends_races_once_finished and bool(has_finished))


OUTSIDER = Role("outsider", is_member=False)
REMOVED = Role("removed", is_member=False)
PUPIL = Role("pupil", races=True, comes_back=True, has_homework=True)
FRIEND = Role(
    "player",
    races=True,
    sees_everyone=True,
    starts_races=True,
    ends_races_once_finished=True,
    renames_self=True,
    has_week=True,
)
HOST = replace(FRIEND, name="host", ends_races=True, manages=True)
TEACHER = replace(
    HOST, races=False, folds_results=True, has_week=False, has_homework=True, teaches=True
)
PROJECTOR = replace(
    TEACHER,
    name="projector",
    sees_everyone=False,
    is_projected=True,
    has_homework=False,
    teaches=False,
)


def for_member(is_class: bool, is_host: bool) -> Role:
    guest, host = (PUPIL, TEACHER) if is_class else (FRIEND, HOST)
    return host if is_host else guest
