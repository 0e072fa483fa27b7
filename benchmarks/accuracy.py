"""Accuracy on the shared corpus, with default settings.

    python -m benchmarks.accuracy ja en --folder DIR [--leave-out] [--papers]

It prints the figures on the -dev files, whose pairs it keeps out of training. It also draws the samples for
an audit of the output into DIR, and reports the audits that labels/audit/ holds.
"""

import argparse
import bz2
import gzip
import html
import json
import os
import re
import shutil
from pathlib import Path

import pandas as pd

from costar.cli.output import print_rows
from costar_core.candidates.mentions import VIEWS
from costar_core.database import connect
from costar_core.experiments.papers_result import build_papers_result
from costar_core.pipeline.local import acquire_here
from costar_core.scoring.evaluation import evaluate
from costar_core.scoring.scorer import Scorer
from costar_core.scoring.starter_labels import starter_file
from costar_core.settings import Settings
from costar_core.sources.labels import read_labels

SHARED = Path(os.environ.get("COSTAR_SHARED", "../shared")).resolve()
AUDITS = Path(__file__).parents[1] / "labels" / "audit"
_PAGE = re.compile(r"<page>\s*<title>(.*?)</title>.*?</page>", re.DOTALL)
_AT_RANDOM, _OF_A_SOURCE = 500, 100
# With the margin that the product keeps, this asks for a plain 90% on held-out labels.
_PLAIN_NINETY = 0.8

# Relations with no evidence on a page that a training label comes from, each with one piece of evidence.
_UNSEEN_RELATIONS = """
    SELECT hyponym, hypernym, if(derived, 'derived', sources) AS sources,
        arg_min(document, (source, document, context)) AS source,
        arg_min(context, (source, document, context)) AS context
    FROM relations JOIN evidence USING (language, hyponym, hypernym)
    GROUP BY hyponym, hypernym, derived, relations.sources
    HAVING NOT bool_or(document IN (SELECT page FROM pages))
    ORDER BY md5(hyponym || hypernym || $seed)
"""


def starter_pages(code: str) -> set[str]:
    return set(pd.read_parquet(starter_file(code), columns=["page"])["page"])


def corpus_without_starter_pages(code: str, folder: Path) -> Path:
    """A copy of a language's corpus, laid out like the shared one."""
    corpus, pages = SHARED / "corpus" / code, starter_pages(code)
    (folder / "text").mkdir(parents=True, exist_ok=True)
    [dump] = corpus.glob("*.xml.bz2")
    xml = bz2.decompress(dump.read_bytes()).decode()
    (folder / "dump.xml").write_text(
        _PAGE.sub(lambda page: "" if html.unescape(page[1]) in pages else page[0], xml), encoding="utf-8"
    )
    for file in (corpus / "text").iterdir():
        name = file.name.partition(".")[0]
        with gzip.open(file) as lines:
            kept = [line for line in lines if f"{name}:{json.loads(line)['id']}" not in pages]
        if kept:
            (folder / "text" / file.stem).write_bytes(b"".join(kept))
    return folder


def draw_audit(code: str, result: Path, file: Path, seed: str) -> None:
    """Random relations, then more of each source that has too few among them. Their scores are left out."""
    with connect(result / "relations.duckdb", read_only=True) as db:
        db.register("pages", pd.DataFrame({"page": sorted(starter_pages(code))}))
        relations = db.sql(_UNSEEN_RELATIONS, params={"seed": seed}).df()
    by_source = relations["sources"].str.get_dummies(",")
    is_wanted = (by_source * by_source.cumsum()).isin(range(1, _OF_A_SOURCE + 1)).any(axis=1)
    relations["drawn"] = ["at random" if row < _AT_RANDOM else "for its source" for row in relations.index]
    relations[is_wanted | (relations.index < _AT_RANDOM)].to_csv(file, sep="\t", index=False)


def count_by_head(result: Path) -> int:
    """Accepted pairs, with Keats ⊂ poet and Keats ⊂ English poet counted as one."""
    query = "SELECT count(DISTINCT (hyponym_id, head_id)) FROM read_parquet(?) WHERE accepted"
    with connect() as db:
        return db.execute(query, [str(result / "candidates" / "*.parquet")]).fetchall()[0][0]


def audit_rows(name: str) -> list[tuple]:
    """An audit's precision, over all and by source. Unsure counts as false."""
    if not (AUDITS / f"{name}.tsv").exists():
        return []
    audit = pd.read_csv(AUDITS / f"{name}.tsv", sep="\t", keep_default_na=False)
    groups = {
        "at random": audit["drawn"] == "at random",
        **audit["sources"].str.get_dummies(",").astype(bool),
    }
    return [
        (
            name,
            f"audit, {group} ({chosen.sum()})",
            float((audit["label"][chosen] == "yes").mean()),
            None,
            None,
        )
        for group, chosen in groups.items()
    ]


def measure(code: str, folder: Path, leave_out: bool, papers: bool, seed: str) -> list[tuple]:
    name = code + "-left-out" * leave_out + "-papers" * papers
    corpus = (
        corpus_without_starter_pages(code, folder / f"{code}-corpus")
        if leave_out
        else SHARED / "corpus" / code
    )
    tests = {view: SHARED / "labels" / f"{code}-{view}-dev.tsv" for view in VIEWS}
    settings = Settings(
        dump=[*corpus.glob("*.xml.bz2"), *corpus.glob("*.xml")],
        text=[corpus / "text"],
        test_labels=list(tests.values()),
        workspace=folder / "workspace",
    )
    result = folder / name
    shutil.rmtree(result, ignore_errors=True)
    if papers:
        summary = build_papers_result(
            settings.model_copy(update={"precision": _PLAIN_NINETY, "max_rounds": 20}), result
        )
    else:
        summary = acquire_here(settings, result)
    draw_audit(code, result, folder / f"{name}-to-audit.tsv", seed)

    derived = summary.counts["Collect relations"].get("derived", 0)
    rows: list[tuple] = [(name, "relations, but for derived ones", summary.relations - derived, None, None)]
    rows.append((name, "relations, once for each hyponym and head", count_by_head(result), None, None))
    rows.append((name, "cut", summary.cuts[code], None, None))
    scorer = Scorer(result)
    for view, file in tests.items():
        labels = read_labels(file)
        estimates = evaluate(
            labels, scorer.score([(label.hyponym, label.hypernym, code) for label in labels])
        )
        rows += [(name, f"{view}: {measure}", *estimate) for measure, estimate in estimates.items()]
    return rows + audit_rows(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("languages", nargs="+")
    parser.add_argument("--folder", type=Path, required=True, help="for results, the cache and audit samples")
    parser.add_argument(
        "--leave-out", action="store_true", help="remove the starter labels' pages from the corpus"
    )
    parser.add_argument("--papers", action="store_true", help="measure the papers' Co-STAR* instead")
    parser.add_argument("--seed", default="0", help="of the audit's sample")
    given = parser.parse_args()
    rows = (
        row
        for code in given.languages
        for row in measure(code, given.folder.resolve(), given.leave_out, given.papers, given.seed)
    )
    print_rows(("run", "measure", "value", "low", "high"), rows)


if __name__ == "__main__":
    main()
