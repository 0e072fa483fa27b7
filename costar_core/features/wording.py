"""Features in plain words. Their own names and values are hashed into saved models, so those can't change."""

import re

_SCRIPTS = {
    "字": "kanji",
    "ア": "katakana",
    "あ": "hiragana",
    "W": "a capitalised word",
    "w": "a lower-case word",
    "A": "capitals",
    "9": "digits",
}
# By a feature's name, with {} for its value.
_NAMES = {
    "found in": "the pair's source is {}",
    "the hyponym's letters, at least": "the hyponym's length is {} or a little more",
    "the hypernym's letters, at least": "the hypernym's length is {} or a little more",
    "by the lexicon, the hyponym is usually": "costar's lexicon classes the hyponym as {}",
    "by the lexicon, the hypernym is usually": "costar's lexicon classes the hypernym as: {}",
    "the lexicon's words under the hypernym's head, about": (
        "costar's lexicon has about {} words under the hypernym's head"
    ),
    "the WordNet class of the hyponym's head": "the hyponym's head is in WordNet's class no. {}",
    "the WordNet class of the hypernym's head": "the hypernym's head is in WordNet's class no. {}",
    "the hyponym's noun class": "the hyponym is in the corpus's noun class no. {}",
    "the hypernym's noun class": "the hypernym is in the corpus's noun class no. {}",
    "the hyponym is the value of an infobox's": "the hyponym fills an infobox's field: {}",
    "the hypernym is the value of an infobox's": "the hypernym fills an infobox's field: {}",
    "at the hypernym, after": "after the hypernym comes: {}",
    "at the hypernym, attachment": "which phrase the hypernym is: {}",
    "at the hypernym, before": "before the hypernym comes: {}",
    "at the hypernym, clause": "predicates in the sentence before the hypernym's: {}",
    "at the hypernym, echo": "how the list's members repeat the hypernym: {}",
    "at the hypernym, ending": "what ends the hypernym's clause: {}",
    "at the hypernym, extent": "how much of its phrase the hypernym keeps: {}",
    "at the hypernym, following": "after the hypernym comes: {}",
    "at the hypernym, form": "the hypernym is written as: {}",
    "at the hypernym, gap": "between the hypernym and the pattern's words: {}",
    "at the hypernym, joiner": "what joins the hypernym to the next in its list: {}",
    "at the hypernym, kind": "the hypernym stands as: {}",
    "at the hypernym, members": "the length of the hypernym's list: {}",
    "at the hypernym, modifier": "the kind of word before the hypernym's head: {}",
    "at the hypernym, name": "the form of the hypernym in its category's name: {}",
    "at the hypernym, next": "further after the hypernym comes: {}",
    "at the hypernym, number": "the hypernym's number: {}",
    "at the hypernym, opener": "the word that opens the hypernym's phrase: {}",
    "at the hypernym, owner": "what narrows the hypernym: {}",
    "at the hypernym, past": "a modifier between the hypernym and the end of its list: {}",
    "at the hypernym, place": "classes that follow the hypernym in its list: {}",
    "at the hypernym, reading": "which reading of its phrase the hypernym is: {}",
    "at the hypernym, rival": "another phrase that could be the hypernym: {}",
    "at the hypernym, skipped": "between the pattern's words and the hypernym: {}",
    "at the hypernym, then": "the parts of speech further after the hypernym (tags {})",
    "at the hypernym, wrapper": "the hypernym's heading has the form {}",
    "at the hyponym, after": "after the hyponym comes: {}",
    "at the hyponym, alike": "the hyponym is like the others in its list: {}",
    "at the hyponym, article": "the hyponym has a determiner: {}",
    "at the hyponym, before": "before the hyponym comes: {}",
    "at the hyponym, beyond": "after the hyponym's phrase comes: {}",
    "at the hyponym, copula": "the verb that defines the hyponym: {}",
    "at the hyponym, ending": "many in the hyponym's list end in {}",
    "at the hyponym, form": "the hyponym is written as: {}",
    "at the hyponym, item": "how much of its item the hyponym keeps: {}",
    "at the hyponym, joiner": "what joins the hyponym to the next in its list: {}",
    "at the hyponym, kind": "the kind of item in the hyponym's list: {}",
    "at the hyponym, like": "what the hyponym shares with others in its list: {}",
    "at the hyponym, links": "links among the items of the hyponym's list: {}",
    "at the hyponym, mark": "what sets the hyponym off: {}",
    "at the hyponym, members": "the length of the hyponym's list: {}",
    "at the hyponym, past": "a modifier between the hyponym and the end of its list: {}",
    "at the hyponym, place": "the hyponym's place in its list: {}",
    "at the hyponym, size": "the length of the hyponym's list: {}",
    "at the hyponym, start": "the hyponym starts with: {}",
    "at the hyponym, subject": "the kind of subject that the sentence defines: {}",
    "at the hyponym, topic": "the particle that makes the hyponym the topic: {}",
    "at the hyponym, wrapper": "the hyponym's heading has the form {}",
    "between the terms, between": "what stands between the terms: {}",
    "between the terms, distance": "levels from the hypernym down to the hyponym: {}",
    "between the terms, heads": "items of the list that end like the hypernym: {}",
}
# By a feature's name and value.
_WHOLE = {
    ("found in", "none"): "this view doesn't have the pair",
    ("found in", "apposition"): "the pair's source is an apposition: a name with its class beside it",
    ("at the hypernym, reading", "head"): "the hypernym is its phrase's noun, as it stands",
    ("at the hypernym, reading", "bare"): "the hypernym is the end of a longer compound",
    ("at the hypernym, reading", "phrase"): "the hypernym keeps the modifier before it",
    ("at the hypernym, reading", "shared"): "the hypernym takes a modifier from earlier in its phrase",
    ("at the hypernym, ending", "noun"): "the hypernym ends its clause, with no verb",
    ("at the hypernym, ending", "one"): "the hyponym is said to be one, or a kind, of the hypernym",
    ("at the hypernym, ending", "name"): "the hyponym is said to be a name for the hypernym",
    ("at the hypernym, owner", "located"): "the hypernym is narrowed by where it lies",
    ("at the hypernym, page", "list"): "the hypernym's page is a list",
    ("at the hypernym, attachment", "near"): "the hypernym is the nearest phrase",
    ("at the hypernym, extent", "only"): "the hypernym's phrase has only one reading",
    ("at the hypernym, extent", "full"): "the hypernym keeps all its modifiers",
    ("at the hypernym, extent", "head"): "the hypernym is only its phrase's head",
    ("at the hyponym, prose", "yes"): "the hyponym's list holds sentences or citations",
    ("at the hyponym, sorted", "first"): "the hyponym's page is sorted first in the category",
    ("at the hyponym, subject", "glossed"): "the hyponym has its reading or dates after it",
    ("between the terms, joined", "whole"): "the hypernym joins several classes",
    ("between the terms, joined", "split"): "the hypernym is one of several classes that a heading joins",
    ("between the terms, repeated", "yes"): "several of the page's categories have the hypernym's head",
    ("at the hypernym, after", "plural"): "the hypernym is written in the plural",
    ("at the hyponym, after", "plural"): "the hyponym is written in the plural",
    ("at the hypernym, node", "root"): "the hypernym is at the top of its page",
    ("at the hypernym, node", "inner"): "the hypernym is below the top of its page",
    ("at the hyponym, node", "leaf"): "nothing is listed under the hyponym",
    ("at the hyponym, node", "inner"): "more is listed under the hyponym",
    ("the head of the node above the hyponym", ""): "no other heading or item is just above the hyponym",
    ("the head of the node below the hypernym", ""): "no other heading or item is just below the hypernym",
}
# Any other pattern goes by its own words.
_PATTERNS = {
    "copula": "a sentence that says what its subject is",
    "definition": "an article's first sentence",
    "apposition before": "a class before a name (the poet Keats)",
    "apposition of": "a class, “of” and a name (the city of Lyon)",
    "apposition after": "a class after a name (Etna, a volcano)",
    "apposition in parentheses": "a class in parentheses after a name",
    "apposition ()": "a class in parentheses after a name",
    "apposition called": "a class and what it is called (a protein called actin)",
    "apposition 「」": "a class before a title (小説『こころ』)",
    "apposition の「」": "a class, の and a title (代表作の『こころ』)",
    "apposition ・「」": "a class, ・ and a title (代表作・『こころ』)",
    "apposition bare": "a class before a name (将軍足利義満)",
    "apposition office": "an office after a name (佐藤栄作首相)",
    "apposition count": "names before their counted class (大阪、神戸の2都市)",
}
_PATTERN_FEATURES = ("the pattern", "the pair's other patterns")
_TAGGED_FACTS = ("at the hyponym, kind", "at the hyponym, form")
_APPOSITION = re.compile("^apposition (.*)")
_SHAPE = "'s shape"
_BALANCE = re.compile(r"(.*?)(?:'s use)? as (a \w+) against (an? \w+)")
_SHARE = re.compile(r"(.*) \(log₂\)(.*)")


