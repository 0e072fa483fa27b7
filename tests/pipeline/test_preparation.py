import shutil

import pyarrow.parquet as pq
import pytest
from acquisitions import acquire, few_labels, write_labels

from costar_core.demo.corpus import write_demo_corpus
from costar_core.errors import InputError
from costar_core.pipeline import counting, judging
from costar_core.scoring.scorer import Scorer

EVERYTHING = (
    "SELECT hyponym, hypernym, probability, sources, layout_score, text_score FROM relations ORDER BY ALL"
)


@pytest.fixture
def small(tmp_path):
    """Settings for a quick run on the Japanese demo corpus."""
    dump, text = write_demo_corpus(tmp_path, "ja")
    return {
        "dump": [dump],
        "text": [text],
        "labels": [few_labels(tmp_path)],
        "starter_labels": False,
        "precision": 0.6,
        "max_rounds": 2,
    }


def test_a_run_redoes_only_what_a_change_touches(tmp_path, small):
    first = acquire(tmp_path, **small)
    small["text"][0].touch()
    assert acquire(tmp_path, **small).ran == []

    [statistics] = (tmp_path / "workspace" / "cache").glob("count_terms-*/terms.parquet")
    statistics.unlink()
    again = acquire(tmp_path, **small)
    assert again.ran == ["Count terms (ja)"]
    assert again.rows(EVERYTHING) == first.rows(EVERYTHING) != []

    more = write_labels(tmp_path / "more.tsv", [("琴", "楽器", "yes")])
    ran = acquire(tmp_path, **{**small, "labels": [*small["labels"], more]}).ran
    assert ran[0] == "Gather labels (ja)"

    with small["text"][0].open("a", encoding="utf-8") as text:
        text.write("ドリアンやマンゴスチンなどの果物を売る。\n")
    edited = acquire(tmp_path, **small)
    assert [title for title in edited.ran if title.startswith(("Read", "Match"))] == [
        "Read text from ja-demo-text.txt",
        "Match patterns (ja), part 2",
    ]
    assert ("ドリアン", "果物") in edited.pairs


def test_the_result_is_the_same_however_the_work_is_divided(tmp_path, small, monkeypatch):
    whole = acquire(tmp_path, **small)
    shutil.rmtree(tmp_path / "workspace")
    monkeypatch.setattr(counting, "MENTIONS_IN_A_PARTITION", 400)
    monkeypatch.setattr(judging, "_BATCH", 100)
    monkeypatch.setattr(judging, "_UNDECIDED_IN_A_BATCH", 100)
    divided = acquire(tmp_path, **small, workers=4)
    assert "Count candidates (ja), part 3" in divided.ran
    assert divided.rows(EVERYTHING) == whole.rows(EVERYTHING)
    assert divided.rows("FROM evidence") == whole.rows("FROM evidence")


def test_a_repeated_sentence_counts_once(tmp_path, small):
    once = acquire(tmp_path, **small)
    copy = shutil.copy(small["text"][0], tmp_path / "the-same-again.txt")
    twice = acquire(tmp_path, **{**small, "text": [*small["text"], copy]})
    assert twice.rows(EVERYTHING) == once.rows(EVERYTHING)
    assert twice.rows("FROM evidence") == once.rows("FROM evidence")


def test_the_user_has_the_last_word_and_test_labels_have_none(tmp_path, small):
    (tmp_path / "workspace").mkdir()
    verdicts = [
        ("リンゴ", "果物", "no", "review"),
        ("ポポー", "珍果", "yes", "review"),
        ("柴犬", "犬", "yes", "audit"),
    ]
    write_labels(tmp_path / "workspace" / "labels.tsv", verdicts, "hyponym\thypernym\tlabel\torigin")
    tests = write_labels(tmp_path / "test.tsv", [("ブドウ", "果物", "no"), ("秋田犬", "犬", "no")])
    result = acquire(tmp_path, **small, test_labels=[tests], alpha=0)

    asked = [("リンゴ", "果物"), ("ポポー", "珍果"), ("柴犬", "犬"), ("ブドウ", "果物"), ("秋田犬", "犬")]
    scored = Scorer(result.folder).score([(*pair, "") for pair in asked])
    assert scored["accepted"].tolist()[:4] == [False, True, True, True]
    assert scored["was_trained_on"].tolist() == [True, True, False, False, False]
    assert result.rows("SELECT sources, reviewed FROM relations WHERE hyponym = 'ポポー'") == [
        ("label", True)
    ]


