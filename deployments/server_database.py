"""Prefect's SQLite database in a workspace, brought up to the installed Prefect's schema."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

_NO_CACHE = (OSError, RuntimeError, sqlite3.Error)  # no home folder, a read-only one, or a damaged file


async def migrate(home: Path) -> None:
    """Migrates the database, unless a mark says that it is up to date."""
    mark, wanted, database = home / "migrated", version("prefect"), home / "prefect.db"
    with FileLock(home / "migrating.lock"):
        is_sound = mark.exists() and database.exists()  # migrations can't go on from where a kill left them
        if is_sound and mark.read_text() == wanted:
            return
        mark.unlink(missing_ok=True)
        if is_sound:
            await _run_migrations()
        elif not start_from_blank(database):
            await _run_migrations()
            keep_as_blank(database)
        mark.write_text(wanted)


async def _run_migrations() -> None:
    from prefect.server.database import provide_database_interface

    await provide_database_interface().create_db()


def _blank() -> Path:
    """An empty database in the user's cache. Making one takes Prefect two seconds."""
    named = Path(os.environ.get("XDG_CACHE_HOME", ""))
    cache = named if named.is_absolute() else Path.home() / ".cache"  # as XDG asks
    return cache / "costar" / f"prefect-{version('prefect')}.db"


def start_from_blank(database: Path) -> bool:
    """Replaces the database with the blank one. Returns False, and leaves no file, if there is none."""
    _remove(database)
    try:
        _copy(_blank(), database)
    except _NO_CACHE:
        _remove(database)
        return False
    return True


def keep_as_blank(database: Path) -> None:
    """Saves a database that has no rows of its own yet, if the user's cache can be written to."""
    with suppress(*_NO_CACHE):
        _blank().parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_blank().parent) as scratch:
            _copy(database, Path(scratch, "blank"))
            Path(scratch, "blank").replace(_blank())


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as db:
        db.execute("SELECT version_num FROM alembic_version")  # to SQLite, an empty file is a database too
        db.execute("VACUUM INTO ?", [str(target)])


def _remove(database: Path) -> None:
    for path in database.parent.glob(f"{database.name}*"):
        path.unlink()
