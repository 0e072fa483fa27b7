"""Category candidates: an article under each of its categories, and a category under each of its own."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.candidates.coded import choice, coded, repeated
from costar_core.candidates.facts import endings, join_facts, unless
from costar_core.candidates.headings import split_title
from costar_core.candidates.layout import mention_table
from costar_core.candidates.mentions import CODED_MENTIONS
from costar_core.languages.language import Language
from costar_core.languages.markup import markup_of


class Membership(NamedTuple):
    """A page in a category."""

    page: str
    is_category: bool
    category: str
    sort_key: str  # with its bar, or empty


@lru_cache(maxsize=50_000)  # the larger categories are in every shard
def _read_category(name: str, language: Language) -> tuple[str, str, str]:
    """A category's term, its wrapper, and what its name shows. The term is empty when it is no class."""
    if re.search(markup_of(language).maintenance, name):
        return "", "", ""
    bare, wrapper = language.unwrap(split_title(name)[0])
    term = language.term(bare, "class")
    if not term or language.is_empty_hypernym(term):
        return "", "", ""
    if language.joined_classes(bare):
        return term, wrapper, "joined"
    # A category of instances is named in the plural, and one about a topic is not.
    return term, wrapper, "plain" if term.lower() == bare.lower() else "inflected"


def _read_page(title: str, is_category: bool, language: Language) -> tuple[str, str]:
    """A page's term and disambiguator. A list is no instance of its categories, and has no term."""
    name, qualifier = split_title(title)
    is_list = language.unwrap(name)[1]
    return "" if is_list else language.term(name, "class" if is_category else "name"), qualifier


def category_mentions(
    memberships: list[Membership], language: Language, counts: Counter[str], facts: bool = True
) -> pa.Table:
    """One mention for each membership whose category can be a class."""
    categories = {name: _read_category(name, language) for name in {row.category for row in memberships}}
    pages = {page: _read_page(*page, language) for page in {row[:2] for row in memberships}}
    rows = [(*row, *pages[row[:2]], *categories[row.category]) for row in memberships]
    names = (*Membership._fields, "hyponym", "qualifier", "hypernym", "wrapper", "form")
    if not rows:
        return CODED_MENTIONS.empty_table()
    table = pa.record_batch(list(map(pa.array, zip(*rows, strict=True))), names=names)
    table = table.filter(pc.and_(pc.not_equal(table["hyponym"], ""), pc.not_equal(table["hypernym"], "")))
    table = table.append_column("hyponym_key", language.keys(table["hyponym"]))
    table = table.filter(pc.not_equal(table["hyponym_key"], language.keys(table["hypernym"])))
    counts["skipped: category of upkeep, of a list, or of the page's own name"] += len(rows) - len(table)
    return mention_table(
        language,
        source=repeated("category", len(table)),
        hyponym=table["hyponym"],
        hyponym_key=table["hyponym_key"],
        hypernym=coded(table["hypernym"]),
        hyponym_sense=pc.if_else(table["is_category"], None, table["page"]),
        document=coded(table["page"]),
        context=coded(table["category"]),
        **(_facts(table, language) if facts and len(table) else {}),
    )


def _facts(table: pa.RecordBatch, language: Language) -> dict[str, pa.Array]:
    terms = pa.concat_arrays([table["hyponym"], table["qualifier"], table["hypernym"]])
    heads = endings(coded(terms), language).dictionary_decode()
    own_head, qualifier, head = (heads.slice(part * len(table), len(table)) for part in range(3))
    page_and_head = pc.binary_join_element_wise(
        table["page"], head, pc.cast(table["is_category"], "string"), "|"
    )
    group = np.asarray(page_and_head.dictionary_encode().indices)
    has_head = pc.or_(pc.equal(own_head, head), pc.equal(qualifier, head))
    # A blank or starred sort key marks the article that the category is about.
    is_first = pc.match_substring_regex(table["sort_key"], r"^\|([ *]|$)")
    return {
        "hyponym_facts": join_facts(
            kind=choice(np.asarray(table["is_category"]), "article", "subcategory"),
            sorted=choice(np.asarray(is_first), None, "first"),
        ),
        "hypernym_facts": join_facts(
            kind=repeated("category", len(table)),
            wrapper=unless(coded(table["wrapper"]), ""),
            name=coded(table["form"]),
        ),
        "pair_facts": join_facts(
            distance=repeated("1", len(table)),
            heads=choice(np.asarray(has_head), None, "most"),
            repeated=choice(np.bincount(group)[group] > 1, None, "yes"),
        ),
    }