def in_words(name: str, value: object) -> str:
    """What a feature says of an instance, for a person."""
    if value is True:
        return name
    if isinstance(value, float):
        return _measure(name, value)
    if whole := _WHOLE.get((name, str(value))):
        return whole
    if name.endswith(_SHAPE):
        return f"{name.removesuffix(_SHAPE)} is written in: {_scripts(str(value))}"
    if name == "the sources that agree":
        return f"{name}: {str(value).replace(',', ', ')}"
    if name in _PATTERN_FEATURES:
        return f"{name}: {_pattern(str(value))}"
    if name in _TAGGED_FACTS and str(value).isascii() and len(str(value)) == 1:
        return f"the part of speech that ends the hyponym, or most of its list (tag {value})"
    if name in _NAMES:
        return _NAMES[name].format(value)
    return f"{name}: {value}"


def _pattern(name: str) -> str:
    return _PATTERNS.get(name) or _APPOSITION.sub(r"a class, \1 and a name", name)


def _scripts(shape: str) -> str:
    return " + ".join(_SCRIPTS.get(letter, f"“{letter}”") for letter in shape if letter != " ")


def _measure(name: str, logarithm: float) -> str:
    if balance := _BALANCE.fullmatch(name):
        term, one, other = balance.groups()
        if not logarithm:
            return f"elsewhere, {term} is {one} about as often as {other}"
        more, less = (one, other) if logarithm > 0 else (other, one)
        return f"elsewhere, {term} is {'far ' * (abs(logarithm) > 1)}more often {more} than {less}"
    if share := _SHARE.fullmatch(name):
        return f"{share[1]}{share[2]}: about {2**logarithm:.0%}"
    return f"{name}: {logarithm + 0:g}"
