import re
import unicodedata
from collections import Counter
from importlib.resources import files

import pytest


def entries(language):
    data = files("costar_core.languages") / "data"
    text = "".join((data / f"{language}-{name}-kinds.txt").read_text("utf-8") for name in ("noun", "rarer"))
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    assert all(re.fullmatch(r"[a-z]+/[a-z-]+:( \S+)+", line) for line in lines)
    return [(line.split(":")[0], word) for line in lines for word in line.split()[1:]]


@pytest.mark.parametrize("language", ["ja", "en"])
def test_a_word_stands_once_in_the_form_that_terms_have(language):
    words = Counter(word for _, word in entries(language))
    assert [word for word, count in words.items() if count > 1] == []
    assert [word for word in words if word != unicodedata.normalize("NFKC", word).lower()] == []


def test_the_languages_share_their_kinds():
    japanese, english = ({kind for kind, _ in entries(language)} for language in ("ja", "en"))
    assert japanese == english
