"""English sentences as tokens and a string of one-letter tags, which regular expressions then parse.

N noun      n noun or verb      B mostly a verb      V verb         b be, have or a modal
S plural    s plural or verb    Z mostly a verb      G -ing         E -ed
P name      K known or quoted   T capitalised The    p possessive   # number
J adjective v vague adjective   Q quantifier         D determiner   R adverb
I preposition   o of   C and, or   y particle of a name   x any other word   , ( ) " - : . punctuation
Cue words: u such   a as   i including   l like   e especially   f include   g e.g.   O other

The patterns that every sentence is searched for start with a tag or a set of them, and look behind only then.
Python's engine skips ahead quickly to such a start, but tries any other pattern at every position.
"""

import re
from collections.abc import Container
from functools import lru_cache

from costar_core.languages.english_lexicon import is_common, is_plural, lemmas, usual_tags, word_set
from costar_core.languages.english_spans import with_known_terms, with_quotations, without_asides

ABBREVIATIONS = word_set(
    "St Mt Ft Dr Mr Mrs Ms Prof Rev Gen Col Lt Sgt Capt Gov Sen Rep Pres Hon Fr Jr Sr Bros Co Corp Inc Ltd "
    "No Nos Vol Op Fig vs v cf ca c approx al pp vol no Jan Feb Aug Sept Oct Nov Dec"
)
_CLOSED = {
    word: tag
    for tag, words in {
        "u": "such",
        "a": "as",
        "i": "including",
        "l": "like",
        "e": "especially particularly notably",
        "f": "include includes included",
        "g": "e.g.",
        "O": "other",
        "o": "of",
        "C": "and or and/or",
        "&": "&",
        "D": "the a an this these those his her its their our my your each every another any",
        "Q": "many several some various numerous few all both most more certain multiple countless "
        "two three four five six seven eight nine ten eleven twelve twenty dozen hundred thousand",
        "v": "famous notable noted major important prominent well-known renowned great main principal "
        "different similar related specific particular typical additional further significant leading key "
        "diverse distinguished eminent influential so-called own same respective following "
        "first second third fourth fifth sixth seventh eighth ninth tenth last",
        "b": "is are was were be been being am has have had having do does did can could may might "
        "must shall should will would cannot",
        "I": "in on at by for from with to about under during between against without into near since before "
        "after within among amongst over through throughout per via upon across around toward towards than",
        "x": "that which who whom whose where when while whereas because although though if but so nor not "
        "it he she they we i you them him us there others etc etc. one ones i.e. what how themselves",
        ",": ",",
        "(": "( [",
        ")": ") ]",
        '"': "\" “ ” ' ‘ ’",
        "-": "- – — --",
        ":": ":",
        "T": "The A An",
        "V": "using making taking giving containing involving featuring called named meaning",
        "N": "noble official variable giant relative antibiotic",  # nouns that Brill calls adjectives
        "y": "no de la le du da di del della des van von der den bin ibn y",
    }.items()
    for word in words.split()
}
_FROM_PENN = {
    **dict.fromkeys(["JJ", "JJR"], "J"),
    **dict.fromkeys(["RB", "RBR", "RBS", "RP"], "R"),
    **dict.fromkeys(["PRP", "WP", "WRB", "WDT", "CC", "EX", "DT"], "x"),
    **{"JJS": "v", "VBG": "G", "VBN": "E", "IN": "I", "CD": "#", "MD": "b"},
}
_ADJECTIVE_ENDINGS = ("ical", "ional", "ous", "ive", "able", "ible", "less", "ful", "like", "etic", "otic")
# A token keeps the space after it, so that joining tokens gives the text back. The first two
# branches are short cuts for the commonest tokens.
_tokens = re.compile(
    r"[A-Za-z]++(?: |(?=, ))|, |(?:(?>(?:[A-Za-z]\.){2,8})|(?:[A-Z]|etc|"
    + "|".join(sorted(ABBREVIATIONS))
    + r")\.(?= )|\w++(?>(?:[-'’./&]\w++|,\d{3})*)(?:[+#]++|(?<=s)['’](?= [a-z]{4})|(?<= N)')?|\S) ?"
).findall

_PARTICLES = re.compile(r"y(?<=Py)y?(?:(?=P)|N)")


def by_tag(**groups: str) -> dict[str, str]:
    """The name of each tag's group."""
    return {tag: name for name, tags in groups.items() for tag in tags}


