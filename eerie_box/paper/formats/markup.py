"""A player's writing read as Markdown, for those who ask for that.

It is read here once, and every format is written from the same blocks. Only what a journal needs
is taken for Markdown. All else stays as it was typed, so nothing runs, nothing is fetched, no word
is hidden and no number changes.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from eerie_box.paper.typesetting.text import Span, Text

_FIRST_HEADING = 4  # the journal's own take three levels
_DEEPEST = 10  # a quotation is one level deep, and a list is two
_SCHEME = "(?i:https?://|mailto:)"
_IN_ADDRESS = r"(?!&#?\w+;)[^\s<>()\\]"
_LINK = rf"\[(?!\s*\])[^\[\]`<\\]+\]\({_SCHEME}(?:{_IN_ADDRESS}|\((?:{_IN_ADDRESS})*\))+\)"
_AS_TYPED = re.compile(rf"(?<=!)\[|(?!{_LINK})\[|(?<=\d)\*++(?=\d)")
"""The bracket of a picture, or of anything but a plain link. The stars of 2*3*4."""


class Block(NamedTuple):
    kind: Literal["text", "heading", "code", "break", "quotation", "list", "item"]
    words: Sequence[Token] = ()
    blocks: Sequence["Block"] = ()
    """What is inside a quotation, a list or an item."""
    marker: str = ""
    """An item's bullet or number, or a heading's number signs."""


def read_markup(writing: str) -> list[Block]:
    lines = (line.rstrip() for line in writing.splitlines())
    tokens = _MARKDOWN.block.parse("\n".join(lines), _MARKDOWN, {}, [])
    return list(_blocks(SyntaxTreeNode(tokens or [])))


def _blocks(parent: SyntaxTreeNode) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "paragraph":
                yield Block("text", _words(node))
            case "heading":
                level = min(6, _FIRST_HEADING - 1 + int(node.tag[1]))
                yield Block("heading", _words(node), marker="#" * level)
            case "fence":
                code = f"{node.info.strip()}\n{node.content}".strip("\n")
                yield Block("code", [_text(code)])
            case "hr":
                yield Block("break")
            case "blockquote":
                yield Block("quotation", blocks=list(_blocks(node)))
            case "list_item":
                yield Block("item", blocks=list(_blocks(node)), marker=node.info + node.markup)
            case "ordered_list" if not _keeps_its_numbers(node):
                for item in _blocks(node):
                    yield from _unlisted(item)
            case _:
                yield Block("list", blocks=list(_blocks(node)))


def _words(node: SyntaxTreeNode) -> list[Token]:
    """These are kept out of the tree, as emphasis can nest deeper than Python can recurse."""
    return _MARKDOWN.parseInline(node.children[0].content)[0].children or []


def _text(words: str) -> Token:
    return Token("text", "", 0, content=words)


def _keeps_its_numbers(listing: SyntaxTreeNode) -> bool:
    """A reader counts up from the first, and on into any list that follows. A year is too wide."""
    numbers, before = [item.info for item in listing.children], listing.previous_sibling
    first = int(numbers[0])
    counts_up = numbers == [str(first + n) for n in range(len(numbers))]
    return counts_up and first < 100 and not (before and before.type == listing.type)


def _unlisted(item: Block) -> Iterator[Block]:
    """A paragraph that starts with the item's number, and anything else set in beneath it."""
    words, rest = [_text(item.marker)], item.blocks
    if rest and rest[0].kind == "text":
        words, rest = [_text(f"{item.marker} "), *rest[0].words], rest[1:]
    yield Block("text", words)
    if rest:
        yield Block("quotation", blocks=rest)


def as_html(words: Sequence[Token]) -> str:
    return str(_MARKDOWN.renderer.render(words, _MARKDOWN.options, {}))


def as_lines(words: Sequence[Token]) -> list[Text]:
    """The lines, for the typesetter."""
    lines: list[list[Span]] = [[]]
    open_tags = {"em": 0, "strong": 0}
    address = ""
    for token in words:
        if token.tag in open_tags:
            open_tags[token.tag] += token.nesting
        elif token.tag == "br":
            lines.append([])
        elif token.type == "link_open":  # paper cannot be tapped, so the address follows
            address = "" if token.info == "auto" else f" ({token.attrs['href']})"
        else:
            text = address if token.type == "link_close" else token.content
            lines[-1].append(Span(text, open_tags["em"] % 2 == 1, open_tags["strong"] > 0))
    return [tuple(line) for line in lines]


class _Dialect(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(re.match(_SCHEME, url))

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link


def _plain_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Takes for a paragraph what is nested too deep, and what only looks like a fence."""
    start, stop = state.bMarks[line] + state.tShift[line], state.eMarks[line]
    is_plain = state.level >= _DEEPEST or _is_divider(state.src, start, stop)
    return is_plain and paragraph(state, line, end, silent)


def _is_divider(source: str, start: int, stop: int) -> bool:
    """A true fence names at most a language, and is closed."""
    if not (fence := re.fullmatch(r"(`{3,}|~{3,})([^`]*)", source[start:stop])):
        return False
    closing = re.compile(rf"\n[\t >]*+{fence[1]}+$", re.MULTILINE)
    return not (re.fullmatch(r" *[\w+#-]*", fence[2]) and closing.search(source, stop))


def _plain_marks(state: StateInline, silent: bool) -> bool:
    if marks := _AS_TYPED.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else marks[0]
        state.pos = marks.end()
    return bool(marks)


_MARKDOWN = _Dialect("commonmark", {"html": False, "breaks": True, "maxNesting": 2 * _DEEPEST})
_MARKDOWN.disable(["image", "code", "reference", "entity"])
_MARKDOWN.block.ruler.before("fence", "plain_line", _plain_line)
_MARKDOWN.inline.ruler.before("emphasis", "plain_marks", _plain_marks)
