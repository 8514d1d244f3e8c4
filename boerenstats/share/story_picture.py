"""A story as a picture for a chat window."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from matplotlib.figure import Figure

from boerenstats.plots import lettering
from boerenstats.plots.style import colors_of, looks
from boerenstats.plots.theme import house_style
from boerenstats.scoring.rules import MOST_PLAYERS
from boerenstats.share import poster
from boerenstats.share.picture import picture_bytes
from boerenstats.share.poster import GREEN, INK, MARGIN, QUIET, ROOM, WIDTH, Band, Pen
from boerenstats.share.story import Prize, Result, Story
from boerenstats.stats.wording import UNKNOWN

# In points.
_NAME_AT, _COLUMN, _BAR, _GAP = 58.0, 42.0, 62.0, 12.0  # in the standings
_TITLE_ROOM = 104.0  # of a result
_LOWEST_CHART, _LABEL_WIDTH = 260.0, 90.0  # a chart grows to fit names wrapped at that width
_TILE_GAP, _TILE_PAD = 6.0, 8.0
_FOOT, _MOST_IN_A_SQUARE = 8.0, 8  # the second is in sentences
_TOP, _PADDING = 26.0, 9.0  # above a band's first line, and between its lines


def story_bytes(story: Story, format: str = "png") -> bytes:
    """The contents of a PNG, SVG or PDF file."""
    return picture_bytes(partial(story_figure, story), format)


@house_style()
def story_figure(story: Story) -> Figure:
    """Each part that a story has, one under the other."""
    story = story.abridged()
    bands = [_heading(story), _standings(story) if story.standings else _results(story.results)]
    if story.notes:
        bands.append(_small_print(story.notes))
    bands += _news(story)
    if story.standings and story.results:
        bands.append(_results(story.results))
    if story.chart:
        bands.append(poster.chart(story.chart, chart_height(story)))
    if story.prizes:
        bands.append(_awards(list(story.prizes.values()), story.words("review.awards")))
    if story.footnotes:
        bands.append(_small_print(story.footnotes))
    return poster.poster(bands)


@house_style()
def square_figure(story: Story) -> Figure:
    """The heading, the first of the standings or results, and as much of the news as fits."""
    top, rows = _heading(story), min(len(story.standings or story.results), MOST_PLAYERS)

    def middle(rows: int) -> list[Band]:
        shown = replace(story, posted=rows, notes=(), footnotes=()).abridged()
        table = _standings(shown) if story.standings else _results(story.results[-rows:])
        return [table, _small_print(shown.notes)] if shown.notes else [table]

    def spare(*bands: Band) -> float:
        return WIDTH - _FOOT - sum(band.height for band in (top, *bands))

    while rows > 1 and spare(*middle(rows)) < 0:
        rows -= 1
    bands = middle(rows)
    shorter = (_news(story, most) for most in range(_MOST_IN_A_SQUARE, -1, -1))
    bands += next((news for news in shorter if spare(*bands, *news) >= 0), [])
    space = Band(max(spare(*bands), 0) / len(bands) / 2, lambda pen: None)
    spaced = [one for band in bands for one in (space, band, space) if one.height]
    return poster.poster([top, *spaced, Band(_FOOT, lambda pen: None)])


def _heading(story: Story) -> Band:
    is_plain = story.title == story.words("share.game")
    title = story.emblem.name if is_plain and story.emblem.name else story.title
    above = " · ".join([title, *story.occasion])
    if "\n" in poster.fit(above, poster.room_beside(story.emblem), 10, bold=True).text:
        above = f"{title}\n{' · '.join(story.occasion)}"
    below = f"{story.subline}\n{story.rule}".strip()
    return poster.heading(above, story.headline, below, story.emblem)


def _news(story: Story, most: int | None = None) -> list[Band]:
    """The game's story and each season's. Of `most` sentences, they get one each in turn."""
    parts = [(season.name, "•", season.sentences) for season in story.seasons]
    parts.insert(0, ("", "★", [*filter(None, [story.course]), *story.highlights]))
    turns = sorted((at, -part) for part, (*_, told) in enumerate(parts) for at in range(len(told)))
    counts = Counter(-part for _, part in turns[:most])
    return [
        poster.remarks(told[: counts[part]], title, sign)
        for part, (title, sign, told) in enumerate(parts)
        if counts[part]
    ]


def chart_height(story: Story) -> float:
    """The points that its chart needs for the names at the ends of the lines."""
    names = (line.player for line in story.standings[:MOST_PLAYERS])
    labels = sum(poster.fit(name, _LABEL_WIDTH, 10).height for name in names)
    return max(_LOWEST_CHART, poster.AROUND_CHART + labels)


def _small_print(sentences: Sequence[str]) -> Band:
    block = poster.fit("\n".join(sentences), ROOM, 9.5, QUIET)
    return Band(block.height + 16, lambda pen: pen.stack(MARGIN, 8, [block]))


def _standings(story: Story) -> Band:
    """A line for each player: place, marker, name and figures. The last decides, and stands out."""
    lines, columns = story.standings, story.columns
    styles = looks((line.player for line in lines), colors_of(story.rounds))
    ends: list[float] = []  # of the columns
    left = WIDTH - MARGIN
    for cells in reversed(columns.values()):
        ends.insert(0, left)
        left -= max(_COLUMN, _GAP + max(lettering.width(cell, 12, bold=True) for cell in cells))
    if any(line.bids for line in lines):
        left -= _BAR
    room = left - _NAME_AT - _GAP / 2
    names = [poster.fit(line.player, room, 12, bold=line.place == 1) for line in lines]

    def draw(pen: Pen) -> None:
        for end, heading in zip(ends, columns, strict=True):
            pen.write(end, 17, heading, 8.5, QUIET, ha="right")
        y = _TOP
        for line, name, *cells in zip(lines, names, *columns.values(), strict=True):
            middle, look = y + (name.height + _PADDING) / 2, styles[line.player]
            pen.fill(MARGIN, y, ROOM, 0.6, poster.LINE)
            pen.write(MARGIN + 15, middle, str(line.place or UNKNOWN), 11, QUIET, ha="right")
            pen.mark(_NAME_AT - 12, middle, look)
            pen.stack(_NAME_AT, y + _PADDING / 2, [name])
            if line.bids:
                pen.fill(left, middle - 3.5, _BAR, 7, poster.WASH, 3.5)
                pen.fill(left, middle - 3.5, _BAR * line.made / line.bids, 7, look.color, 3.5)
            for end, cell in zip(ends[:-1], cells, strict=False):
                pen.write(end, middle, cell, 10, QUIET, ha="right")
            pen.write(ends[-1], middle, cells[-1], 12, ha="right", weight=name.weight)
            y += name.height + _PADDING

    return Band(_TOP + poster.height_of(names, _PADDING) + 4, draw)


def _results(results: Sequence[Result]) -> Band:
    """For each game its title, and beside that who won, above the others."""
    left = MARGIN + _TITLE_ROOM + _GAP
    room, rows = WIDTH - MARGIN - left, []
    for result in results:
        title = poster.fit(result.title, _TITLE_ROOM, 9.5, QUIET)
        blocks = [poster.fit(result.winners, room, 11, bold=True)]
        if result.others:  # no line ends between a name and its total
            others = ("\N{NO-BREAK SPACE}".join(other.rsplit(" ", 1)) for other in result.others)
            blocks.append(poster.fit(", ".join(others), room, 10))
        rows.append((title, blocks, max(title.height, poster.height_of(blocks)) + _PADDING))

    def draw(pen: Pen) -> None:
        y = 6.0
        for title, blocks, height in rows:
            pen.fill(MARGIN, y, ROOM, 0.6, poster.LINE)
            pen.stack(MARGIN, y + _PADDING / 2 + 1, [title])
            pen.stack(left, y + _PADDING / 2, blocks)
            y += height

    return Band(sum(height for _, _, height in rows) + 12, draw)


def _awards(prizes: list[Prize], heading: str) -> Band:
    """A tile for each award, two abreast."""
    wide = (ROOM - _TILE_GAP) / 2
    fit = partial(poster.fit, room=wide - 2 * _TILE_PAD)
    tiles = [
        [
            fit(prize.name, size=9, color=GREEN, bold=True),
            fit(prize.players, size=12, color=INK, bold=True),
            fit(prize.result, size=8.5, color=QUIET),
        ]
        for prize in prizes
    ]
    pairs = [tiles[at : at + 2] for at in range(0, len(tiles), 2)]
    heights = [_TILE_PAD + max(poster.height_of(tile, 2) for tile in pair) + 4 for pair in pairs]

    def draw(pen: Pen) -> None:
        pen.write(WIDTH / 2, 14, heading, 11.5, ha="center", weight="bold")
        y = _TOP
        for pair, height in zip(pairs, heights, strict=True):
            for side, tile in enumerate(pair):
                x = MARGIN + side * (wide + _TILE_GAP)
                pen.fill(x, y, wide, height, poster.WASH, corner=9)
                pen.stack(x + _TILE_PAD, y + _TILE_PAD, tile, gap=2)
            y += height + _TILE_GAP

    return Band(_TOP + sum(heights) + len(pairs) * _TILE_GAP + MARGIN - _TILE_GAP, draw)
