"""What a table's first lines show: its separator, its header, its body and its decimal mark."""

import collections
import itertools
import re
import statistics

from tutor.language import _
from tutor.reading.column import MISSING

Rows = dict[int, list[str]]  # by line, each padded with "" to one length

NUMBER = re.compile(r"[-+(]?[.,]?\d([\d.,'’]| \d{3}\b)*(?<!,)([eE][-+]?\d+)?[-)]?").fullmatch
FRACTION_OR_THOUSANDS = re.compile(r"[-+(]?[1-9]\d{0,2}[.,]\d{3}[-)]?").fullmatch
WORDS_BETWEEN_TABS = re.compile(r"(?=.*\t).*([^\W\d] \d|\d [^\W\d])").match  # as in "Sample 17"


def split_by(lines: list[str], quote: str) -> tuple[str, int]:
    """The mark that lays bare the most numbers in rows of one length, and its rows' usual width."""
    votes = collections.Counter[tuple[str, int]]()
    for mark, line in itertools.product("\t;|, ", lines):  # on a tie, the first
        cells = pieces(line.rstrip(mark + "\n"), mark, quote)
        if len(cells) > 1 and not (mark == " " and WORDS_BETWEEN_TABS(line)):
            votes[mark, len(cells)] += 1 + 1000 * sum(map(bool, map(NUMBER, cells[:50])))
    if not votes:
        raise ValueError(_("It has one column, or is not split by , ; | tabs or spaces."))
    mark, least = max(votes, key=votes.__getitem__)
    widths = [len(pieces(line, mark, quote)) for line in lines]
    return mark, max(statistics.multimode(width for width in widths if width >= least))


def pieces(line: str, mark: str, quote: str) -> list[str]:
    """Roughly a line's cells, to count them: pandas pads every row to one length."""
    line = re.sub(f"{quote}(.*?){quote}", lambda cell: cell[1].replace(mark, "") or "?", line)
    return [piece.strip() for piece in line.split(None if mark == " " else mark)]


def body(rows: Rows, width: int) -> tuple[int, list[int]]:
    """The line of the first row of data, and the indices of the columns that hold words."""
    full = _full(rows)
    numeric = [row for row in full.values() if any(map(NUMBER, row))]
    columns = list(zip(*(numeric or full.values()), strict=True))[:width]
    words = [i for i, cells in enumerate(columns) if _are_words(cells)]
    data = (line for line, row in full.items() if _is_data(row[:width], columns, words))
    return next(data, min(full) + 1), words


def header_line(rows: Rows, first: int, width: int) -> int | None:
    """Of the lines above the body, the last of those with the most different cells."""
    above = [line for line in reversed(_full(rows)) if line < first]
    above = [line for line in above if not any(rows[line][width + 1 :])]
    return max(above, key=lambda line: len(set(rows[line]) - {""}), default=None)


def decimal_mark(rows: Rows, separator: str) -> str:
    """The mark that the numbers show. A file that leaves it open is refused."""
    numbers = [cell for row in _full(rows).values() for cell in row if NUMBER(cell)]
    for mark, other in (".,", ",."):
        for number in numbers:
            is_last_mark = number.count(mark) == 1 and number.rfind(mark) > number.rfind(other)
            if is_last_mark and not FRACTION_OR_THOUSANDS(number):
                return mark
    for number in filter(FRACTION_OR_THOUSANDS, numbers):
        if "," in number or separator == ";":  # where semicolons are used, 1.234 may be whole
            problem = _(
                "{number} could be a fraction or over a thousand. Say which with --decimal."
            )
            raise ValueError(problem.format(number=number))
    return "," if separator == ";" and any(number.count(".") > 1 for number in numbers) else "."


def _full(rows: Rows) -> Rows:
    """The rows that are no mere title: they fill over half as many cells as is usual."""
    counts = {line: len(row) - row.count("") for line, row in rows.items()}
    usual = statistics.median_high(counts.values())
    return {line: row for line, row in rows.items() if 2 * counts[line] > usual}


def _are_words(cells: tuple[str, ...]) -> bool:
    filled = [cell for cell in cells if cell not in MISSING]
    return 2 * sum(map(bool, map(NUMBER, filled))) < len(filled) or "+" in filled


def _is_data(row: list[str], columns: list[tuple[str, ...]], words: list[int]) -> bool:
    recurs = [cells.count(cell) > 1 for cell, cells in zip(row, columns, strict=True) if cell]
    if len(words) == len(columns):
        return 2 * sum(recurs) >= len(row)
    if _is_numbered(row[:-1]) and not recurs[-1] and len(set(columns[-1])) > 2:
        return False
    cells = [cell for i, cell in enumerate(row) if i not in words and cell not in MISSING]
    return any(map(NUMBER, cells)) and (all(map(NUMBER, cells)) or recurs[-1])


def _is_numbered(headings: list[str]) -> bool:
    """Whether they run 0, 1, … or 1, 2, 3, …, as pandas and others head unnamed columns."""
    counts = [str(number) for number in range(len(headings) + 1)]
    if headings and not headings[0].isdecimal():  # the heading of an index
        headings = headings[1:]
    size = len(headings)
    return (size > 1 and headings == counts[:size]) or (size > 2 and headings == counts[1:][:size])
