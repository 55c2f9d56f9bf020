"""Taking off what chat apps and sentences add to a link, before the site sees it."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_TRAILING = "./,;:!)"
# Some apps start theirs with “?” even when the link already has a query.
_TRACKER = re.compile(r"(^|[&?])(fbclid|gclid|igshid|igsh|utm_\w+)=[^&]*")


def undecorated(app: WSGIApplication) -> WSGIApplication:
    def tidy_first(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        environ["PATH_INFO"] = environ.get("PATH_INFO", "").rstrip(_TRAILING) or "/"
        if "HTTP_HX_REQUEST" not in environ:  # htmx sends what was typed, not a pasted link.
            fields = _TRACKER.sub("", environ.get("QUERY_STRING", "")).split("&")
            environ["QUERY_STRING"] = "&".join(_tidy(field) for field in fields if field)
        return app(environ, start)

    return tidy_first


def _tidy(field: str) -> str:
    match field.partition("=")[0]:
        case "guess" | "to":  # Here any last character may be meant.
            return field
        case "number" | "numbers":  # Typed text, whose reader allows a full stop.
            return re.sub(r"(?<=\w)/\.?$", "", field)
        case "buttons" if "(" in field:  # As in x(-3).
            return field.rstrip("./")
    return field.partition("?")[0].rstrip(_TRAILING)
