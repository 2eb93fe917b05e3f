"""A game as text or as an image, with NumPy alone."""

from __future__ import annotations

import math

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


def _draw(game: Game) -> Image:
    image = np.full((_HEIGHT, _WIDTH, 3), _WOOD, dtype=np.uint8)
    for seat, (y, label_y, store_x) in enumerate([(146, 186, 491), (78, 23, 37)]):
        counts = game.observation(seat).tolist()
        for action in range(PITS):
            x = 104 + 64 * (action if seat == 0 else PITS - 1 - action)
            if seat == game.to_move and action in game.legal_actions():
                _ellipse(image, x, y, _PIT_RADIUS + 2, _PIT_RADIUS + 2, _PLAYABLE)
            _hollow(image, x, y, _PIT_RADIUS, counts[action])
            _number(image, x, label_y, counts[action])
        _hollow(image, store_x, _HEIGHT // 2, 62, counts[2 * PITS])
        _number(image, store_x, label_y, counts[2 * PITS])
    return image


def _hollow(image: Image, x: int, y: int, height: int, seeds: int) -> None:
    _ellipse(image, x, y, _PIT_RADIUS, height, _HOLLOW)
    spacing = 21 / math.sqrt(max(seeds, 12))
    for seed in range(seeds):
        distance, angle = spacing * math.sqrt(seed + 0.5), _GOLDEN_ANGLE * seed
        dx, dy = distance * math.cos(angle), distance * math.sin(angle) * height / _PIT_RADIUS
        _ellipse(image, x + round(dx), y + round(dy), 4, 4, _SEED)


def _ellipse(
    image: Image, x: int, y: int, width: int, height: int, colour: tuple[int, int, int]
) -> None:
    rows, columns = np.ogrid[-height : height + 1, -width : width + 1]
    inside = (columns / (width + 0.5)) ** 2 + (rows / (height + 0.5)) ** 2 <= 1
    image[y - height : y + height + 1, x - width : x + width + 1][inside] = colour


def _number(image: Image, centre: int, top: int, number: int) -> None:
    for place, digit in enumerate(str(number)):
        dots = np.array([[int(row) & bit for bit in (4, 2, 1)] for row in _DIGITS[int(digit)]])
        left = centre - 6 * len(str(number)) + 12 * place + 2
        image[top : top + 15, left : left + 9][dots.repeat(3, 0).repeat(3, 1) > 0] = _INK
