"""A calculator puzzle as a form, and as an address."""

from flask import request
from wtforms import Field, StringField

from make10web.calculator.puzzle import CalculatorPuzzle
from make10web.calculator.reading import (
    read_buttons,
    read_hold,
    read_moves,
    read_portal,
    read_screen,
)
from make10web.user_input import BadInput
from make10web.web.addresses import with_query
from make10web.web.forms import LookupForm, field_errors


class CalculatorForm(LookupForm):
    """Validating it gives `puzzle`."""

    start = StringField("Start")
    goal = StringField("Goal")
    moves = StringField("Moves")
    buttons = StringField()
    portal = StringField()
    hold = StringField("Holding Store takes no move")
    # The page asks for a portal's two places, where an address gives both as one.
    entrance = StringField("A digit goes in at the")
    exit = StringField("and comes out at the")

    def __init__(self) -> None:
        super().__init__(request.args)
        self.buttons.data = ",".join(request.args.getlist("buttons"))
        if self.portal.data:
            self.entrance.data, _, self.exit.data = self.portal.data.partition("-")

    def validate_start(self, field: Field) -> None:
        with field_errors():
            self._start = read_screen(field.data or "", "start")

    def validate_goal(self, field: Field) -> None:
        with field_errors():
            self._goal = read_screen(field.data or "", "goal")

    def validate_moves(self, field: Field) -> None:
        with field_errors():
            self._moves = read_moves(field.data or "")

    def validate_buttons(self, field: Field) -> None:
        with field_errors():
            self._buttons = read_buttons(field.data)

    def validate_hold(self, field: Field) -> None:
        with field_errors():
            self._free_holds = read_hold(field.data or "")

    def validate_portal(self, field: Field) -> None:
        places = [place for place in (self.entrance.data, self.exit.data) if place]
        with field_errors():
            if len(places) == 1 and not field.data:
                raise BadInput("A portal has two places. Point at both, or choose None for both.")
            self._portal = read_portal(field.data or "-".join(places))
        if self._portal:
            self.entrance.data, self.exit.data = map(str, self._portal)

    @property
    def puzzle(self) -> CalculatorPuzzle:
        return CalculatorPuzzle(
            self._start, self._goal, self._moves, self._buttons, self._portal, self._free_holds
        )


def calculator_link(page: str, puzzle: CalculatorPuzzle, /, **query: object) -> str:
    return with_query(
        f"/calculator/{page}",
        start=puzzle.start,
        goal=puzzle.goal,
        moves=puzzle.moves,
        buttons=",".join(button.name for button in puzzle.buttons),
        portal=puzzle.portal and str(puzzle.portal),
        hold="free" if puzzle.free_holds else None,
        **query,
    )
