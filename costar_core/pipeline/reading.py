"""The stages that read one shard: of a dump, of text, or of either's sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from costar_core.candidates.articles import Articles, extract_articles
from costar_core.candidates.coded import coded, for_rows, whole
from costar_core.candidates.document_languages import by_language
from costar_core.candidates.garbage import no_cycle_collection
from costar_core.candidates.layout import outline_mentions
from costar_core.candidates.mentions import CODED_MENTIONS
from costar_core.candidates.patterns import definition_mentions, pattern_mentions
from costar_core.candidates.sentences import sentence_table
from costar_core.database import save_query
from costar_core.features.hashing import hash_strings
from costar_core.features.identities import (
    term_ids,
    title_ids,
    title_terms,
    with_hyponym_keys,
    with_identities,
)
from costar_core.features.surroundings import with_surroundings
from costar_core.languages import get_language
from costar_core.languages.language import Language
from costar_core.pipeline.budget import Budget
from costar_core.pipeline.shard_tables import table_file, view_tables, write_table
from costar_core.pipeline.tagging import argument_table
from costar_core.sources.documents import Document, TextShard, read_documents
from costar_core.sources.dumps import DumpShard, Site, read_pages
from costar_core.workspace.cache import Counts

_MOST_KNOWN_TERMS = 500_000
_MOST_USED_NAMES = f"""
    SELECT term FROM breakable_names GROUP BY term ORDER BY count(*) DESC, term LIMIT {_MOST_KNOWN_TERMS}
"""


def _write_mentions(
    folder: Path, language: Language, mentions: pa.Table, urls: pa.Table, counts: Counter[str]
) -> None:
    if not len(mentions):
        return
    mentions = with_surroundings(with_identities(language, mentions.combine_chunks()))
    documents = coded(mentions["document"])
    addresses = whole(urls["url"]).take(pc.index_in(documents.dictionary, urls["document"]))
    mentions = mentions.append_column("url", for_rows(addresses, documents))
    write_table(folder, language.code, "mentions", mentions)
    for source in mentions["source"].value_counts().to_pylist():
        counts[f"{source['values']} mentions"] += source["counts"]


def _write_sentences(folder: Path, code: str, sentences: pa.Table, urls: pa.Table) -> None:
    place_ids = pa.array(hash_strings(sentences["sentence"]))
    write_table(
        folder, code, "sentences", sentences.drop_columns("language").append_column("place_id", place_ids)
    )
    write_table(folder, code, "urls", urls)


def _url_table(documents: Iterable[str], urls: Iterable[str | None]) -> pa.Table:
    return pa.table({"document": pa.array(documents, pa.string()), "url": pa.array(urls, pa.string())})


def _knowledge_tables(language: Language, articles: Articles) -> dict[str, dict[str, pa.Array]]:
    """What a dump says of its terms, besides candidates."""
    titles, redirects, boxes = articles.titles, articles.redirects, articles.infoboxes
    aliases, targets = title_terms(language, redirects["title"]), title_terms(language, redirects["target"])
    ids = term_ids(language, titles["term"])
    names = pa.chunked_array([*titles["term"].chunks, aliases, *articles.links["term"].chunks], pa.string())
    alias_ids = term_ids(language, aliases)
    article_ids = [pa.array(hash_strings(titles["title"])), pa.array(hash_strings(redirects["target"]))]
    hidden = articles.hidden_categories["category"]
    return {
        "titles": {"page_id": titles["page_id"], "title": titles["title"], "term": titles["term"], "id": ids},
        "names": {"id": pa.chunked_array([ids, alias_ids]), "article_id": pa.chunked_array(article_ids)},
        "breakable_names": {"term": names.filter(pc.match_substring_regex(names, language.breakable))},
        "redirects": {
            "title": redirects["title"],
            "target": redirects["target"],
            "alias_key": language.keys(aliases),
            "key": language.keys(targets),
            "id": alias_ids,
            "target_id": term_ids(language, targets),
        },
        "categories": {
            "page_id": title_ids(language, articles.categories["page"]),
            "category_id": title_ids(language, articles.categories["category"]),
        },
        "hidden_categories": {"category_id": title_ids(language, hidden), "name_id": hash_strings(hidden)},
        "infoboxes": {
            "id": term_ids(language, boxes["value"]),
            "infobox": pc.binary_join_element_wise(boxes["name"], boxes["attribute"], " / "),
        },
        "langlinks": {name: articles.langlinks[name] for name in articles.langlinks.column_names},
    }


@no_cycle_collection()
def read_dump_shard(
    folder: Path, shard: DumpShard, site: Site, accept_truncated: bool, dictionary: Path | None
) -> Counts:
    """Layout, table, category and definition mentions, the prose's sentences, and what else the pages say."""
    counts: Counter[str] = Counter()
    language = get_language(site.language).with_dictionary(dictionary)
    articles = extract_articles(read_pages(shard, counts, accept_truncated), site, language, counts)
    titles = articles.titles["title"].to_pylist()
    urls = _url_table(
        titles,
        (site.article_url + quote(title.replace(" ", "_")) if site.article_url else None for title in titles),
    )
    definitions = with_hyponym_keys(language, definition_mentions(articles.first_sentences, language))
    mentions = pa.concat_tables([articles.mentions, definitions.cast(CODED_MENTIONS)])
    _write_mentions(folder, language, mentions, urls, counts)
    _write_sentences(folder, language.code, sentence_table(articles.prose, language, counts), urls)
    for name, columns in _knowledge_tables(language, articles).items():
        write_table(folder, language.code, name, pa.table(columns))
    return dict(counts)


