"""Taking off what chat apps and sentences add to a link, before the site sees it."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_TRAILING = "./,;:!)"
# Some apps start theirs with “?” even when the link already has a query.
_TRACKER = re.compile(r"(^|[&?])(fbclid|gclid|igshid|igsh|utm_\w+)=[^&]*")
_TYPED = re.compile("(guess|numbers?|to)=")  # Here a final ! or ) is meant.


def undecorated(app: WSGIApplication) -> WSGIApplication:
    def tidy_first(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        environ["PATH_INFO"] = environ.get("PATH_INFO", "").rstrip(_TRAILING) or "/"
        fields = _TRACKER.sub("", environ.get("QUERY_STRING", "")).split("&")
        environ["QUERY_STRING"] = "&".join(
            field if _TYPED.match(field) else field.rstrip(_TRAILING) for field in fields if field
        )
        return app(environ, start)

    return tidy_first
