import pyarrow as pa
import pytest

from costar_core.features.shapes import shapes_of
from costar_core.features.terms import Terms, analyse_together
from costar_core.languages import get_language

SHAPES = {
    "Mount Etna": "W W",
    "": "",
    "iPhone 15": "wW 9",
    "HTMLParser": "AW",
    "WWF": "WWA",
    "Émile É.": "W É.",
    "ジャン・レノー": "ア・ア",
    "第12回の𠮷田": "字9字あ字",
    "one 2 Three FOUR": "9 W A",
}


def test_a_shape_is_the_last_runs_of_a_terms_scripts():
    assert shapes_of(pa.array(["skipped", *SHAPES])[1:]).to_pylist() == list(SHAPES.values())
    assert shapes_of(pa.array([], pa.string())).to_pylist() == []


@pytest.mark.parametrize(
    ("code", "columns"),
    [
        ("ja", [["秋田の猟犬", "犬", "武士たち", "犬"], ["楽器", None, "秋田の猟犬"], []]),
        ("en", [["Rivers of Peru", "dog", "Hunting dog", "dog"], ["city", None, "Rivers of Peru"], []]),
    ],
)
def test_terms_analysed_together_are_as_they_are_alone(code, columns):
    def terms():
        return [Terms(get_language(code), pa.array(column, pa.string())) for column in columns]

    together = terms()
    analyse_together(*together)
    for shared, alone in zip(together, terms(), strict=True):
        assert (shared.head, shared.tags, shared.kind) == (alone.head, alone.tags, alone.kind)
        assert (shared.word(1), shared.tag(0)) == (alone.word(1), alone.tag(0))
    assert together[0].head.to_pylist() in (["猟犬", "犬", "武士"], ["rivers", "dog", "dog"])
