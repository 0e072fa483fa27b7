import sqlite3
from contextlib import closing

import pytest
from processes import rows_of_sqlite

from costar.deployments.server_database import keep_as_blank, start_from_blank


@pytest.fixture
def migrated(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "the cache #1"))
    with closing(sqlite3.connect(tmp_path / "first.db")) as db:
        db.executescript(
            "PRAGMA journal_mode = wal; CREATE TABLE alembic_version AS SELECT 'a' AS version_num"
        )
        yield tmp_path / "first.db"


def test_a_second_workspace_starts_from_the_first_ones_blank_database(migrated, tmp_path):
    second = tmp_path / "second.db"
    assert not start_from_blank(second)
    keep_as_blank(migrated)
    second.write_text("what a kill left")
    assert start_from_blank(second)
    assert rows_of_sqlite(second, "SELECT * FROM alembic_version") == [("a",)]


@pytest.mark.parametrize("damage", [b"", b"not a database" * 100])
def test_a_damaged_blank_is_not_used(migrated, tmp_path, damage):
    keep_as_blank(migrated)
    (blank,) = tmp_path.glob("the cache #1/costar/*")
    blank.write_bytes(damage)
    assert not start_from_blank(tmp_path / "second.db")
    assert not (tmp_path / "second.db").exists()


def test_a_cache_that_cannot_be_written_is_done_without(migrated, tmp_path):
    (tmp_path / "the cache #1").touch()
    keep_as_blank(migrated)
    assert not start_from_blank(tmp_path / "second.db")


def test_a_relative_cache_folder_is_ignored(migrated, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path / "home")
    keep_as_blank(migrated)
    assert [path.parent for path in tmp_path.rglob("prefect-*.db")] == [tmp_path / "home/.cache/costar"]
