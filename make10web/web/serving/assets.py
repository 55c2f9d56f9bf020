"""Static files, at addresses that change with their contents, so they can be cached for good."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from mimetypes import MimeTypes
from pathlib import Path

from flask import Blueprint, Response, abort
from markupsafe import Markup
from rcssmin import cssmin
from rjsmin import jsmin

PACKAGE = Path(__file__).parents[2]
# A wheel keeps templates/ and static/ inside the package, and a checkout keeps them beside it.
ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

_TYPES = MimeTypes()  # Python's own table. The Windows registry can call a script text/plain.

pages = Blueprint("assets", __name__)


def read_folder(folder: Path) -> dict[str, bytes]:
    paths = (p for p in sorted(folder.rglob("*")) if p.is_file() and p.suffix != ".pyc")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def digest(contents: Iterable[bytes]) -> str:
    return sha256(b"".join(contents)).hexdigest()[:10]


@cache
def files() -> dict[str, bytes]:
    found = read_folder(ROOT / "static")
    own = [name for name in found if not name.startswith("vendor/")]
    styles = {name: cssmin(found[name]) for name in own if name.endswith(".css")}
    return found | styles | {name: jsmin(found[name]) for name in own if name.endswith(".js")}


@cache
def version() -> str:
    return digest(files().values())


def address(name: str) -> str:
    """The version is a folder, so that it carries over to a script's relative imports."""
    return f"/static/v{version()}/{name}"


@cache
def script_tags(folder: str, preloads: bool = False) -> Markup:
    """To run each of a folder's scripts, or just to fetch them."""
    tag = (
        '<link rel="modulepreload" href="{}">'
        if preloads
        else '<script type="module" src="{}"></script>'
    )
    names = (name for name in files() if name.startswith(folder) and name.endswith(".js"))
    return Markup().join(Markup(tag).format(address(name)) for name in names)


@pages.get("/static/v<string(length=10):asked>/<path:name>")
def static_file(asked: str, name: str) -> Response:
    if name not in files():
        abort(404)
    response = Response(files()[name], mimetype=_TYPES.guess_type(name)[0])
    if asked == version():  # A page from another release gets today's file, but mustn't keep it.
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
