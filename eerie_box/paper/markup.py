"""A player's writing read as Markdown, for those who ask for that.

Every line break is kept. HTML and pictures stay text, so that nothing runs and nothing is fetched.
So do indented lines and `[Later]: this`, which Markdown would take for code and a hidden link.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from eerie_box.paper.spans import Span, Text

_LINK = "(?i:https?://|mailto:)"
_LEFT_ALONE = rf"(?<!`)(`++)[^`]*+\1(?!`)|\\.|<{_LINK}[^\s<>]*+>"
"""Code, an escaped character, or an address in angle brackets."""
_FIRST_HEADING = 4  # the journal's own take three levels


class Block(NamedTuple):
    kind: Literal["text", "heading", "break"]
    lines: list[Text]
    """An empty one stands between paragraphs."""
    depth: int = 0
    """How many quotations and lists it is inside."""
    marker: str = ""
    """The bullet or number of the list item that it opens."""


class _Dialect(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(re.match(_LINK, url))


_MARKDOWN = _Dialect("commonmark", {"html": False, "breaks": True, "maxNesting": 100})
_MARKDOWN.disable(["image", "code", "reference"])


def as_html(writing: str) -> str:
    tokens = _MARKDOWN.parse(writing)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = f"h{min(6, _FIRST_HEADING - 1 + int(token.tag[1]))}"
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def as_markdown(writing: str) -> str:
    """As it was typed, but with no HTML, and no code left open to swallow the next scene."""
    lines = [line.rstrip() for line in writing.strip().splitlines()]
    closing = []
    for token in _MARKDOWN.parse("\n".join([*lines, "", "What follows"])):
        start, end = token.map or (0, 0)
        if token.type == "fence" and end > len(lines) + 1:
            closing.append(token.markup)
        elif token.type == "inline" and start < len(lines):
            lines[start:end] = _kept_apart(list(map(_disarmed, lines[start:end])))
    return "\n".join(lines + closing)


def _disarmed(line: str) -> str:
    line = re.sub(r"^(\s*)(\[[^]^]*\]:)", r"\1\\\2", line)
    return re.sub(f"{_LEFT_ALONE}|<", lambda found: "&lt;" if found[0] == "<" else found[0], line)


def _kept_apart(lines: list[str]) -> list[str]:
    return [line if line.endswith("\\") else f"{line}  " for line in lines[:-1]] + lines[-1:]


def as_blocks(writing: str) -> list[Block]:
    """What the press is to set. Plain paragraphs that follow one another make one block."""
    blocks: list[Block] = []
    for block in _blocks(SyntaxTreeNode(_MARKDOWN.parse(writing)), 0):
        if blocks and block._replace(lines=[]) == blocks[-1]._replace(lines=[]) == _PLAIN:
            blocks[-1].lines.extend(["", *block.lines])
        else:
            blocks.append(block)
    return blocks


_PLAIN = Block("text", [])


def _blocks(parent: SyntaxTreeNode, depth: int) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "paragraph":
                yield Block("text", _lines(node), depth)
            case "heading":
                yield Block("heading", _lines(node), depth)
            case "fence":
                yield Block("text", [*node.content.splitlines()], depth + 1)
            case "hr":
                yield Block("break", [])
            case "list_item":
                first, *rest = [*_blocks(node, depth + 1)] or [Block("text", [], depth + 1)]
                marker = node.info + node.markup if node.info else "•"
                yield first._replace(marker=f"{marker} {first.marker}".strip())
                yield from rest
            case _:
                yield from _blocks(node, depth + (node.type == "blockquote"))


def _lines(paragraph: SyntaxTreeNode) -> list[Text]:
    lines: list[list[Span]] = [[]]
    open_tags = {"em": 0, "strong": 0}
    address = ""
    for token in paragraph.children[0].to_tokens()[0].children or ():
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