def _read_in_language(
    folder: Path, language: Language, documents: Sequence[Document], counts: Counter[str]
) -> None:
    urls = _url_table((d.id for d in documents), (d.url or None for d in documents))
    outlines = ((d.id, d.title, d.outline) for d in documents if d.outline)
    _write_mentions(folder, language, outline_mentions(outlines, language, counts), urls, counts)
    sentences = sentence_table(((d.id, d.text) for d in documents), language, counts)
    _write_sentences(folder, language.code, sentences, urls)
    parsed = [sentence for d in documents for sentence in d.arguments]
    terms = [[(language.term(noun), verb, role) for noun, verb, role in sentence] for sentence in parsed]
    write_table(folder, language.code, "arguments", argument_table(language, list(map(repr, parsed)), terms))


def read_text_shard(folder: Path, shard: TextShard, dictionary: Path | None) -> Counts:
    """Documents' sentences, the mentions of their headings and lists, and a parsed corpus's arguments."""
    counts: Counter[str] = Counter()
    for code, documents in by_language(read_documents(shard, counts), counts).items():
        _read_in_language(folder, get_language(code).with_dictionary(dictionary), documents, counts)
    return dict(counts)


def collect_known_terms(folder: Path, code: str, shards: Sequence[Path], budget: Budget) -> Counts:
    """The titles and link texts that a tagger would cut, the most used first."""
    with budget.connect(folder) as db:
        view_tables(db, shards, code, "breakable_names")
        return {"known terms": save_query(db, _MOST_USED_NAMES, folder / "known.parquet")}


@lru_cache(maxsize=1)
def _known_terms(folder: Path) -> frozenset[str]:
    """A worker reads them once for all its shards: a stage's folder is named by its content."""
    return frozenset(pq.ParquetFile(folder / "known.parquet").read()["term"].to_pylist())


def match_patterns(
    folder: Path, code: str, shard: Path, known_terms: Path, dictionary: Path | None, sources: Sequence[str]
) -> Counts:
    """The mentions that patterns find in a shard's sentences."""
    counts: Counter[str] = Counter()
    language = get_language(code).with_dictionary(dictionary)
    known = _known_terms(known_terms)
    sentences = pq.ParquetFile(table_file(shard, code, "sentences")).read(["document", "sentence"])
    sentences = sentences.append_column("language", pa.repeat(code, len(sentences)))
    urls = pq.ParquetFile(table_file(shard, code, "urls")).read()
    mentions = pattern_mentions(sentences, language, known, counts, sources=sources)
    _write_mentions(folder, language, mentions, urls, counts)
    return dict(counts)
