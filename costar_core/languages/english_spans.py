"""Runs of English tokens that count as one, or as none.

Each public function changes `tokens` in place and returns the new tags (english_tagging.py has the key).
"""

import re
from collections.abc import Container

Span = tuple[int, int, str]

#: Titles that the phrase grammar could cut: capitalised around small words or punctuation, or "A and B".
BREAKABLE = r"^[A-Z0-9].*([,:!?&]| [a-z]+) .*[A-Z0-9]|^\S+ (and|of) \S+$"
# A run of capitalised words, with a group for each of the next four runs that small words link it to.
_LINKED = r'([^PTp#()"]{1,3}+[PTp#]++)'
_TITLE = re.compile(rf"[PTp#](?<![PTp#].)[PTp#]*+(?={_LINKED}{f'{_LINKED}?' * 3})")
_JOINED_NOUNS = re.compile(r"[Co](?<=[NnSsGBJ].)(?=[NnSsGBJ])")
_QUOTATION = re.compile(r'"[^"]{1,14}+"')
_ASIDE = re.compile(r"\([^()uilegO]*+\)")
_LONGEST_TITLE = 16  # tokens


def without_asides(tokens: list[str], tags: str) -> str:
    """Drop parentheses that hold no cue."""
    for _ in range(2):  # the inner ones, then the outer
        tags = _join(tokens, tags, [(*aside.span(), "") for aside in _ASIDE.finditer(tags)])
        if "(" not in tags:
            break
    return tags


def with_quotations(tokens: list[str], tags: str) -> str:
    """Make one token of each short quotation."""
    return _join(tokens, tags, _quotations(tokens, tags))


def with_known_terms(tokens: list[str], tags: str, known: Container[str], first: str) -> str:
    """Make one token of each known term. `first` is the first token as written, if it has been lowered."""
    if titles := _known_titles(tokens, tags, known, first):
        tags = _join(tokens, tags, titles)
    nouns = _known_nouns(tokens, tags, known)
    return _join(tokens, tags, nouns) if nouns else tags


def _quotations(tokens: list[str], tags: str) -> list[Span]:
    spans = []
    for quotation in _QUOTATION.finditer(tags):
        start, end = quotation.span()
        if tokens[start][-1] == " " or tokens[end - 2][-1] == " ":
            continue  # an apostrophe, or the gap between two quotations
        if tags[end - 2] in ",." and end - start > 3:
            # American style puts the sentence's comma inside the quotation marks.
            spans.append((start, end - 2, "".join(tokens[start + 1 : end - 2])))
            spans.append((end - 2, end, tokens[end - 2].rstrip() + " "))
        else:
            spans.append((start, end, "".join(tokens[start + 1 : end - 1]) + tokens[end - 1][1:]))
    return spans


def _known_titles(tokens: list[str], tags: str, known: Container[str], first: str) -> list[Span]:
    spans: list[Span] = []
    if first and tags[0] not in "K,.":
        tokens, tags = [first, *tokens[1:]], "P" + tags[1:]
    done = 0
    for title in _TITLE.finditer(tags):
        start = title.start()
        for group in range(title.lastindex or 0, 0, -1) if start >= done else ():
            end = title.end(group)
            if end - start <= _LONGEST_TITLE and (text := "".join(tokens[start:end])).rstrip() in known:
                spans.append((start, end, text))
                done = end
                break
    return spans


def _known_nouns(tokens: list[str], tags: str, known: Container[str]) -> list[Span]:
    spans: list[Span] = []
    for found in _JOINED_NOUNS.finditer(tags):
        start = found.start() - 1
        text = "".join(tokens[start : start + 3])
        bare = text.rstrip()
        if (bare in known or bare[0].upper() + bare[1:] in known) and not (spans and start < spans[-1][1]):
            spans.append((start, start + 3, text))
    return spans


def _join(tokens: list[str], tags: str, spans: list[Span]) -> str:
    """Make each span one token (none, if its text is empty), in place, and return the new tags."""
    if not spans:
        return tags
    joined: list[str] = []
    joined_tags = []
    done = 0
    for start, end, text in spans:
        joined += tokens[done:start]
        joined_tags.append(tags[done:start])
        if text:
            joined.append(text)
            joined_tags.append("," if text == ", " else "." if text == ". " else "K")
        done = end
    tokens[:] = joined + tokens[done:]
    return "".join(joined_tags) + tags[done:]
