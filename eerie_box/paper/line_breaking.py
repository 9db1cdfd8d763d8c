"""Breaks a paragraph into lines that are as evenly filled as they can be."""

from collections.abc import Sequence
from math import inf

STUB = 0.8  # of a line left empty


def break_lines(
    words: Sequence[float], space: float, width: float, indent: float = 0
) -> list[tuple[int, int]]:
    """Given the widths of words, the start and end of each line.

    The breaks minimise the sum of the squares of what each line but the last leaves empty, since
    one very loose line looks worse than several slightly loose ones. A last line pays a little
    for being a mere stub.
    """
    count = len(words)
    cost = [inf] * count + [0.0]
    ends = [count] * count
    for start in reversed(range(count)):
        left = width + space - (0 if start else indent)
        for end in range(start + 1, count + 1):
            left -= words[end - 1] + space
            if left < 0 and end > start + 1:
                break
            total = cost[end] + (left if end < count else max(0, left - STUB * width)) ** 2
            if total <= cost[start]:
                cost[start], ends[start] = total, end
    lines, start = [], 0
    while start < count:
        lines.append((start, ends[start]))
        start = ends[start]
    return lines
