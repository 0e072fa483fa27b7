"""Small published results, written by the real writer from relations given in full."""

import pyarrow as pa
import pyarrow.parquet as pq

from costar_core.languages import get_language
from costar_core.pipeline.budget import Budget
from costar_core.taxonomy.database import write_database
from costar_core.workspace import publishing
from costar_core.workspace.folder import Workspace


def relation(hyponym, hypernym, probability=0.9, language=None, **columns):
    language = language or ("en" if hypernym.isascii() else "ja")
    keys = get_language(language).keys(pa.array([hyponym, hypernym])).to_pylist()
    return {
        "language": language,
        "hyponym": hyponym,
        "hypernym": hypernym,
        "probability": probability,
        "sources": "layout",
        "hyponym_key": keys[0],
        "hypernym_key": keys[1],
        **columns,
    }


def _parquet(path, rows):
    if not rows:
        return []
    names = dict.fromkeys(name for row in rows for name in row)
    pq.write_table(pa.table({name: [row.get(name) for row in rows] for name in names}), path)
    return [path]


def publish(root, relations, run="run-1", evidence=(), redirects=(), candidates=(), meta=None):
    """Writes a result, makes it the workspace's latest, and returns its folder and the writer's counts."""
    workspace = Workspace.at(root)
    with publishing.drafting(workspace, run) as folder:
        (folder / "candidates").mkdir()
        _parquet(folder / "candidates" / "0.parquet", candidates)
        tables = {"relations": relations, "evidence": evidence, "redirects": redirects}
        files = [_parquet(folder / f"{name}.parquet", rows) for name, rows in tables.items()]
        with Budget(500, 1).connect(folder / "scratch") as db:
            counts = write_database(db, folder / "relations.duckdb", *files, meta or {})
    publishing.publish(workspace, workspace.results / run)
    return workspace.latest(), counts
