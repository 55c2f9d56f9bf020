"""Taking off what chat apps and sentences add to a link, before the site sees it."""

import re
from collections.abc import Iterable
from urllib.parse import parse_qs
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

_TRAILING = "./,;:!)"
# Some apps start theirs with “?” even when the link already has a query.
_TRACKER = re.compile(r"(^|[&?])(fbclid|gclid|igshid|igsh|utm_\w+)=[^&]*")
_AS_SENT = "make10.query_as_sent"


def cleaning_links(app: WSGIApplication) -> WSGIApplication:
    def clean_first(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        clean_link(environ)
        return app(environ, start)

    return clean_first


def clean_link(environ: WSGIEnvironment) -> None:
    environ["PATH_INFO"] = environ.get("PATH_INFO", "").rstrip(_TRAILING) or "/"
    query = environ[_AS_SENT] = _TRACKER.sub("", environ.get("QUERY_STRING", ""))
    if "HTTP_HX_REQUEST" not in environ:  # htmx sends what was typed, not a pasted link.
        environ["QUERY_STRING"] = "&".join(map(_clean, filter(None, query.split("&"))))


def as_sent(name: str) -> str | None:
    """A query's value with its punctuation left on, for text in which any of it may be meant."""
    query = request.environ[_AS_SENT].encode("latin-1").decode(errors="replace")
    return next(iter(parse_qs(query, keep_blank_values=True).get(name, [])), None)


def _clean(field: str) -> str:
    field = field.partition("?")[0]
    bare = field.rstrip(_TRAILING)
    # Brackets that the field opened are its own to close, as in x(-3).
    return bare + ")" * min(bare.count("(") - bare.count(")"), field[len(bare) :].count(")"))
