"""The site's own addresses. Links get shared, so each of these must work for good."""

import re
from urllib.parse import quote, urlencode

from flask import current_app, request
from werkzeug.routing import BaseConverter

from make10web.numbergame.notation import USUAL_LENGTH
from make10web.numbergame.rules import GAMES, MAKE_10, Game, Puzzle, Terms


class BareNumbers(BaseConverter):
    """A puzzle as the whole of a path: `/6140`, `/N5807`, `/24/3-3-8-8`."""

    regex = r"(?:[A-Za-z]{1,3}[ -]?)?[0-9]{4}[A-Za-z]{0,2}|[0-9]{1,2}(?:-[0-9]{1,2}){3}"


def game_of(path: str) -> Game:
    games = (game for game in GAMES.values() if f"{path}/".startswith(f"{game.prefix}/"))
    return max(games, key=lambda game: len(game.prefix), default=MAKE_10)


def with_query(path: str, **query: object) -> str:
    """An address with more in its query, leaving out what is empty."""
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}{'&' if '?' in path else '?'}{urlencode(given, safe=',')}" if given else path


def link(terms: Terms, path: str, **query: object) -> str:
    """One of a game's pages, carrying the player's target and rules."""
    if not terms.is_usual:
        query |= {
            "target": terms.target if terms.target != terms.game.target else None,
            "digits": terms.length if terms.length != USUAL_LENGTH else None,
            "with": ",".join(terms.added),
            "without": ",".join(terms.removed + terms.banned),
        }
    return with_query(terms.game.prefix + path, **query)


def own_link(terms: Terms, path: str, **query: object) -> str:
    """For a path that has its puzzles in it, and so needn't be told their length."""
    return link(terms.at_length(USUAL_LENGTH), path, **query)


def puzzle_link(page: str, puzzle: Puzzle, /, ending: str = "", **query: object) -> str:
    """`/solve/6140`, `/24/check/3-3-8-8.json?target=10`."""
    return own_link(puzzle.terms, f"/{page}/{puzzle.slug}{ending}", **query)


def absolute(address: str) -> str:
    """An address as it must be given to someone else."""
    return str(current_app.config["PUBLIC_URL"] or request.host_url.rstrip("/")) + address


def is_local() -> bool:
    """Whether the site's links work only on the computer that runs it."""
    return bool(re.match(r"https?://(localhost|127\.[0-9.]+|\[::1\])(:|$)", absolute("")))


def here() -> str:
    """The address of the page being made."""
    # An old sheet's `typed` can hold pupils' names, and this goes into QR codes and previews.
    fields = (each for each in request.query_string.split(b"&") if not each.startswith(b"typed="))
    query = quote(b"&".join(fields), safe="%&=,+")
    return quote(request.path, safe="/,") + (query and f"?{query}")
