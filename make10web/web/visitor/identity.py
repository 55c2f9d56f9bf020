"""A device's random id, and the token that ties a form or a waiting move to it."""

import hmac
import secrets
from typing import Any, NamedTuple, Self

from flask import g, request, session
from flask_wtf import FlaskForm
from flask_wtf.csrf import validate_csrf
from werkzeug.exceptions import BadRequest
from wtforms import Field
from wtforms.csrf.core import CSRF

from make10web.store.players import DAYS_KEPT
from make10web.web.visitor import cookies

ID_COOKIE, VERSION = "make10_player", 1
# Scripts read this one, so that even with no signal a move is marked with whose it is.
TOKEN_COOKIE = "make10_token"
FORMER_COOKIE, _FORMER_DAYS = "make10_former", 30
STALE = "That didn’t go through, as this page had gone stale or cookies are off. Try it again."


class Former(NamedTuple):
    """Who this device was, before it was signed out from elsewhere."""

    token: str
    signed_out: int
    is_told: bool


def device() -> str | None:
    if "device" not in g:
        g.device = cookies.read(ID_COOKIE, VERSION)
    found: str | None = g.device
    return found


def token() -> str:
    if "token" not in g:
        g.token = _signature(TOKEN_COOKIE, own) if (own := device()) else ""
    return str(g.token)


def _signature(purpose: str, id: str) -> str:
    return cookies.signer(purpose).dumps(id).rpartition(".")[2]


def form_token() -> str:
    """A post that came without its cookies gets its own token back, to try again with."""
    return token() or request.form.get("csrf_token", "")


def is_page_load() -> bool:
    """Safari can leave cookies off a script's request, so trust only a page load to lack one."""
    mode = request.headers.get("Sec-Fetch-Mode", "navigate")
    by_script = "HX-Request" in request.headers or mode in ("cors", "no-cors")
    return not by_script and (request.method == "GET" or device() is not None)


def new_id() -> str:
    return secrets.token_urlsafe(16)


def become(new: str) -> None:
    g.device = new
    g.pop("token", None)
    renew()


def start_afresh(new: str | None = None) -> None:
    """Keep nothing of whoever used this device before."""
    session.clear()
    become(new or new_id())


def successor() -> str:
    """The id that follows this one. Requests agree on it, even if a reply that set it was lost."""
    return _signature("successor", device() or "")


def follow_on(signed_out: int) -> None:
    """Start afresh as a device that has just found that it was signed out."""
    _set_former(Former(token(), signed_out, is_told=False))
    start_afresh(successor())


def is_from_since_sign_out(posted_token: str, moment: int) -> bool:
    """A move made after a sign-out, but before the device knew, is its new player's."""
    former = _former()
    return bool(former and former.token == posted_token and moment > former.signed_out)


def take_sign_out_news() -> bool:
    """Whether the player has yet to be told that this device started afresh. Now they are."""
    if (former := _former()) is None or former.is_told:
        return False
    _set_former(former._replace(is_told=True))
    return True


def _former() -> Former | None:
    saved = g.get("former") or cookies.read(FORMER_COOKIE, VERSION)
    return Former(*saved) if saved else None


def _set_former(former: Former) -> None:
    g.former = former
    cookies.write(FORMER_COOKIE, VERSION, former, _FORMER_DAYS, for_scripts=True)


def renew() -> None:
    cookies.write(ID_COOKIE, VERSION, device(), DAYS_KEPT)
    cookies.send(TOKEN_COOKIE, token(), DAYS_KEPT, for_scripts=True)


class _DeviceToken(CSRF):
    """Flask-WTF's own token lives in the `make10` cookie, and making one could overwrite that."""

    def generate_csrf_token(self, field: Field) -> str:
        return form_token()

    def validate_csrf_token(self, form: Any, field: Field) -> None:
        if not (device() and hmac.compare_digest((field.data or "").encode(), token().encode())):
            validate_csrf(field.data)  # A page from before the database has Flask-WTF's token.
            if not device() and TOKEN_COOKIE not in request.cookies:
                become(new_id())


class PostForm(FlaskForm):  # type: ignore[misc]  # Flask-WTF has no types.
    class Meta:
        csrf_class = _DeviceToken

    def __init__(self) -> None:
        super().__init__(request.form)

    def checked(self) -> Self:
        """For a form with nothing typed in it to lose."""
        if not self.validate():
            raise BadRequest(STALE)
        return self
