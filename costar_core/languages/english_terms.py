"""English terms: their published form, their identity, and their words."""

import re
from unicodedata import normalize

import pyarrow as pa
import pyarrow.compute as pc

from costar_core.languages.english_lexicon import is_common, lemmas, singular, usual_tags, word_set
from costar_core.languages.language import Role
from costar_core.languages.rewriting import rewritten

_PREPOSITIONS = (
    "of|in|on|at|by|for|from|with|to|about|as|under|during|between|against|without|into|near|since|before"
    "|after|within|among|over|through|per|Of|In|For|From|By|With"
)
_PARTICIPLES = (
    "[a-z]+[a-df-z]ed|known|born|set|made|written|shot|built|found|held|spoken|sold|won|[a-z]+ating"
)
# What follows a term's head. Python and RE2 both read it.
AFTER_HEAD = (
    rf"[,:] | (?:(?:{_PARTICIPLES}) )?(?:{_PREPOSITIONS}) "
    r"| (?:who|whose|that|which|where|starring|featuring|using|containing|involving|named|called) "
)
_after_head = re.compile(AFTER_HEAD).search
# Parentheses inside a word are part of it: poly(A), iron(III) oxide.
_PARENTHESES = re.compile(r"(?<![^ ])\([^()]*\)(?!\w)|\(e?s\)")
_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]")
_BINOMIAL = re.compile(r"[A-Z](?:[a-z]+|\.) [a-z]+(?:ns|os|ps|des|is)").fullmatch
# Headings are often in title case, so these are classes even after a name: Grammy Awards, Video Games.
_CLASS_HEADS = word_set(
    "airports albums awards books championships churches cities coaches companies games languages "
    "members museums parks players prizes records schools songs sports stations teams works"
)
# Each is (RE2 pattern, replacement), on lower-case text with its accents apart.
_SPELLINGS = (
    (r"[\x{0304}\x{2019}\x{2018}']", ""),
    (r"(?:[-\x{2010}-\x{2015}_ ]{2,}|[-\x{2010}-\x{2015}_])\b", " "),
    (r"\b\.(\D|$)", r"\1"),
    (r" & ", " and "),
    (r"^the (.+ .+|.+s)$", r"\1"),
    (r"isation\b", "ization"),
    (r"(col|flav|harb|lab|hon|hum|neighb|behavi|arm|vap|tum)our", r"\1or"),
    (r"(cent|theat|met|lit|fib)re\b", r"\1er"),
)


def term(text: str, role: Role = "unknown") -> str:
    if not text.isascii():
        text = normalize("NFKC", text)
    text = " ".join(text.split())
    if "(" in text:
        text = _without_parentheses(text)
    text = text.rstrip(",;: ")
    if not text:
        return text
    if text[0] in '"“' and (quoted := _QUOTED.fullmatch(text)):
        return term(quoted[1], "class" if role == "class" else "name")
    if role == "name":
        return text
    if role == "class" and text.startswith("The ") and text[4].islower():
        text = text[4:]
    after = _after_head(text) if text.count(" ") > 1 or "," in text or ":" in text else None
    phrase, tail = (text[: after.start()], text[after.start() :]) if after else (text, "")
    return _common_noun(phrase, tail, role) + tail


def _without_parentheses(text: str) -> str:
    for _ in range(3):  # deeper nesting is not prose
        text, removed = _PARENTHESES.subn("", text)
        if not removed or "(" not in text:
            break
    return " ".join(text.split()).replace(" ,", ",")


def _common_noun(phrase: str, tail: str, role: Role) -> str:
    """A phrase that ends in its head, singular and in lower case unless it is a name."""
    modifiers, _, head = phrase.rpartition(" ")
    if modifiers.endswith((" and", " or")):
        return phrase
    if head.islower():
        one = singular(head)
        if not modifiers:
            return one
        if (one == head and role != "class") or _is_title(phrase) or _is_species(phrase, head):
            return phrase
        return f"{_lowered(modifiers)} {one}"
    if not head[-1:].islower():
        return phrase
    if head[-1] == "s" and head[:-1].isupper() and len(head) > 2:
        return phrase[:-1] if role == "class" else phrase  # CPUs
    if not modifiers:
        return _capitalised_noun(head, tail, role)
    if role == "class" and _is_class_in_title_case(modifiers, head):
        one = singular(head.lower())
        lowered = _lowered(modifiers, title_case=True)
        is_name = not lowered.islower() and usual_tags().get(modifiers) != "JJ"  # Grammy Award, American film
        return f"{lowered} {one.capitalize() if is_name or one not in lemmas('noun') else one}"
    return phrase


def _capitalised_noun(word: str, tail: str, role: Role) -> str:
    if tail[:1] in (",", ":") or (role != "class" and any(map(_is_capitalised_common, tail.split()[-1:]))):
        return word  # Songs of Innocence
    lower = word.lower()
    one = singular(lower)
    if one != lower and is_common(word):
        return one
    if role != "class":
        return word
    if one == lower:
        return lower if not tail and is_common(word) else word
    derived = word.endswith(("ists", "ians", "ites", "ids", "ments", "tions", "orates"))
    return lemmas("noun").get(word, word[:-1] if derived else word)  # Americans, but not Athens


def _is_capitalised_common(word: str) -> bool:
    return word[0].isupper() and is_common(word)


def _is_title(phrase: str) -> bool:
    return phrase.startswith(("The ", "A ", "An "))


def _is_species(phrase: str, head: str) -> bool:
    return head not in lemmas("noun") and head[:-1] not in lemmas("noun") and bool(_BINOMIAL(phrase))


def _is_class_in_title_case(modifiers: str, head: str) -> bool:
    """Short Films and National Parks, but not United States or Bill Gates."""
    lower = head.lower()
    nouns = lemmas("noun")
    if (
        singular(lower) == lower
        or nouns.get(head, nouns.get(lower, head)) == head
        or _is_title(f"{modifiers} ")
    ):
        return False
    before = modifiers.rpartition(" ")[2]
    if before in ("United", "Great", "Middle"):
        return False
    tags = usual_tags()
    if lower in _CLASS_HEADS or before.islower() or "JJ" in (tags.get(before), tags.get(before.lower())):
        return True
    is_surname = head in nouns or tags.get(head, "").startswith("NNP")
    return not is_surname and (is_common(before) or before.isupper())


def _lowered(modifiers: str, title_case: bool = False) -> str:
    """Modifiers without the capitals that only a heading or the start of a sentence gave them."""
    if not modifiers[0].isupper():
        return modifiers
    words = modifiers.split(" ")
    if title_case:
        return modifiers.lower() if all(word.islower() or is_common(word) for word in words) else modifiers
    if is_common(words[0]) and not (len(words) > 1 and words[1][0].isupper()):
        return modifiers[0].lower() + modifiers[1:]
    return modifiers


def keys(terms: pa.Array) -> pa.Array:
    return rewritten(pc.utf8_lower(pc.utf8_normalize(terms, "NFD")), _SPELLINGS)


def readings(typed: str) -> list[str]:
    literal = term(typed, "name")
    found = [literal, term(typed), term(typed, "class")]
    # People type in any case, and a text's class may have been capitalised like a name.
    lower = term(literal.lower(), "class")
    is_noun = literal.isupper() or lower.rpartition(" ")[2] in lemmas("noun")
    if is_noun and lower not in (reading.lower() for reading in found):
        found.append(lower)
    elif not is_noun and literal.endswith("s") and len(set(found)) == 1:
        found.append(literal[:-1])  # perhaps the plural of a word that the lexicon lacks
    return [reading for reading in dict.fromkeys(found) if reading]
