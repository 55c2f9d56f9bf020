"""What goes back when something is wrong: a page for people, a sentence in JSON for scripts."""

from flask import Flask, Response, make_response, redirect, render_template, request
from werkzeug.exceptions import HTTPException

from make10web.store.database import Unavailable
from make10web.store.work import NoPlace
from make10web.user_input import BadInput
from make10web.web.addresses import game_of
from make10web.web.forms import Refused, TermsForm
from make10web.web.serving.search_limit import RETRY_SECONDS
from make10web.web.visitor.player import SignedOut

SAVED = "Make10-Saved"
_EXPLANATIONS = {
    404: ("End of the line", "There is no page at this address. Check the link, or start again."),
    405: ("Wrong door", "This address can’t be used that way. Open it as an ordinary link."),
    413: ("Too much luggage", "That was far more than this site can take. Send something shorter."),
    429: ("Hold on", ""),
    500: ("We’ve broken down", "Something went wrong at our end. Try again in a moment."),
    503: ("We’re flat out", "A big search is running. Try again in a few seconds."),
}
_NO_STORE = "We can’t reach our records, so nothing has changed. Try again in a moment."
_NO_PLACE = "That race or homework is gone, or your place in it is."
_CANT_USE = "That didn’t work"


def init_app(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(BadInput, lambda error: explain(422, _CANT_USE, str(error)))
    app.register_error_handler(SignedOut, lambda error: redirect(request.path, 303))
    app.register_error_handler(Unavailable, lambda error: explain(503, "Not just now", _NO_STORE))
    app.register_error_handler(NoPlace, lambda error: explain(410, "Not counted", _NO_PLACE))
    app.register_error_handler(HTTPException, _http_error)
    app.after_request(mark_refusal)


def wants_data() -> bool:
    return request.path.endswith(".json") or request.headers.get("Accept") == "application/json"


def mark_refusal(response: Response) -> Response:
    """A phone drops a waiting move only on this header, since a proxy can send a 404 too."""
    if request.method == "POST" and response.status_code in (404, 405, 410, 413, 422):
        response.headers.setdefault(SAVED, "never")
    return response


def explain(status: int, title: str, message: str) -> Response:
    if wants_data():
        return make_response({"error": message}, status)
    terms = TermsForm(game_of(request.path), request.args).terms  # For the way back.
    page = render_template("error.html", title=title, message=message, status=status, terms=terms)
    response = make_response(page, status)
    if status == 503 and request.method == "GET":
        response.headers["Refresh"] = str(RETRY_SECONDS)
    return response


def _refused(error: Refused) -> Response:
    if wants_data():
        return explain(422, _CANT_USE, error.form.first_error)
    page = render_template(error.template, form=error.form, **error.context)
    return make_response(page, 422)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    title, message = _EXPLANATIONS.get(status, (_CANT_USE, error.description or error.name))
    response = explain(status, title, message or str(error.description))
    # Keep headers such as Allow and Retry-After.
    response.headers.extend([h for h in error.get_headers() if h[0] != "Content-Type"])
    return response
