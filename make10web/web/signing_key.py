"""The key that signs progress cookies, for when the environment gives none."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from make10web.typed import BadInput


def kept_key(folder: Path) -> str:
    """The key in `folder`, made on first use and readable by its owner only."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            _make(path)
        key = path.read_text().strip()
    except OSError as error:
        raise BadInput(
            f"The signing key can’t be kept in {folder} ({error.strerror}). "
            "Set MAKE10_SECRET_KEY, or set MAKE10_DATA_DIR to a folder that can be written."
        ) from error
    if not key:
        raise BadInput(f"{path} is empty. Restore it, or delete it to make a new key.")
    return key


def _make(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile("w", dir=path.parent) as draft:  # Created with mode 0600.
        draft.write(secrets.token_hex(32))
        draft.flush()
        # A link appears whole and never overwrites, so workers starting together agree on one key.
        with suppress(FileExistsError):
            os.link(draft.name, path)
