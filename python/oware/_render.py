"""A game as text, as an image or as SVG, with NumPy alone."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from oware._native import Game
from oware._types import PITS
from oware.errors import SettingError

RENDER_MODES = ["ansi", "rgb_array"]
Image = NDArray[np.uint8]

_WIDTH, _HEIGHT, _PIT_RADIUS = 528, 224, 29
_WOOD, _HOLLOW, _SEED, _INK = (138, 90, 43), (82, 50, 26), (223, 230, 200), (246, 234, 210)
_PLAYABLE = (255, 209, 102)
_Ellipse = tuple[int, int, int, int, tuple[int, int, int]]
"""Its centre, its two radii and its colour."""
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
# Each digit is five rows of three dots, one octal figure to a row.
_DIGITS = ["75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717"]


def check_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise SettingError(f"render_mode must be 'ansi', 'rgb_array' or None, not {mode!r}")
    return mode


def render(game: Game, mode: str | None) -> str | Image | None:
    if mode is None:
        return None
    return str(game) if mode == "ansi" else _draw(game)


def svg(game: Game) -> str:
    """The board for a notebook."""
    parts = [f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="28" fill="rgb{_WOOD}"/>']
    for shapes, (x, top, name, seeds) in _hollows(game):
        ellipse = '<ellipse cx="{}" cy="{}" rx="{}" ry="{}" fill="rgb{}"/>'
        parts += [ellipse.format(*shape) for shape in shapes]
        parts.append(f'<text x="{x}" y="{top + 12}">{name} · {seeds}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" font-size="13" '
        f'text-anchor="middle" fill="rgb{_INK}">{"".join(parts)}</svg>'
    )


def _draw(game: Game) -> Image:
    image = np.full((_HEIGHT, _WIDTH, 3), _WOOD, dtype=np.uint8)
    for shapes, (centre, top, _, seeds) in _hollows(game):
        for x, y, width, height, colour in shapes:
            rows, columns = np.ogrid[-height : height + 1, -width : width + 1]
            inside = (columns / (width + 0.5)) ** 2 + (rows / (height + 0.5)) ** 2 <= 1
            image[y - height : y + height + 1, x - width : x + width + 1][inside] = colour
        for place, digit in enumerate(str(seeds)):
            dots = np.array([[int(row) & bit for bit in (4, 2, 1)] for row in _DIGITS[int(digit)]])
            left = centre - 6 * len(str(seeds)) + 12 * place + 2
            image[top : top + 15, left : left + 9][dots.repeat(3, 0).repeat(3, 1) > 0] = _INK
    return image


def _hollows(game: Game) -> Iterator[tuple[list[_Ellipse], tuple[int, int, str, int]]]:
    """Each pit and store: its shapes, and its label's centre, top, name and count."""
    for seat, (y, label_y, store_x) in enumerate([(146, 186, 491), (78, 23, 37)]):
        counts = game.observation(seat).tolist()
        for action, name in enumerate(("ABCDEF", "abcdef")[seat]):
            x = 104 + 64 * (action if seat == 0 else PITS - 1 - action)
            shapes = _hollow(x, y, _PIT_RADIUS, counts[action])
            if seat == game.to_move and action in game.legal_actions():
                shapes.insert(0, (x, y, _PIT_RADIUS + 2, _PIT_RADIUS + 2, _PLAYABLE))
            yield shapes, (x, label_y, name, counts[action])
        store = counts[2 * PITS]
        yield _hollow(store_x, _HEIGHT // 2, 62, store), (store_x, label_y, "SN"[seat], store)


def _hollow(x: int, y: int, height: int, seeds: int) -> list[_Ellipse]:
    """A pit or store, with its seeds in a sunflower spiral."""
    shapes, spacing = [(x, y, _PIT_RADIUS, height, _HOLLOW)], 21 / math.sqrt(max(seeds, 12))
    for seed in range(seeds):
        distance, angle = spacing * math.sqrt(seed + 0.5), _GOLDEN_ANGLE * seed
        dx, dy = distance * math.cos(angle), distance * math.sin(angle) * height / _PIT_RADIUS
        shapes.append((x + round(dx), y + round(dy), 4, 4, _SEED))
    return shapes
