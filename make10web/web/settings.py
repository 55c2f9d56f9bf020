"""The host's settings. docs/hosting.md lists them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from flask import Config
from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from make10web.user_input import BadSetting, quoted
from make10web.web.serving.signing_key import kept_key

_ON, _OFF = ("on", "1", "true", "yes"), ("off", "0", "false", "no")


def read(given: Mapping[str, object], with_key: bool = True) -> Config:
    """The MAKE10_* environment variables, with `given` over them, checked.

    `with_key` makes a key if there is none yet.
    """
    settings = Config("", {"DATA_DIR": user_data_path("make10web", appauthor=False)})
    settings.from_prefixed_env("MAKE10", loads=str)
    settings.update(given)
    settings["PUBLIC_URL"] = _public_url(settings.get("PUBLIC_URL") or "")
    settings["TRUSTED_PROXIES"] = _proxies(str(settings.get("TRUSTED_PROXIES") or 0))
    settings["ACCESS_LOG"] = _switch("ACCESS_LOG", str(settings.get("ACCESS_LOG") or "off"))
    settings.setdefault("CONTACT", "")
    folder = settings["DATA_DIR"] = Path(settings["DATA_DIR"])
    settings["DATABASE_URL"] = _database_url(settings.get("DATABASE_URL") or "", folder)
    settings["SECRET_KEY"] = settings.get("SECRET_KEY") or (kept_key(folder) if with_key else "")
    return settings


def _switch(name: str, setting: str) -> bool:
    if (word := setting.strip().lower()) not in (*_ON, *_OFF):
        raise BadSetting(f"MAKE10_{name} is {quoted(setting)}. It must be on or off.")
    return word in _ON


def _public_url(setting: str) -> str:
    url = setting.strip().rstrip("/")
    if url and not re.fullmatch(r"https?://[^\s/?#@]+", url):
        raise BadSetting(
            f"MAKE10_PUBLIC_URL is {quoted(url)}. "
            "It must be a site’s address with no path, like https://example.org."
        )
    return url


def _proxies(setting: str) -> int:
    if not re.fullmatch("[0-9]", setting.strip()):
        raise BadSetting(f"MAKE10_TRUSTED_PROXIES is {quoted(setting)}. It must be from 0 to 9.")
    return int(setting)


def _database_url(setting: str, folder: Path) -> URL:
    if not setting.strip():
        return URL.create("sqlite", database=str(folder / "make10.sqlite3"))
    with suppress(ArgumentError, ValueError):
        url = make_url(setting.strip())
        if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
            return url
        if url.get_backend_name() in ("postgres", "postgresql"):
            if not find_spec("psycopg"):
                raise BadSetting("PostgreSQL needs its driver. Install make10web[postgresql].")
            return url.set(drivername="postgresql+psycopg")
    raise BadSetting(  # Not quoted, since it may hold a password.
        "MAKE10_DATABASE_URL must be like postgresql://user:password@host/name, "
        "or sqlite:////path/to/file."
    )
