"""The map of every number, and the tally behind it."""

from flask import Blueprint, Response, abort, render_template

from make10web.numbergame import tally
from make10web.numbergame.rules import Game
from make10web.user_input import BadInput, whole_number
from make10web.web.drawing import number_map
from make10web.web.forms import terms_form
from make10web.web.visitor.player import current_player

ONE_WAY_PER_PAGE = 300

pages = Blueprint("map", __name__)


@pages.get("/numbers")
def whole_map(game: Game) -> str:
    return _render(
        "map/whole.html",
        game,
        tiles=number_map.tiles(game).values(),
        notable=number_map.notable(game),
        possible=len(tally.levels(game)),
    )


@pages.get("/numbers/<name>")
def tile(game: Game, name: str) -> str:
    tiles = number_map.tiles(game)
    if name not in tiles:
        abort(404)
    names = [None, *tiles, None]
    before, _, after = names[names.index(name) - 1 :][:3]
    return _render(
        "map/grid.html",
        game,
        title=tiles[name].title,
        listed=tiles[name].numbers,
        before=before and f"/numbers/{before}",
        after=after and f"/numbers/{after}",
    )


@pages.get("/numbers/one-way")
@pages.get("/numbers/one-way/<page>")
def one_way(game: Game, page: str = "1") -> str:
    numbers = number_map.notable(game).one_way
    last = (len(numbers) - 1) // ONE_WAY_PER_PAGE + 1
    at = whole_number(page, "The page", 1, last)
    return _render(
        "map/grid.html",
        game,
        title=f"Exactly one way ({at} of {last})",
        listed=numbers[(at - 1) * ONE_WAY_PER_PAGE : at * ONE_WAY_PER_PAGE],
        before=at > 1 and f"/numbers/one-way/{at - 1}",
        after=at < last and f"/numbers/one-way/{at + 1}",
    )


@pages.get("/numbers.csv")
def tally_file(game: Game) -> Response:
    if not terms_form(game).terms.is_usual:
        raise BadInput("This file is for the usual rules. For others, run “make10web tally”.")
    response = Response(tally.shipped_csv(game), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=f"make-{game.target}.csv")
    return response


def _render(template: str, game: Game, **context: object) -> str:
    solved = current_player().solved(game)
    return render_template(
        template,
        terms=terms_form(game, game.usual.length).terms,
        rows=tally.shipped(game),
        solved=set(map(game.notation.numbers_in, solved)),
        **context,
    )