def closed_words(tags: str) -> str:
    """A regular expression for the function words that have one of these tags."""
    return f"(?:{'|'.join(word for word, tag in _CLOSED.items() if tag in tags and word.isalpha())})"


def tag_word(word: str) -> str:
    if tag := _CLOSED.get(word):
        return tag
    if not word[:1].isalnum():
        return "."
    if word.endswith(("'s", "’s", "s'", "s’")):
        return "p"
    if word[0].isdigit():
        if not word.islower():
            return "P" if word.lower() != word else "#"
        return "J" if "-" in word or word.endswith(("st", "nd", "rd", "th", "0s")) else "P"  # 576p
    if not word.islower():
        return "P"
    penn = usual_tags().get(word) or _guess(word)
    if tag := _FROM_PENN.get(penn):
        return tag
    if penn == "VBD":
        return "E" if word.endswith("ed") else "V"
    if penn in ("VB", "VBP", "VBZ"):
        return "V" if word not in lemmas("noun") else "Z" if penn == "VBZ" else "B"
    tag = "S" if penn == "NNS" or is_plural(word) else "N"
    return tag.lower() if word in lemmas("verb") and not word.endswith("ing") else tag


def _guess(word: str) -> str:
    """The Penn tag of a word that Brill's lexicon lacks."""
    if word in lemmas("noun"):
        return "NN"
    if "-" in word:
        return "JJ" if tag_word(word.rpartition("-")[2]) in "JEGlv" else "NN"
    if word.endswith(_ADJECTIVE_ENDINGS):
        return "JJ"
    if word.endswith(("ed", "ing", "ly")):
        return {"d": "VBN", "g": "VBG", "y": "RB"}[word[-1]]
    return "VB" if word in lemmas("verb") else "NN"


class _TokenTags(dict[str, str]):
    """Tags by token. A dictionary, because `map` over its look-up runs no Python for a token seen before."""

    def __missing__(self, token: str) -> str:
        if len(self) > 300_000:
            self.clear()
        tag = self[token] = tag_word(token.rstrip())
        return tag


tag_of = _TokenTags().__getitem__


def tag_sentence(sentence: str, known: Container[str] = ()) -> tuple[list[str], str]:
    """A sentence's tokens and their tags. A quoted or known title is one token."""
    tokens = _tokens(sentence)
    tags = "".join(map(tag_of, tokens))
    if not tags:
        return tokens, tags
    first = ""
    before_name = tags[1:2] in ("P", "T", "p") and (tags[1] != "p" or tokens[1][0].isupper())
    if _is_capitalised_by_position(tokens[0], tags[1:3], before_name):
        first = tokens[0]
        tokens[0] = first.lower()
        tags = tag_of(tokens[0]) + tags[1:]
    if "y" in tags:
        tags = _with_particles(tokens, tags)
    if "&" in tags:
        tags = tags.replace("P&P", "PPP").replace("&", "C")
    if "(" in tags:
        tags = without_asides(tokens, tags)
    if '"' in tags:
        tags = with_quotations(tokens, tags)
    return tokens, with_known_terms(tokens, tags, known, first) if known else tags


def _with_particles(tokens: list[str], tags: str) -> str:
    """Particles as part of their name, with any foreign word that ends it: Leonardo da Vinci, Iga no kami."""

    def in_name(found: re.Match[str]) -> str:
        is_english = found[0][-1] == "N" and tokens[found.end() - 1].rstrip() in usual_tags()
        return found[0] if is_english else "P" * len(found[0])

    return _PARTICLES.sub(in_name, tags).replace("y", "D")


@lru_cache(maxsize=50_000)
def _is_capitalised_by_position(first: str, following: str, before_name: bool) -> bool:
    """`following` is the next two tags."""
    word = first.rstrip()
    if not word[0].isupper():
        return False
    if _CLOSED.get(word.lower(), "N") != "N":
        return len(word) == 1 or not word.isupper()
    if before_name:
        return False
    # Robins is a surname too, but not in "Robins, wrens" or "Robins such as".
    if (
        word[-1] == "s"
        and following in (",S", ",s", "CS", "Cs", "ua", ",u")
        and word.lower() in lemmas("noun")
    ):
        return True
    # The lexicon lacks many participles and adjectives: "Unprocessed goods".
    if (
        following[:1] in ("S", "s")
        and word.endswith(("ed", *_ADJECTIVE_ENDINGS))
        and word not in usual_tags()
    ):
        return True
    return is_common(word)
