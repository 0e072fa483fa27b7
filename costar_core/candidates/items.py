"""What a list item or a table cell names: its term, without the date before it or the gloss after it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from costar_core.candidates import item_syntax as syntax
from costar_core.candidates.wikitext import BREAK, EXTERNAL_LINK, LINK_PARTS, page_name, plain, unescape
from costar_core.languages.language import Language, Role
from costar_core.languages.markup import markup_of

MAX_TERM_CHARS = 120
_LONGEST_CLAUSE_TITLE = 30
_LONGEST_PLAIN_MEMBER = 25
_CLAUSE_CHARS_READ = 600
_MARKED = ("[[", "''", "『", "「", '"', "“")
_HAS_LETTER = re.compile(r"[^\W\d_]")
_NO_TERM = re.compile(r"[\[\]{}|<>=]|://")


class Item(NamedTuple):
    """A term, and how it stood in its line. Without a term, `form` says why there is none."""

    term: str
    sense: str | None
    form: str
    before: str = "none"
    after: str = "none"


_SENTENCE = Item("", None, "sentence")
_CITATION = Item("", None, "citation")
_BLANK = Item("", None, "blank")
INDEX = Item("", None, "index")


class ItemReader:
    """Reads the items of one language."""

    def __init__(self, language: Language) -> None:
        markup = markup_of(language)
        self._term = language.term
        self._syntax = syntax.ItemSyntax(markup)
        self._lone_link = self._syntax.lone_link.fullmatch
        self._fewest_members = markup.fewest_members
        self._head: Callable[..., re.Match[str]] = self._syntax.head.match  # type: ignore[assignment]

    def read(self, line: str) -> tuple[list[Item], Sequence[Item]]:
        """The items that a line gives, at least one; and those listed after a label ("label: A, B")."""
        if link := self._lone_link(line):
            after = "none" if not link[5] else "year" if syntax.DATED.match(link[5]) else "parenthesis"
            return [self._link(link, "none", after)], ()
        line, before = self._start(line)
        if not line:
            return [INDEX if before == "date" else _BLANK], ()
        head = self._head(line)
        rest = line[head.end() :]
        if head[2] and not rest:
            return [self._link(head, before, "none")], ()
        if not head[2] and self._syntax.citation.match(line):
            return [_CITATION], ()
        after, beyond = _following(rest) if rest else ("none", "")
        may_enumerate = not head[2] or self._syntax.may_enumerate.match(beyond)
        if may_enumerate and (members := self._members(line, before)):
            return members, ()
        if self._is_sentence(head, rest, beyond, before, after):
            return [_SENTENCE], ()
        item = self._link(head, before, after) if head[2] else self._phrase(head[0].rstrip(), before, after)
        if beyond and (label := syntax.LABEL_END.match(rest)):
            # After a link and a dash, one more link is a gloss.
            fewest = 2 if item.sense and not label[1] else 1
            if len(members := self._members(rest[label.end() :], "label")) >= fewest:
                return [item._replace(after="members")], members
        return [item], ()

    def values(self, text: str) -> list[str]:
        """The terms of an infobox value."""
        lines = text.replace(BREAK, "\n").split("\n")
        return [item.term for line in lines if line for item in self.read(line)[0] if item.term]

    def _start(self, line: str) -> tuple[str, str]:
        """The line from where its term starts, and what stood before that."""
        if "&" in line:
            line = unescape(line)
        line, before = line.strip(), "none"
        if "'''" in line:
            line, before = _without_bold(line)
        if "//" in line and (link := EXTERNAL_LINK.search(line)) and not line[: link.start()].strip("'\""):
            line, before = f"{line[: link.start()]}{link[1]}{line[link.end() :]}", "external"
        if line[:1] != "[" and (ornament := syntax.ORNAMENT.match(line)):
            line, before = line[ornament.end() :], "mark"
        date = self._syntax.date.match(line)
        if date and (date[1] is not None or self._syntax.certain_date.search(date[0])):
            return line[date.end() :], "date" if len(date[0].rstrip(" .:-")) > 2 else "number"
        return line, before

    def _is_sentence(self, head: re.Match[str], rest: str, beyond: str, before: str, after: str) -> bool:
        """Whether a line is a statement. `beyond` is what follows the head and its parentheses."""
        text = head[0]
        if head[2] and not beyond:
            return False
        if after in ("year", "parenthesis") and not beyond and len(text) <= _LONGEST_CLAUSE_TITLE:
            return False  # a work's title may read as a clause, and then has its year or its maker after it
        outline = "○" if head[2] else syntax.ATOM.sub("○", text[:_CLAUSE_CHARS_READ].rstrip())
        if outline != "○":
            if (before == "date" and rest.endswith((".", "。"))) or self._syntax.clause.search(outline):
                return True
            if text.endswith(".") and outline.count(" ") > (0 if before == "date" else 4):
                return True
        if before == "date" and after == "colon" and rest.endswith((".", "。")):
            return True  # an event under its topic
        if not beyond or after in ("year", "dash", "colon") or self._syntax.name.fullmatch(outline):
            return False
        # A comma or a parenthesis may have cut a sentence short of its verb.
        following = syntax.ATOM.sub("○", syntax.PARENTHESIS.sub("", beyond[:_CLAUSE_CHARS_READ]))
        return self._syntax.clause.search(outline + syntax.GLOSS_START.split(following, 1)[0]) is not None

    def _link(self, head: re.Match[str], before: str, after: str) -> Item:
        quote, target, label, trail = head.group(1, 2, 3, 4)
        role: Role = "name"
        if label:
            text = plain(label).strip()
            if ", " in text and (name := " ".join(reversed(text.split(", ")))) in target:
                text = name  # Delano, Jane
            elif not quote and not target.startswith(text):
                role = "unknown"  # a title is already in the form to publish, where a label may be inflected
        elif target[0] == ":" or "#" in target[:-1]:
            return _BLANK
        else:
            text = target.replace("_", " ")
        if trail and trail not in ("s", "es"):
            text, role = text + trail, "unknown"
        term = self._term(text, role) if len(text) <= MAX_TERM_CHARS else ""
        return (
            Item(term, page_name(target), "linked title" if quote else "link", before, after)
            if term
            else _BLANK
        )

    def _phrase(self, head: str, before: str, after: str) -> Item:
        """The item whose head is more than one link, or none."""
        title = syntax.TITLE.match(head)
        if not title or syntax.GOES_ON.match(head, title.end()):
            title = self._syntax.title_inside.search(head)
        if title:
            before = "words" if title.start() else before
            return self._title(title[0], before, after if title.end() == len(head) else "words")
        text = plain(head)
        if len(text) > MAX_TERM_CHARS:
            return _SENTENCE
        if glued := self._syntax.glued.search(text):
            text, after = text[: glued.start()], "count"
        text = text.rstrip(".,*† ")
        if not text.isalpha() and (_NO_TERM.search(text) or not _HAS_LETTER.search(text)):
            return _BLANK
        link = LINK_PARTS.search(head) if "[" in head else None
        if link and text == plain(link[0]):
            return Item(self._term(text, "name"), page_name(link[1]), "link", before, after)
        form = "plain" if not link else "link first" if link.start() == 0 else "link inside"
        return Item(self._term(text, "unknown"), None, form, before, after)

    def _title(self, quoted: str, before: str, after: str) -> Item:
        inner = quoted[2:-2] if quoted[0] == "'" else quoted[1:-1]
        text = plain(inner).strip(' ,"')
        is_quotation = text.endswith((".", "。")) and len(text) > _LONGEST_CLAUSE_TITLE and "[[" not in inner
        if is_quotation or len(text) > MAX_TERM_CHARS or _NO_TERM.search(text):
            return _SENTENCE
        if link := LINK_PARTS.fullmatch(inner):
            return Item(self._term(text, "name"), page_name(link[1]), "linked title", before, after)
        return (
            Item(self._term(text, "name"), None, "title", before, after)
            if _HAS_LETTER.search(text)
            else _BLANK
        )

    def _members(self, text: str, before: str) -> list[Item]:
        """What a text enumerates, or nothing when it is no enumeration."""
        members, has_label = [], before == "label"
        spans = self._marked_spans(text, has_label) if text.startswith(_MARKED) else []
        if not spans and ("、" in text or ", " in text):
            spans = self._plain_spans(text, has_label)
        for span in spans:
            head = self._head(span)
            item = self._link(head, before, "member") if head[2] else self._phrase(span, before, "member")
            if item.term and not self._syntax.date.fullmatch(span):
                members.append(item)
        return members

    def _marked_spans(self, text: str, has_label: bool) -> list[str]:
        """Links and titles with nothing but conjunctions between them."""
        spans, position, only_commas = [], 0, True
        while member := syntax.MEMBER.match(text, position):
            spans.append(member[0])
            position = member.end()
            if not (joint := self._syntax.conjunction.match(text, position)):
                break
            position, only_commas = joint.end(), only_commas and joint[1] == ","
        # Two links around a comma are more often a town and its country than two of a kind.
        if len(spans) < (1 if has_label else self._fewest_members if only_commas else 2):
            return []
        is_complete = not self._head(text, position)[0].strip(" .")
        return spans if is_complete and not self._syntax.clause.search(text[position : position + 40]) else []

    def _plain_spans(self, text: str, has_label: bool) -> list[str]:
        """Short terms with nothing but commas between them."""
        fewest = self._fewest_members + (not has_label)
        if text.count("、") + text.count(", ") + 1 < fewest:
            return []
        spans = syntax.COMMA.split(syntax.PARENTHESIS.sub("", text))
        if len(spans) < fewest:
            return []
        for span in spans:
            outline = syntax.ATOM.sub("○", span)
            is_term = len(outline) <= _LONGEST_PLAIN_MEMBER and self._head(span)[0] == span
            if not is_term or span[:1].isdigit() or self._syntax.clause.search(outline):
                return []
        return [span.strip() for span in spans]


def _following(rest: str) -> tuple[str, str]:
    """The kind of text that follows a term, and that text from the end of its parentheses."""
    match: re.Match[str] = syntax.AFTER.match(rest)  # type: ignore[assignment]  # it can be empty
    return match.lastgroup or "none", rest[match.end(1) :]


def _without_bold(line: str) -> tuple[str, str]:
    """A line without bold marks. Where it starts in bold, the term ends with the bold text."""
    if not line.startswith("'''"):
        return line.replace("'''", ""), "none"
    bold, _, rest = line[3:].partition("'''")
    gap = "\t" if rest[:1] in " 　" and rest[1:2].isalpha() else ""
    return (bold + gap + rest.replace("'''", "")).strip(), "bold"
