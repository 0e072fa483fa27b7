"""Uninterrupted runs to compare with, made once for all test modules: `from finished_runs import ...`."""

import atexit
import shutil
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from processes import costar, relations

from costar_core.database import connect, view_files


@dataclass(frozen=True)
class Finished:
    workspace: Path
    output: str

    @property
    def relations(self):
        return relations(self.workspace)

    def labels(self):
        """A file of a third of this run's verdicts, which teach as the starter labels do, but faster."""
        file = self.workspace.with_name("verdicts.tsv")
        with connect() as db:
            view_files(db, "judged", sorted(self.workspace.glob("results/*/candidates/*.parquet")))
            db.sql("""
                SELECT hyponym, hypernym, if(bool_or(accepted), 'yes', 'no') AS label, min(document) AS source
                FROM judged WHERE hash(hyponym, hypernym) % 3 = 0 GROUP BY ALL ORDER BY ALL
            """).write_csv(str(file), sep="\t")
        return file

    def copy(self, workspace, *folders):
        """A new workspace with some of this one's folders, which saves a test the time to make them."""
        for folder in ("prefect", *folders):
            shutil.copytree(self.workspace / folder, workspace / folder)
        (workspace / "prefect/login").unlink()
        return workspace


@cache
def demo(*languages):
    folder = Path(tempfile.mkdtemp(prefix="costar-demo-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    workspace = folder / "作業 folder"
    options = [word for language in languages for word in ("--language", language)]
    return Finished(workspace, costar("demo", "--workspace", workspace, *options))


def corpus(finished, language="ja"):
    """The dump and the text file that a demo read."""
    folder = finished.workspace / "demo-corpus"
    return folder / f"{language}-demo-dump.xml", folder / f"{language}-demo-text.txt"


def first_pages(dump, count):
    """A whole dump of the first pages of another, as bytes."""
    pages = dump.read_bytes().split(b"</page>")[:-1]
    return b"</page>".join([*pages[:count], b"\n</mediawiki>\n"])
