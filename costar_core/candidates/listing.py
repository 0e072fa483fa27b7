"""The unscored candidates of some files, shard by shard, without a workspace."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.articles import extract_articles
from costar_core.candidates.document_languages import by_language, supported_site
from costar_core.candidates.garbage import no_cycle_collection
from costar_core.candidates.layout import outline_mentions
from costar_core.candidates.mentions import MENTIONS, TEXT_SOURCES, VIEW_OF_SOURCE
from costar_core.candidates.patterns import definition_mentions, pattern_mentions
from costar_core.candidates.sentences import sentence_table
from costar_core.errors import CostarError
from costar_core.languages import get_language
from costar_core.sources.documents import TextShard, find_text_files, read_documents, split_text
from costar_core.sources.dumps import DumpShard, Site, is_dump, read_pages, split_dump

COLUMNS = ["hyponym", "hypernym", "view", "source", "language", "document", "context"]
_LAYOUT_SOURCES = [source for source, view in VIEW_OF_SOURCE.items() if view == "layout"]

Job = Callable[[], tuple[pa.Table, Counter[str]]]


def _where(table: pa.Table, kept: np.ndarray) -> pa.Table:
    """Arrow's filter copies a table even when it keeps every row."""
    return table if kept.all() else table.filter(kept)


def _listed(mentions: list[pa.Table], sources: Collection[str]) -> pa.Table:
    kept = [name for name in COLUMNS if name != "view"]
    empty = MENTIONS.empty_table().select(kept)
    table = pa.concat_tables([empty, *(table.select(kept).cast(empty.schema) for table in mentions)])
    table = _where(table, np.asarray(pc.is_in(table["source"], pa.array(sources, pa.string()))))
    views = pa.array(VIEW_OF_SOURCE.values()).take(
        pc.index_in(table["source"], pa.array(list(VIEW_OF_SOURCE)))
    )
    return table.add_column(COLUMNS.index("view"), "view", views)


def _dump_candidates(
    shard: DumpShard, site: Site, sources: Collection[str], accept_truncated: bool
) -> tuple[pa.Table, Counter[str]]:
    counts: Counter[str] = Counter()
    language = get_language(site.language)
    needs_prose = any(source in TEXT_SOURCES for source in sources)
    pages = read_pages(shard, counts, accept_truncated)
    articles = extract_articles(pages, site, language, counts, sources, layout_only=not needs_prose)
    mentions = [articles.mentions]
    if "definition" in sources:
        mentions.append(definition_mentions(articles.first_sentences, language))
    if needs_prose:
        terms = pa.chunked_array(articles.titles["term"].chunks + articles.links["term"].chunks, pa.string())
        known = frozenset(terms.filter(pc.match_substring_regex(terms, language.breakable)).to_pylist())
        sentences = sentence_table(articles.prose, language, counts)
        mentions.append(pattern_mentions(sentences, language, known, counts, facts=False, sources=sources))
    return _listed(mentions, sources), counts


@no_cycle_collection()
def _text_candidates(shard: TextShard, sources: Collection[str]) -> tuple[pa.Table, Counter[str]]:
    counts: Counter[str] = Counter()
    mentions = []
    for code, documents in by_language(read_documents(shard, counts), counts).items():
        language = get_language(code)
        outlines = [(each.id, each.title, each.outline) for each in documents if each.outline]
        if outlines and "layout" in sources:
            mentions.append(outline_mentions(outlines, language, counts))
        if any(source in TEXT_SOURCES for source in sources):
            sentences = sentence_table(((each.id, each.text) for each in documents), language, counts)
            mentions.append(
                pattern_mentions(sentences, language, frozenset(), counts, facts=False, sources=sources)
            )
    return _listed(mentions, sources), counts


def plan_listing(
    paths: list[Path],
    sources: Collection[str],
    counts: Counter[str],
    scratch: Path,
    text_field: str = "text",
    encoding: str | None = None,
    accept_truncated: bool = False,
    workspace: Path | None = None,
) -> list[Job]:
    """One job a shard. Without `sources`, a dump gives its layout view and text gives both views."""
    dumps = [path for path in dict.fromkeys(paths) if path.is_file() and is_dump(path)]
    jobs: list[Job] = []
    for dump in dumps:
        site = supported_site(dump)
        jobs += [
            partial(_dump_candidates, shard, site, sources or _LAYOUT_SOURCES, accept_truncated)
            for shard in split_dump(dump, scratch=scratch)
        ]
    if texts := [path for path in paths if path not in dumps]:
        files = find_text_files(texts, counts, text_field, encoding, workspace)
        jobs += [
            partial(_text_candidates, shard, sources or list(VIEW_OF_SOURCE))
            for shard in split_text(files, scratch=scratch, encoding=encoding, text_field=text_field)
        ]
    return jobs


def _results(jobs: list[Job], workers: int) -> Iterator[tuple[pa.Table, Counter[str]]]:
    """The jobs' results in order. Few wait at a time, however slowly they are taken."""
    if min(workers, len(jobs)) <= 1:
        yield from (job() for job in jobs)
        return

    from concurrent.futures import Future, ProcessPoolExecutor
    from concurrent.futures.process import BrokenProcessPool
    from multiprocessing import get_context

    # Arrow's threads don't survive a fork.
    pool = ProcessPoolExecutor(min(workers, len(jobs)), get_context("spawn"))
    try:
        waiting: deque[Future] = deque()
        for job in jobs:
            waiting.append(pool.submit(job))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool as error:
        raise CostarError("A worker was killed, perhaps for lack of memory. Try fewer --workers.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _without_repeats(tables: Iterable[pa.Table], counts: Counter[str]) -> Iterator[pa.Table]:
    """Drops the pairs of sentences that an earlier shard had. It remembers 8 bytes for each sentence."""
    seen = np.empty(0, np.int64)
    for table in tables:
        is_text = np.asarray(pc.equal(table["view"], "text"))
        if is_text.any():
            sentences = _where(table, is_text)["context"].combine_chunks().dictionary_encode()
            encoded = sentences.dictionary.cast(pa.binary()).to_pylist()
            hashes = np.fromiter(map(hash, encoded), np.int64, len(encoded))[np.asarray(sentences.indices)]
            is_repeat = is_text.copy()
            is_repeat[is_text] = np.searchsorted(seen, hashes) < np.searchsorted(seen, hashes, "right")
            counts["skipped: pair of a repeated sentence"] += int(is_repeat.sum())
            new = np.unique(hashes[~is_repeat[is_text]])
            seen = np.insert(seen, np.searchsorted(seen, new), new)
            table = _where(table, ~is_repeat)
        yield table


def list_candidates(jobs: list[Job], workers: int, counts: Counter[str]) -> Iterator[pa.Table]:
    """Tables with `COLUMNS`, in the order of the input whatever the number of workers."""

    def tables() -> Iterator[pa.Table]:
        for table, shard_counts in _results(jobs, workers):
            counts.update(shard_counts)
            yield table

    return _without_repeats(tables(), counts)
