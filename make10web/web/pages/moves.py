"""A phone's waiting moves, as one batch. Each is answered as if it had come to its own address."""

import time
from io import BytesIO
from urllib.parse import unquote
from wsgiref.types import WSGIEnvironment

from flask import Blueprint, Response, current_app, g, jsonify, make_response, request

from make10web.user_input import BadInput
from make10web.web.errors import SAVED, mark_refusal
from make10web.web.serving.link_cleanup import clean_link

MAX_MOVES = 50
_SECONDS = 2  # Moves that haven't had their turn by then are sent again.

pages = Blueprint("moves", __name__)


@pages.post("/moves")
def batch() -> Response:
    deadline, replies, to_send = time.monotonic() + _SECONDS, [], g.setdefault("cookies", {})
    for address, fields in _read_batch():
        # With contexts of its own, no move sees what another left in `g`.
        with current_app.app_context(), current_app.request_context(_as_posted(address, fields)):
            replies.append(_answer())
            to_send |= g.get("cookies", {})
        if time.monotonic() > deadline:
            break
    response = jsonify(replies)
    response.cache_control.no_store = True
    return response


def _answer() -> dict[str, object]:
    try:
        try:
            answered = current_app.dispatch_request()
        except Exception as error:
            answered = current_app.handle_user_exception(error)
    except Exception as error:  # It is logged, and holds up no other move.
        answered = current_app.handle_exception(error)
    reply = mark_refusal(make_response(answered))
    return {
        "saved": reply.headers.get(SAVED),
        "status": reply.status_code,
        "isBusy": "Retry-After" in reply.headers,
        "reply": reply.get_json(silent=True),
    }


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


def _as_posted(address: str, fields: str) -> WSGIEnvironment:
    path, _, query = address.partition("?")
    environ = request.environ | {
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": query,
        "CONTENT_TYPE": "application/x-www-form-urlencoded",
        "CONTENT_LENGTH": str(len(fields)),
        "HTTP_ACCEPT": "application/json",
        "wsgi.input": BytesIO(fields.encode()),
    }
    clean_link(environ)
    return environ
