"""Rewriting a column of terms by rules that few of them meet."""

from collections.abc import Sequence
from functools import reduce

import pyarrow as pa

Rules = Sequence[tuple[str, str]]


def rewritten(terms: pa.Array | pa.ChunkedArray, *groups: Rules) -> pa.Array:
    """The terms after each RE2 pattern and replacement in turn. Rules come in groups that meet like terms."""
    import pyarrow.compute as pc

    if isinstance(terms, pa.ChunkedArray):
        terms = terms.combine_chunks()
    # One search for all the patterns is far quicker than a replacement that changes nothing.
    is_met = pc.match_substring_regex(terms, "|".join(pattern for rules in groups for pattern, _ in rules))
    changed = terms.filter(is_met)
    if len(groups) > 1:
        changed = reduce(rewritten, groups, changed)
    else:
        for pattern, replacement in groups[0]:
            changed = pc.replace_substring_regex(changed, pattern, replacement)
    return pc.replace_with_mask(terms, is_met, changed)
