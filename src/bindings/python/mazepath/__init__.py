"""Loads mazepath, the SQLite extension for shortest paths on grids.

    db = sqlite3.connect("levels.db")
    mazepath.load(db)
"""

import sqlite3
import sys
from pathlib import Path
from typing import Protocol

__all__ = ["load", "loadable_path"]

_SUFFIX = {"darwin": "dylib", "win32": "dll"}.get(sys.platform, "so")


class _Connection(Protocol):
    """A connection of sqlite3, or of a module like it."""

    def enable_load_extension(self, enable: bool, /) -> None: ...

    def load_extension(self, path: str, /) -> None: ...


def loadable_path() -> str:
    """The absolute path of the extension, for a driver or a shell that loads it itself."""
    return str(Path(__file__).resolve().with_name(f"mazepath.{_SUFFIX}"))


def load(db: _Connection) -> None:
    """Adds the maze_ functions to `db`. Loading stays allowed or forbidden on it, as it was.

    Raises sqlite3.NotSupportedError if this Python cannot load extensions.
    """
    if not (hasattr(db, "enable_load_extension") and hasattr(db, "load_extension")):
        raise sqlite3.NotSupportedError(
            f"mazepath.load: db, of type {type(db).__name__}, cannot load extensions. If it came "
            f"from sqlite3.connect(), this Python ({sys.executable}) was built without support "
            "for them. Use one that has it, such as Debian's, Homebrew's or conda-forge's; or "
            "rebuild this one with --enable-loadable-sqlite-extensions (for pyenv, put that in "
            "PYTHON_CONFIGURE_OPTS); or have the apsw package load mazepath.loadable_path()."
        )
    try:
        db.load_extension(loadable_path())
    except Exception as error:  # Each driver has its own class, but the words are SQLite's.
        if "not authorized" not in str(error):
            raise
    else:
        return
    db.enable_load_extension(True)
    try:
        db.load_extension(loadable_path())
    finally:
        db.enable_load_extension(False)
