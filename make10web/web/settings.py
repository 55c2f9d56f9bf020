"""The host's settings. docs/hosting.md lists them."""

import re
from collections.abc import Mapping
from pathlib import Path

from flask import Config
from platformdirs import user_data_path

from make10web.user_input import BadSetting, quoted
from make10web.web.serving.signing_key import kept_key


def read(given: Mapping[str, object]) -> Config:
    """The MAKE10_* environment variables, with `given` over them, checked."""
    settings = Config("", {"DATA_DIR": user_data_path("make10web", appauthor=False)})
    settings.from_prefixed_env("MAKE10", loads=str)
    settings.update(given)
    settings["PUBLIC_URL"] = _public_url(settings.get("PUBLIC_URL") or "")
    settings["TRUSTED_PROXIES"] = _proxies(str(settings.get("TRUSTED_PROXIES") or 0))
    settings["SECRET_KEY"] = settings.get("SECRET_KEY") or kept_key(Path(settings["DATA_DIR"]))
    return settings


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
