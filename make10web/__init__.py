"""Make 10: an exact solver and a game for train carriage numbers."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(config: Mapping[str, object] | None = None) -> "Flask":
    """Build the site. `config` overrides the MAKE10_* environment variables."""
    # Imported here so that commands which serve no pages start without loading Flask.
    from make10web.web.app import build_app

    return build_app(config or {})
