"""The stages that give every candidate its verdict."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from costar_core.database import view_files
from costar_core.features.statistics import open_statistics
from costar_core.languages import get_language
from costar_core.pipeline.budget import Budget
from costar_core.pipeline.common_instances import view_candidates
from costar_core.pipeline.counting import MENTIONS_IN_A_PARTITION, Corpus
from costar_core.pipeline.instance_batches import compacted, has_several_sources, instance_batches
from costar_core.pipeline.labelling import Counted
from costar_core.scoring.model import Model
from costar_core.scoring.pairs import PAIR, describe_outsiders
from costar_core.workspace.cache import Counts

JUDGED = "judged.parquet"
#: The user's true pairs that are no candidates.
ADDED = "added.parquet"
_UNDECIDED = "undecided.parquet"
_BATCH = 100_000
_UNDECIDED_IN_A_BATCH = 500_000


def _write_batches(folder: Path, batches: Iterable[tuple[str, pa.Table]]) -> None:
    """Appends each table to the file of its name."""
    with ExitStack() as files:
        writers: dict[str, pq.ParquetWriter] = {}
        for name, table in batches:
            if not len(table):
                continue
            if name not in writers:
                writer = pq.ParquetWriter(
                    folder / name,
                    table.schema,
                    compression="lz4",
                    # Numbers take longer to look up than to compress.
                    use_dictionary=[
                        field.name for field in table.schema if not pa.types.is_primitive(field.type)
                    ],
                    write_statistics=False,
                    store_schema=False,
                )
                writers[name] = files.enter_context(writer)
            writers[name].write_table(table)


def file_groups(corpus: Corpus) -> list[range]:
    """The mention files of each job. Every job opens every partition, so a large corpus gets larger jobs."""
    starts = np.cumsum([0, *corpus.sizes])
    job_size = np.clip(starts[-1] // 16, _BATCH, MENTIONS_IN_A_PARTITION // 2)
    firsts = np.unique(starts[:-1] // job_size, return_index=True)[1].tolist()
    return [range(*ends) for ends in pairwise([*firsts, len(corpus.mention_files)])]


@lru_cache(maxsize=1)
def _model(folder: Path, code: str) -> Model:
    """A worker loads it once for all its jobs: a stage's folder is named by its content."""
    return Model(folder, get_language(code))


def judge_mentions(folder: Path, counted: Counted, files: range, model_folder: Path) -> Counts:
    """Scores the instances of some mention files. A pair with several sources waits for `merge_sources`."""
    model = _model(model_folder, counted.corpus.code)

    def batches() -> Iterable[tuple[str, pa.Table]]:
        for batch in instance_batches(counted.corpus, counted.partitions, files, _BATCH):
            scored = model.score(batch)
            alone = np.count_nonzero(~has_several_sources(scored))
            yield _UNDECIDED, compacted(scored[alone:])
            yield JUDGED, model.judge(scored[:alone])

    _write_batches(folder, batches())
    return {}


def merge_sources(
    folder: Path, counted: Counted, judged: Sequence[Path], model_folder: Path, budget: Budget
) -> Counts:
    """One verdict for each pair that several sources hold, and for the user's true pairs that none does."""
    model = _model(model_folder, counted.corpus.code)
    files = [file for output in judged if (file := output / _UNDECIDED).exists()]
    with budget.connect(folder) as db:
        if files:
            view_files(db, "undecided", files)
            parts = 1 + db.execute("SELECT count(*) FROM undecided").fetchall()[0][0] // _UNDECIDED_IN_A_BATCH
            one_part = "FROM undecided WHERE hyponym_id % ? = ? ORDER BY address"
            tables = (db.sql(one_part, params=[parts, part]).to_arrow_table() for part in range(parts))
            _write_batches(folder, ((JUDGED, model.judge(table)) for table in tables))

        view_candidates(db, counted.partitions)
        open_statistics(db, model_folder)
        db.register("wanted", pa.Table.from_pandas(model.verdicts[model.verdicts["truth"] > 0]))
        missing = db.sql(f"""
            SELECT hyponym, hypernym FROM wanted
            ANTI JOIN (FROM candidates SEMI JOIN wanted USING ({", ".join(PAIR)})) USING ({", ".join(PAIR)})
        """).to_arrow_table()
        if len(missing):
            added = model.judge(model.score(describe_outsiders(db, model.language, missing)))
            _write_batches(folder, [(ADDED, added)])
    return {"true pairs of your own that are no candidates": len(missing)} if len(missing) else {}
