"""The key that signs cookies, for when the environment gives none."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from make10web.user_input import BadSetting

FILE_NAME = "secret-key"
SHORTEST = 16


def kept_key(folder: Path) -> str:
    """The key in `folder`, made on first use and readable by its owner only."""
    path = folder / FILE_NAME
    try:
        if not path.exists():
            _make(path)
        key = path.read_text("utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise BadSetting(
            f"The signing key can’t be kept in {folder} ({error.strerror}). "
            "Set MAKE10_SECRET_KEY, or set MAKE10_DATA_DIR to a folder that can be written."
        ) from error
    mend = "Restore it, or delete it to make a new key."
    if "\ufffd" in key or not "".join(key.split()).isprintable():
        raise BadSetting(f"{path} is damaged, or isn’t saved as plain UTF-8 text. {mend}")
    if len(key) < SHORTEST:
        raise BadSetting(f"{path} is too short: a key has at least {SHORTEST} characters. {mend}")
    return key


def _make(path: Path) -> None:
    # A link appears whole and never overwrites, so workers starting together agree on one key.
    with drafted(path.parent, secrets.token_hex(32)) as draft, suppress(FileExistsError):
        os.link(draft, path)


@contextmanager
def drafted(folder: Path, key: str) -> Iterator[Path]:
    """A key on the disk, under a passing name, which only its owner can read."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    try:
        yield Path(draft.name)
    finally:
        Path(draft.name).unlink(missing_ok=True)
