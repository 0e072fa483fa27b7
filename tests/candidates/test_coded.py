import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from costar_core.candidates.coded import coded, is_among, where
from costar_core.candidates.facts import join_facts

VALUES = st.lists(st.sampled_from(["oak", "elm", "", None]), max_size=8)


@given(VALUES, VALUES)
def test_a_column_keeps_its_values_and_only_the_strings_in_use(first, second):
    pieces = [coded(pa.array(["ash", *values]))[1:] for values in (first, second)]
    column, values = coded(pa.chunked_array(pieces)), first + second
    assert column.to_pylist() == values
    assert sorted(column.dictionary.to_pylist()) == sorted(set(values) - {None})
    is_tree = is_among(column, "oak", "elm")
    assert where(is_tree, column).to_pylist() == [value or None for value in values]


def test_facts_stay_apart_when_their_combinations_outnumber_an_integer():
    words = pa.array(map(str, range(2**16 - 1)))
    first, other = (pa.DictionaryArray.from_arrays(np.int32(rows), words) for rows in ([1, 2, 1], [0, 0, 0]))
    joined = join_facts(a=first, b=other, c=other, d=other, e=other)
    assert joined.to_pylist() == [f"a={value}|b=0|c=0|d=0|e=0" for value in (1, 2, 1)]
