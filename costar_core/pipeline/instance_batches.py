"""Reads described instances with their mentions' strings, in batches that are cheap to score and to write.

Terms, facts and evidence repeat from row to row. Parquet keeps each once, in a dictionary, and so do these
batches: a query would copy every string for every row.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from costar_core.candidates.coded import coded
from costar_core.pipeline.counting import Corpus, instance_file

_ONLY_FOR_COUNTING = ("hypernym_kind", "category_id")


def has_several_sources(instances: pa.Table) -> np.ndarray:
    """Which instances are of a pair that another source holds too."""
    return pc.not_equal(instances["sources"], instances["source"]).to_numpy()


def compacted(table: pa.Table) -> pa.Table:
    """Without the strings that no row has any more, which Parquet would write all the same."""
    columns = [coded(column) if pa.types.is_dictionary(column.type) else column for column in table.columns]
    return pa.table(columns, table.column_names)


def _instances_within(file: Path, addresses: range) -> Iterator[pa.Table]:
    """A partition is nearly in the order of its addresses, so only a few of its row groups are read."""
    with pq.ParquetFile(file) as partition:
        column = partition.schema_arrow.get_field_index("address")
        for number in range(partition.num_row_groups):
            known = partition.metadata.row_group(number).column(column).statistics
            if known.min < addresses.stop and known.max >= addresses.start:
                group = partition.read_row_group(number, use_threads=False)
                address = group["address"].to_numpy()
                wanted = (address >= addresses.start) & (address < addresses.stop)
                # Without its schema, which says of each file's columns whether they happen to have a null.
                yield pa.table(group.columns, group.column_names).filter(wanted)


def _mentions(file: Path, besides: Sequence[str]) -> pa.Table:
    names = [name for name in pq.read_schema(file).names if name not in besides]
    with pq.ParquetFile(file, read_dictionary=names) as mentions:
        return mentions.read(names, use_threads=False)


def instance_batches(
    corpus: Corpus, partitions: Sequence[Path], files: range, size: int
) -> Iterator[pa.Table]:
    """The instances of some mention files, at most `size` at a time.

    Neighbours on a page share a batch. In it, the instances of pairs with several sources come last.
    """
    addresses = range(files.start << 32, files.stop << 32)
    parts = [part for folder in partitions for part in _instances_within(instance_file(folder), addresses)]
    if not any(parts):
        return
    instances = pa.concat_tables(parts).combine_chunks()
    del parts
    tables = [
        _mentions(corpus.mention_files[n], [*instances.column_names, *_ONLY_FOR_COUNTING]) for n in files
    ]
    firsts = np.cumsum([0, *map(len, tables)])
    mentions = pa.concat_tables(tables, promote_options="default").combine_chunks()
    del tables

    address = instances["address"].to_numpy()
    places = firsts[(address >> 32) - files.start] + (address & 0xFFFFFFFF)
    is_last = has_several_sources(instances)
    for near in np.array_split(np.argsort(places, kind="stable"), -(-len(places) // size)):
        rows = near[np.argsort(is_last[near], kind="stable")]
        strings = compacted(mentions.take(places[rows]))
        columns = [*instances.take(rows).columns, *strings.columns]
        yield pa.table(columns, [*instances.column_names, *strings.column_names])
