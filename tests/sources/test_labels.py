import csv
import gzip

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from costar_core.errors import InputError
from costar_core.sources.labels import Label, Pair, read_labels, read_pairs

DOGS = [("柴犬", "犬", True), ("Paris, Texas", "犬", False)]


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "labels.txt").write_bytes(text.encode(encoding))
        return tmp_path / "labels.txt"

    return write


def said(path):
    return [label[:3] for label in read_labels(path)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc-jp"])
@pytest.mark.parametrize(
    "text",
    [
        "hyponym\thypernym\tlabel\n柴犬\t犬\tyes\nParis, Texas\t犬\tno",
        'Label,HYPERNYM,Hyponym\r\nTRUE,犬,柴犬\r\nFalse,犬,"Paris, Texas"\r\n',
        "私のラベル\r\r;;\r hyponym ; hypernym ;label;note\r柴犬　; 犬 ;○\r;;\rParis, Texas;犬;×;?\r猫;犬\r",
        'note\thyponym\thypernym\tlabel\n"a\n\nb"\t柴犬\t犬\t１\n\t"Paris, Texas"\t犬\t0\n',
        "hyponym\thypernym\tlabel\n柴犬\t犬\tY\nhyponym\thypernym\tlabel\nParis, Texas\t犬\tN\n",
    ],
)
def test_labels_as_people_save_them(file, text, encoding):
    assert said(file(text, encoding)) == DOGS


def test_a_workbook_and_a_compressed_file(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet()
    for row in [["Labels"], [], [None, "Hyponym", "Hypernym", "Label"], *([None, *dog] for dog in DOGS)]:
        sheet.append(row)
    sheet.append([None, 1984, "novel", 1])
    workbook.save(tmp_path / "a.xlsx")
    assert said(tmp_path / "a.xlsx") == [*DOGS, ("1984", "novel", True)]
    assert read_labels(tmp_path / "a.xlsx")[0].line == 4
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"hyponym,hypernym\noak,tree\n"))
    assert read_pairs(tmp_path / "a.gz") == [Pair("oak", "tree")]


def test_details_in_any_case(file):
    path = file(
        "hyponym;hypernym;label;View;Language;Source;Origin;Weight\nOak;tree;yes;Text;EN-us;Oak;AUDIT;2,5"
    )
    assert read_labels(path) == [Label("Oak", "tree", True, "text", "en", "Oak", "audit", 2.5, 2)]


def test_only_the_apostrophe_before_a_formula_goes(file):
    terms = ["'=1+1", "''-ism", "'Til Tuesday", '"Heroes" (album)', '"Weird Al', '12"']
    path = file("hypernym\thyponym\n" + "".join(f"name\t{term}\n" for term in terms))
    assert [pair.hyponym for pair in read_pairs(path)] == ["=1+1", "'-ism", *terms[2:]]


def test_a_quoted_cell_may_hold_a_tab(file):
    assert read_pairs(file('note\thyponym\thypernym\n"a\tb"\toak\ttree\n')) == [Pair("oak", "tree")]


def test_no_labels_yet(file):
    assert read_labels(file("hyponym\thypernym\tlabel\n")) == []
    assert read_labels(file("hyponym,hypernym,label\noak,tree,\n")) == []


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("oak,tree,maybe", "line 2: the label is 'maybe'"),
        ("oak,,yes", "line 2: the hypernym is empty"),
        ("oak,tree,yes,heavy", "line 2: the weight is 'heavy'"),
        ("oak,tree,yes,-1", "line 2: the weight"),
        ("oak,tree,yes,nan", "line 2: the weight"),
        ('oak,tree,yes,"1,500"', "Write 1500 or 1.500"),
        ("oak,tree,yes,1,fr", "line 2: the language is 'fr'"),
        ('"oak,tree,yes\nash,tree,yes', "line 2: .* quote"),
        ("oak,tree,yes\nash,tree,yes\n\noak,tree,no,,en", r"lines 2 and 5 \(oak ⊂ tree\)"),
    ],
)
def test_mistakes_name_their_lines(file, rows, message):
    with pytest.raises(InputError, match=message):
        read_labels(file(f"hyponym,hypernym,label,weight,language\n{rows}\n"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "It is empty"),
        ("hyponym,parent,label\n", "has: hyponym, parent, label. Add or rename a column: hypernym"),
        ("hyponym,hypernym,label,Label\n", "two columns are named label"),
        ("PK\x03\x04 and no more", "not an .xlsx workbook"),
    ],
)
def test_files_that_are_no_label_files(file, text, message):
    with pytest.raises(InputError, match=message):
        read_labels(file(text))


TERMS = st.text('ab犬 ,;|"\n', min_size=1, max_size=6).map(str.strip).filter(bool)


@given(pairs=st.lists(st.tuples(TERMS, TERMS), max_size=5), delimiter=st.sampled_from("\t,;"))
def test_what_a_spreadsheet_writes_comes_back(tmp_path_factory, pairs, delimiter):
    path = tmp_path_factory.getbasetemp() / "pairs.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("hyponym", "hypernym"), *pairs])
    assert [pair[:2] for pair in read_pairs(path)] == pairs


def test_cells_padded_with_nul_lose_the_padding(file):
    rows = [["Oak", "tree", "yes", "en"], *([f"pine number {n}", "conifer", "no", "en"] for n in range(30))]
    rows[0] = [cell.ljust(5, "\0") for cell in rows[0]]
    path = file("hyponym\thypernym\tlabel\tlanguage\n" + "".join("\t".join(row) + "\n" for row in rows))
    assert read_labels(path)[0] == Label("Oak", "tree", True, language="en", line=2)


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc-jp"])
def test_japanese_after_a_megabyte_of_english_keeps_its_letters(file, encoding):
    english = f"{'poodle' * 20}\tdog\tyes\n" * 9000
    japanese = "柴犬\t犬\tyes\nリンゴ\t果物\tyes\n東京都の区\t地域\tno\n"
    assert said(file(f"hyponym\thypernym\tlabel\n{english}{japanese}", encoding))[-3] == DOGS[0]
