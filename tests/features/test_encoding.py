import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from costar_core.features.encoding import Feature, FeatureIds, without_counted
from costar_core.features.hashing import distinct, hash_strings


def test_ids_are_the_ones_that_saved_models_hold():
    assert hash_strings(pa.array(["犬", "dog"])).tolist() == [18060947775133826074, 254606960866562993]
    assert Feature("lexical", "the hyponym", pa.array(["犬"])).ids().tolist() == [863820688]


@given(st.lists(st.text(max_size=5), min_size=1, max_size=8), st.integers(0, 7))
def test_a_string_has_one_id_wherever_it_stands(strings, start):
    alone = [hash_strings(pa.array([string]))[0] for string in strings]
    assert hash_strings(pa.array(strings)[start:]).tolist() == alone[start:]


def test_a_row_holds_its_own_features_of_the_chosen_groups():
    head = Feature("lexical", "head", pa.array(["犬", None]), rows=np.array([0, 1, 0]))
    count = Feature("behaviour", "count", pa.array([0, 4, 4]), counted=True)
    other = Feature("pattern", "head", pa.array(["など"] * 3))
    ids = FeatureIds([head, count, other])
    matrix = without_counted(ids.matrix(["lexical", "behaviour"]), np.array([False, False, True]))
    rows = [set(row.indices) for row in matrix]
    assert rows == [{head.ids()[0], count.ids()[0]}, {count.ids()[1]}, {head.ids()[0]}]
    assert len({head.ids()[0], *count.ids(), other.ids()[0]}) == 4
    assert ids.matrix(["behaviour"], np.array([2, 0]))[0].indices.tolist() == [count.ids()[2]]


@given(st.lists(st.none() | st.text(max_size=2), max_size=20), st.integers(0, 11))
def test_a_slice_of_a_coded_column_is_as_its_plain_strings(strings, start):
    plain, coded = pa.array(strings[start:], pa.string()), pa.array(strings, pa.string()).dictionary_encode()
    ids = Feature("lexical", "head", coded[start:]).ids()
    assert ids.tolist() == Feature("lexical", "head", plain).ids().tolist()
    assert [id == 0 for id in ids] == [string is None for string in strings[start:]]
    values, rows = distinct(coded[start:])
    assert values.take(rows) == plain.fill_null("")
    assert len(values) == len(plain.fill_null("").unique())


def test_numbers_have_one_id_in_any_type_and_slice():
    ids = Feature("shape", "letters", pa.array([7, None, -2, 3])[1:]).ids().tolist()
    assert ids == Feature("shape", "letters", pa.array([None, -2.0, 3.0])).ids().tolist()
    assert ids[0] == 0 < min(ids[1:])
