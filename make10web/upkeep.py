"""What the host's commands do to a site's data. Each gives a sentence, or raises `BadSetting`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection
from sqlalchemy.exc import SQLAlchemyError

from make10web.play.codes import read_code
from make10web.store import backups, connecting, damage, faults, rooms
from make10web.user_input import BadSetting, quoted
from make10web.web import settings
from make10web.web.serving import signing_key
from make10web.words import counted, listed


def check_before_serving() -> None:
    """Here a bad setting gets a sentence, where a worker would just keep dying."""
    url = settings.read({})["DATABASE_URL"]
    try:
        if not connecting.file_of(url):
            with _connected(url) as connection:
                connecting.format_of(connection)
    except connecting.NotUtf8:
        raise
    except BadSetting:
        pass  # The site starts without its database, and logs why.


def back_up(path: Path) -> str:
    found = settings.read({}, with_key=False)
    folder = found["DATA_DIR"]
    if path.exists():
        raise BadSetting(f"{path} already exists. Choose another name, or delete it first.")
    with _existing() as connection:
        if not (found["SECRET_KEY"] or (folder / signing_key.FILE_NAME).exists()):
            raise BadSetting(f"There is no key in {folder}. Use the site’s own MAKE10_* settings.")
        saved = backups.write(connection, found["SECRET_KEY"] or signing_key.kept_key(folder), path)
    return f"Saved and checked {counted(saved.rows, 'row')} and the key, in {path}.{_cells(saved)}"


def restore(path: Path, overwrite: bool) -> str:
    found = settings.read({}, with_key=False)
    url, folder = found["DATABASE_URL"], found["DATA_DIR"]
    key_file = folder / signing_key.FILE_NAME
    with _explained():
        contents = backups.check(path)
        if found["SECRET_KEY"] not in ("", contents.key):
            raise BadSetting(
                "MAKE10_SECRET_KEY isn’t this backup’s key, so no player would be recognised. "
                f"Unset it, and the backup’s key is put in {key_file}."
            )
        connecting.make_file(url)
        said = _set_aside_if_damaged(url, overwrite)
    with _connected(url) as connection, signing_key.drafted(folder, contents.key) as draft:
        with connecting.transaction(connection, alone=True):
            before = backups.counts(connection)
            if not overwrite and (before.get("players") or before.get("rooms")):
                raise BadSetting(f"The database has {_totals(before)}. --overwrite replaces them.")
            backups.restore(connection, path, contents)
        draft.replace(key_file)
        said += f"Restored {_totals(backups.counts(connection))}, and the key.{_cells(contents)}"
    if len(contents.key) < signing_key.SHORTEST and not found["SECRET_KEY"]:
        said += f" It is too short to be read from {key_file}, so set MAKE10_SECRET_KEY to it."
    return f"{said} Now start the site. If it is running, restart it, or it keeps the old key."


def _set_aside_if_damaged(url: URL, overwrite: bool) -> str:
    """Gives a sentence about that, if it was."""
    file, engine = connecting.file_of(url), connecting.engine_for(url)
    try:
        with engine.connect() as connection:
            cause = damage.found_in(connection)
            if cause and overwrite and not file:
                where = f"the schema {damage.set_tables_aside(connection)}"
    except SQLAlchemyError as error:  # A file that is no database at all fails as it is opened.
        if not (file and faults.is_damage(error)):
            raise
        cause = faults.cause_of(error)
    finally:
        engine.dispose()
    if not cause:
        return ""
    if not overwrite:
        raise BadSetting(f"The database can’t be read: {cause}. --overwrite sets it aside.")
    if file:
        where = str(damage.set_file_aside(file))
        connecting.make_file(url)
    return f"The database couldn’t be read ({cause}), so it is set aside in {where}. "


def _cells(contents: backups.Contents) -> str:
    cells = counted(contents.damaged, "damaged cell comes", "damaged cells come")
    return f" {cells} back empty." if contents.damaged else ""


def totals() -> str:
    with _existing() as connection:
        return f"{_totals(backups.counts(connection))}."


def delete_room(typed: str, confirm: Callable[[str], object]) -> str:
    code = read_code(typed)
    with _existing() as connection:
        if (size := rooms.size(connection, code)) is None:
            raise BadSetting(f"There is no room with the code {quoted(typed)}.")
        what = f"room {code}, with {counted(size[0], 'member')} and {counted(size[1], 'race')}"
        confirm(f"Delete {what}?")
        rooms.delete(connection, code)
    return f"Deleted {what}."


def _totals(counts: dict[str, int]) -> str:
    return listed(counted(counts.get(f"{noun}s", 0), noun) for noun in ("player", "round", "room"))


@contextmanager
def _existing() -> Iterator[Connection]:
    """The site's database, left in whatever format it has. Looking for it never makes one."""
    url = settings.read({}, with_key=False)["DATABASE_URL"]
    file = connecting.file_of(url)
    missing = BadSetting(
        f"There is no Make 10 database at {file or url.set(query={})}. "
        "Use the site’s own user and MAKE10_* settings."
    )
    if file and not file.is_file():
        raise missing
    with _connected(url) as connection:
        if not connecting.format_of(connection):
            raise missing
        yield connection


@contextmanager
def _connected(url: URL) -> Iterator[Connection]:
    engine = connecting.engine_for(url)
    try:
        with _explained(), engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        raise BadSetting(f"The database can’t be used: {faults.cause_of(error)}") from None
    except OSError as error:
        raise BadSetting(f"{error.filename or 'A file'} can’t be used: {error.strerror}.") from None
