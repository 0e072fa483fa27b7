"""Documents into a table of sentences."""

from collections import Counter
from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from costar_core.languages import language_of
from costar_core.languages.language import Language
from costar_core.sources.skips import skip

SENTENCES = pa.schema([("language", pa.string()), ("document", pa.string()), ("sentence", pa.string())])
#: Characters. Anything longer is a table or a word list that lost its line breaks.
LONGEST_SENTENCE = 1000


def sentence_table(
    documents: Iterable[tuple[str, str]], language: Language | None, counts: Counter[str]
) -> pa.Table:
    """The sentences of (id, text) documents, in order. Without `language`, each one's script tells it."""
    codes: list[str] = []
    ids: list[str] = []
    texts: list[bytes] = []
    for document, text in documents:
        spoken = language or language_of(text)
        if spoken is None:
            skip(counts, "document in no supported language" if text.strip() else "empty document", document)
            continue
        found = spoken.sentences(text)
        if max(map(len, found), default=0) > LONGEST_SENTENCE:
            for _ in range(sum(len(sentence) > LONGEST_SENTENCE for sentence in found)):
                skip(counts, f"sentence over {LONGEST_SENTENCE:,} characters", document)
            found = [sentence for sentence in found if len(sentence) <= LONGEST_SENTENCE]
        if found:
            codes.append(spoken.code)
            ids.append(document)
            texts.append("\n".join(found).encode())  # Arrow takes this much faster than many short strings
    sentences = pc.split_pattern(pa.array(texts, pa.large_binary()).view(pa.large_string()), "\n")
    rows = pc.list_parent_indices(sentences)
    counts["sentences"] += len(rows)
    columns = [pa.array(column, pa.string()).take(rows) for column in (codes, ids)]
    return pa.table([*columns, sentences.flatten().cast(pa.string())], schema=SENTENCES)
