"""The Parquet tables that the reading stages leave, in a folder for each language."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from costar_core.database import view_files

# A shard may lack any table. These are the columns that queries find when every shard does.
_COLUMNS = {
    "sentences": "document TEXT, sentence TEXT, place_id UBIGINT",
    "names": "id UBIGINT, article_id UBIGINT",
    "titles": "page_id BIGINT, title TEXT, term TEXT, id UBIGINT",
    "breakable_names": "term TEXT",
    "redirects": "title TEXT, target TEXT, alias_key TEXT, key TEXT, id UBIGINT, target_id UBIGINT",
    "categories": "page_id UBIGINT, category_id UBIGINT",
    "hidden_categories": "category_id UBIGINT, name_id UBIGINT",
    "infoboxes": "id UBIGINT, infobox TEXT",
    "langlinks": "title TEXT, other_language TEXT, other_title TEXT",
    "arguments": "place_id UBIGINT, id UBIGINT, verb TEXT, role TEXT",
}
# Looking for repeats in these, or in ids, takes longer than compressing them.
_MOSTLY_DISTINCT = {"sentence", "term", "hyponym", "hyponym_key", "hyponym_sense", "other_title"}


def table_file(folder: Path, code: str, name: str) -> Path:
    return folder / code / f"{name}.parquet"


def write_table(folder: Path, code: str, name: str, table: pa.Table) -> None:
    """Writes one of a shard's tables, unless it is empty."""
    if len(table):
        (folder / code).mkdir(exist_ok=True)
        texts = [field.name for field in table.schema if not pa.types.is_integer(field.type)]
        pq.write_table(
            table,
            table_file(folder, code, name),
            compression="lz4",
            use_dictionary=[name for name in texts if name not in _MOSTLY_DISTINCT],
            store_schema=False,
            write_statistics=False,
            row_group_size=262_144,
            write_batch_size=16_384,
        )


def table_files(folders: Iterable[Path], code: str, name: str) -> list[Path]:
    """The shards' files of one table."""
    return [file for folder in folders if (file := table_file(folder, code, name)).exists()]


def view_tables(db: DuckDBPyConnection, folders: Iterable[Path], code: str, *names: str) -> None:
    """Makes each table a view over all the shards."""
    for name in names:
        if files := table_files(folders, code, name):
            view_files(db, name, files)
        else:
            db.execute(f"CREATE OR REPLACE TEMP VIEW {name} AS FROM (SELECT {_nulls(name)}) LIMIT 0")


def _nulls(name: str) -> str:
    return ", ".join("NULL::{1} AS {0}".format(*column.split()) for column in _COLUMNS[name].split(", "))