def test_text_alone_works_and_says_that_it_had_no_co_training(tmp_path, small):
    result = acquire(tmp_path, **{**small, "dump": []})
    assert ("ブドウ", "果物") in result.pairs
    assert "without co-training" in result.summary.notes[0]


def test_a_dump_alone_fills_the_text_view_from_its_prose(tmp_path, small):
    counts = acquire(tmp_path, **{**small, "text": []}).summary.counts
    assert counts["Count candidates"]["pattern candidates"] > 0
    assert counts["Find common instances"]["genuine"] > 0


def test_only_the_chosen_sources_give_candidates(tmp_path, small):
    result = acquire(tmp_path, **small, sources=["layout", "pattern"])
    files = (result.folder / "candidates").iterdir()
    assert {source for file in files for source in pq.read_table(file)["source"].to_pylist()} == {
        "layout",
        "pattern",
    }


def test_a_workspace_may_have_any_name_and_lie_among_the_text(tmp_path, small):
    folder = tmp_path / "a=b [1] 'の' *"
    folder.mkdir()
    shutil.copy(small["text"][0], folder)
    settings = {**small, "dump": [], "text": [folder], "workspace": folder / "work"}
    assert acquire(tmp_path, **settings).pairs
    assert acquire(tmp_path, **settings).ran == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dump": [], "text": []}, "nothing to read"),
        ({"labels": []}, "no labels"),
        ({"dictionary": ["missing.tsv"]}, "missing.tsv"),
    ],
)
def test_bad_settings_are_refused_before_any_stage(tmp_path, small, change, message):
    with pytest.raises(InputError, match=message):
        acquire(tmp_path, **{**small, **change})
    assert not list((tmp_path / "workspace").glob("cache/read_*"))


def test_labels_of_one_class_are_refused_by_name(tmp_path, small):
    labels = write_labels(tmp_path / "all-yes.tsv", [("琴", "楽器", "yes")])
    with pytest.raises(InputError, match=r"all-yes\.tsv: every label is yes"):
        acquire(tmp_path, **{**small, "labels": [labels]})


def test_a_corpus_without_candidates_is_refused(tmp_path, small):
    (tmp_path / "plain.txt").write_text("今日は晴れた。\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"plain\.txt: no candidate pairs"):
        acquire(tmp_path, **{**small, "dump": [], "text": [tmp_path / "plain.txt"]})


def test_a_choice_of_sources_that_leaves_no_candidates_is_named(tmp_path, small):
    with pytest.raises(InputError, match="more --sources than table"):
        acquire(tmp_path, **{**small, "dump": []}, sources=["table"])


def test_a_label_in_another_language_counts_only_if_it_is_a_candidate_or_claims_this_one(tmp_path, small):
    (tmp_path / "os.txt").write_text("LinuxなどのOSを会社で使っている。", encoding="utf-8")
    rows = [("poodle", "dog", "yes", ""), ("cat", "animal", "yes", "en"), ("Linux", "OS", "yes", "")]
    rows += [("Plan 9", "OS", "yes", "ja"), ("Zune", "製品", "yes", "")]
    small["labels"].append(write_labels(tmp_path / "en.tsv", rows, "hyponym\thypernym\tlabel\tlanguage"))
    result = acquire(tmp_path, **{**small, "dump": [], "text": [tmp_path / "os.txt"]})
    assert [row[:2] in result.pairs for row in rows] == [False, False, True, True, True]
    assert result.summary.counts["Gather labels"]["skipped: a label in a language that the corpus lacks"] == 2


def test_audit_verdicts_move_the_next_run_s_cut(tmp_path, small):
    before = acquire(tmp_path, **small)
    ranked = before.rows(
        "SELECT hyponym, hypernym FROM relations WHERE NOT (derived OR reviewed) ORDER BY probability, 1, 2"
    )

    def cut_after_audit(wrong):
        rows = [(*pair, "no" if rank < wrong else "yes", "audit", "3") for rank, pair in enumerate(ranked)]
        write_labels(tmp_path / "workspace" / "labels.tsv", rows, "hyponym\thypernym\tlabel\torigin\tweight")
        return acquire(tmp_path, **small).summary.cuts["ja"]

    assert len(ranked) >= 30
    assert cut_after_audit(0) == pytest.approx(before.summary.cuts["ja"], abs=0.02)
    assert cut_after_audit(len(ranked) * 6 // 10) > before.summary.cuts["ja"] + 0.03
