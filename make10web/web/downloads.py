"""Long downloads. Each is made in full before any is sent, so it comes whole or fails.

A proxy may end a stream that was cut off as if it were complete. With its length known, the
browser can tell.
"""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile

from flask import Response, request
from werkzeug.wsgi import wrap_file

_IN_MEMORY = 2**20


def whole(pieces: Iterable[str], mimetype: str) -> Response:
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115  # The response closes it.
    try:
        length = sum(file.write(piece.encode()) for piece in pieces)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    if length <= _IN_MEMORY:  # Then it can be compressed.
        with file:
            return Response(file.read(), mimetype=mimetype)
    body = wrap_file(request.environ, file)
    return Response(body, mimetype=mimetype, headers={"Content-Length": str(length)})
