"""Remembering finished responses, for when a class opens the same pages at once."""

from collections.abc import Iterable
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import LRUCache
from werkzeug.test import run_wsgi_app

MAX_BYTES = 12 * 2**20
_OVERHEAD = 3000  # About what an entry's headers take.
# All that a response may depend on, if it doesn't read the cookie.
_KEY = (
    "wsgi.url_scheme",
    "HTTP_HOST",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HX_REQUEST",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_IF_NONE_MATCH",
)

Key = tuple[str | None, ...]
Entry = tuple[str, list[tuple[str, str]], bytes, int]  # Status, headers, body and size.


def remembering(app: WSGIApplication) -> WSGIApplication:
    cache: LRUCache[Key, Entry] = LRUCache(MAX_BYTES, getsizeof=lambda entry: entry[-1])
    lock = Lock()

    def respond(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET":
            return app(environ, start)
        key = tuple(map(environ.get, _KEY))
        with lock:
            entry = cache.get(key)
        if entry is None:
            chunks, status, headers = run_wsgi_app(app, environ, buffered=True)
            body = b"".join(chunks)
            entry = status, headers.to_wsgi_list(), body, len(body) + len(str(key)) + _OVERHEAD
            # Flask adds Cookie to Vary whenever a view has looked at the session.
            is_public = "Cookie" not in headers.get("Vary", "")
            is_lasting = status.startswith("200") and headers["Cache-Control"] != "no-store"
            if is_public and is_lasting and entry[-1] < MAX_BYTES // 16:
                with lock:
                    cache[key] = entry
        start(entry[0], list(entry[1]))
        return [entry[2]]

    return respond
