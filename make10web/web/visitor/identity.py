"""A device's random id, and the token that ties a form or a waiting move to it."""

import hmac
import re
import secrets
from typing import Any, NamedTuple, Self

from flask import g, request, session
from flask_wtf import FlaskForm
from flask_wtf.csrf import validate_csrf
from werkzeug.exceptions import BadRequest
from wtforms import Field, ValidationError
from wtforms.csrf.core import CSRF

from make10web.store.players import DAYS_KEPT
from make10web.web.visitor import cookies, spare_ids

ID_COOKIE, VERSION = "make10_player", 1
# Scripts read this one, so that even with no signal a move is marked with whose it is.
TOKEN_COOKIE = "make10_token"
FORMER_COOKIE, _FORMER_DAYS = "make10_former", 30
# It changes with each write. A page says which it was made under, so it can tell that it is behind.
MOVED_COOKIE = "make10_moved"
_BY_SCRIPT = ("HX-Request", "Make10-Script")
STALE = "That didn’t go through, as this page had gone stale or cookies are off. Try it again."


class Former(NamedTuple):
    """Who this device was, before it was signed out from elsewhere."""

    token: str
    signed_out: int
    is_told: bool


def device() -> str | None:
    if "device" not in g:
        g.device = cookies.read(ID_COOKIE, VERSION)
        if not g.device:
            _take_back()
    found: str | None = g.device
    return found


def _take_back() -> None:
    """The right key may be back. Whatever was played without it, and still waits, counts too."""
    for value in spare_ids.aside():
        if id := cookies.verified(ID_COOKIE, VERSION, value):
            _set_own_aside(in_place_of=value)
            _set_former(Former(request.cookies.get(TOKEN_COOKIE, ""), 0, is_told=True))
            become(id)
            break


def _set_own_aside(in_place_of: str = "") -> None:
    id, token = (request.cookies.get(name, "") for name in (ID_COOKIE, TOKEN_COOKIE))
    spare_ids.set_aside(id, token, in_place_of)


def twins() -> list[str]:
    """Other ids that this browser was given, by first pages that crossed."""
    if not (own := device()):
        return []
    others = (value for value in spare_ids.copies() if value != cookies.value_now(ID_COOKIE))
    ids = (cookies.verified(ID_COOKIE, VERSION, value) for value in others)
    return [id for id in ids if id and id != own]


def token() -> str:
    if "token" not in g:
        g.token = token_of(own) if (own := device()) else ""
    return str(g.token)


def token_of(id: str) -> str:
    return cookies.signature(TOKEN_COOKIE, id)


def form_token() -> str:
    """A post that came without its cookies gets its own token back, to try again with."""
    g.has_form = True
    welcome()
    return token() or request.form.get("csrf_token", "")


def is_page_load() -> bool:
    """Safari can leave cookies off a script's request, so trust only a page load to lack one."""
    mode = request.headers.get("Sec-Fetch-Mode", "navigate")  # Before 16.4, Safari sends none.
    by_script = mode in ("cors", "no-cors") or any(name in request.headers for name in _BY_SCRIPT)
    is_file = re.search(r"\.[a-z]+$", request.path)
    return not (by_script or is_file) and (request.method == "GET" or device() is not None)


def welcome() -> None:
    """A device has its id from its first page on, and so before it can play with no signal."""
    if "is_welcomed" in g or not is_page_load():
        return
    g.is_welcomed = True
    if not device():
        give_id()
    elif cookies.value_now(TOKEN_COOKIE) != token():
        renew()


def give_id() -> None:
    """To a device that has none that can be verified."""
    _set_own_aside()
    _become_new(secrets.token_urlsafe(16))


def become(id: str) -> None:
    g.device = id
    g.pop("token", None)
    renew()


def _become_new(id: str) -> None:
    become(id)
    spare_ids.copy(cookies.value_now(ID_COOKIE), token())


def start_afresh(new: str | None = None) -> None:
    """Keep nothing of whoever used this device before."""
    session.clear()
    spare_ids.drop_all()
    _become_new(new or secrets.token_urlsafe(16))


def successor() -> str:
    """The id that follows this one. Requests agree on it, even if a reply that set it was lost."""
    return cookies.signature("successor", device() or "")


def follow_on(signed_out: int) -> None:
    """Start afresh as a device that has just found that it was signed out."""
    _set_former(Former(token(), signed_out, is_told=False))
    spare_ids.drop_copy(cookies.signed(ID_COOKIE, VERSION, device()))
    session.clear()
    _become_new(successor())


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


def note_write() -> None:
    cookies.send(MOVED_COOKIE, secrets.token_hex(4), DAYS_KEPT, for_scripts=True)


def is_own_post() -> bool:
    """Whether this post came from one of this device's own pages."""
    posted = request.form.get("csrf_token", "")
    own = [token(), *map(token_of, twins())] if device() else []
    if any(hmac.compare_digest(posted.encode(), each.encode()) for each in own):
        return True
    try:
        validate_csrf(posted)  # A page from before the database has Flask-WTF's token.
    except ValidationError:
        return False
    if not device() and TOKEN_COOKIE not in request.cookies:
        give_id()
    return True


class _DeviceToken(CSRF):
    """Flask-WTF's own token lives in the `make10` cookie, and making one could overwrite that."""

    def generate_csrf_token(self, field: Field) -> str:
        return form_token()

    def validate_csrf_token(self, form: Any, field: Field) -> None:
        if not is_own_post():
            raise ValidationError(STALE)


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
