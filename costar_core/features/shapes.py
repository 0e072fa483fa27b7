"""The scripts and cases that a term runs through: `W W`, `ア・ア`, `字9字`."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from costar_core.compiled import compiled

_LONGEST = 5
#: A run of such characters is one letter of a shape. Any other character stands for itself.
_RUNS = {
    "字": r"\p{Han}",
    "ア": r"[\p{Katakana}ー]",
    "あ": r"\p{Hiragana}",
    "w": r"\p{Ll}",
    "9": r"[0-9]",
    "A": r"[A-VX-Z]",
}
_LOWER_CASE, _CAPITALISED = ord("w"), ord("W")


def shapes_of(terms: pa.Array) -> pa.Array:
    """The last letters of each term's shape. A capital and the lower case after it are `W`."""
    text = pc.binary_join(pa.ListArray.from_arrays([0, len(terms)], terms), "")[0].as_py()
    characters = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    shapes = np.zeros((len(terms), _LONGEST), np.uint32)
    ends = np.cumsum(pc.utf8_length(terms).to_numpy(), dtype=np.int64)
    _trace_backwards(characters, ends, *_classes(characters), shapes)
    # There are few shapes, and making a string of each is what takes time.
    coded = pa.array(shapes.view(f"V{4 * _LONGEST}").ravel(), pa.binary(4 * _LONGEST)).dictionary_encode()
    names = [shape.decode("utf-32-le").lstrip("\0") for shape in coded.dictionary.to_pylist()]
    return pa.array(names, pa.string()).take(coded.indices)


def _classes(characters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """By code point: the letter of the runs that a character forms, or 0, and whether it is a capital."""
    is_seen = np.zeros(characters.max(initial=0) + 1, bool)
    is_seen[characters] = True
    seen = np.flatnonzero(is_seen)
    alphabet = pa.array(map(chr, seen.tolist()), pa.string())
    runs, is_capital = np.zeros(len(is_seen), np.uint32), np.zeros(len(is_seen), bool)
    for letter, pattern in _RUNS.items():
        runs[seen[np.asarray(pc.match_substring_regex(alphabet, pattern))]] = ord(letter)
    is_capital[seen] = pc.match_substring_regex(alphabet, r"\p{Lu}")
    return runs, is_capital


@compiled
def _trace_backwards(
    characters: np.ndarray, ends: np.ndarray, runs: np.ndarray, is_capital: np.ndarray, shapes: np.ndarray
) -> None:
    start = 0
    for term in range(len(ends)):
        place, following = _LONGEST, 0
        for position in range(ends[term] - 1, start - 1, -1):
            character = characters[position]
            run = runs[character]
            if following == _LOWER_CASE and is_capital[character]:
                shapes[term, place], run = _CAPITALISED, 0
            elif not run or run != following:
                place -= 1
                if place < 0:
                    break
                shapes[term, place] = run if run else character
            following = run
        start = ends[term]
