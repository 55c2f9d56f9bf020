"""A phone's waiting moves, as one batch. Each is answered as if it had come to its own address."""

import time
from functools import partial
from io import BytesIO
from urllib.parse import unquote

from flask import Blueprint, Flask, Response, current_app, jsonify, request

from make10web.user_input import BadInput
from make10web.web.errors import SAVED
from make10web.web.serving.link_cleanup import cleaning_links

MAX_MOVES = 50
_SECONDS = 2  # Moves that haven't had their turn by then are sent again.

pages = Blueprint("moves", __name__)


@pages.post("/moves")
def batch() -> Response:
    deadline, replies, cookies = time.monotonic() + _SECONDS, [], dict[str, str]()
    for address, fields in _read_batch():
        reply = _post(address, fields)
        replies.append(
            {
                "saved": reply.headers.get(SAVED),
                "status": reply.status_code,
                "isBusy": "Retry-After" in reply.headers,
                "reply": reply.get_json(silent=True),
            }
        )
        cookies |= {each.partition("=")[0]: each for each in reply.headers.getlist("Set-Cookie")}
        if time.monotonic() > deadline:
            break
    response = jsonify(replies)
    response.headers.setlist("Set-Cookie", cookies.values())
    response.cache_control.no_store = True
    return response


def _read_batch() -> list[list[str]]:
    def is_move(move: object) -> bool:
        match move:
            case [str(address), str(fields)]:
                return address.startswith("/") and (address + fields).isascii()
        return False

    moves = request.get_json(silent=True)
    if not (isinstance(moves, list) and len(moves) <= MAX_MOVES and all(map(is_move, moves))):
        raise BadInput(f"Send a list of up to {MAX_MOVES} moves, each an address and its fields.")
    return moves


def _post(address: str, fields: str) -> Response:
    path, _, query = address.partition("?")
    environ = request.environ | {
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": query,
        "CONTENT_TYPE": "application/x-www-form-urlencoded",
        "CONTENT_LENGTH": str(len(fields)),
        "HTTP_ACCEPT": "application/json",
        "HTTP_ACCEPT_ENCODING": "identity",
        "wsgi.input": BytesIO(fields.encode()),
    }
    # Flask's own, inside the site's wrappers: this request has had its turn and passed its proxies.
    site = cleaning_links(partial(Flask.wsgi_app, current_app))
    with current_app.app_context():  # So that no move sees what another left in `g`.
        return Response.from_app(site, environ, buffered=True)  # type: ignore[return-value]
