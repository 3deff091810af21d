"""A chessboard and its pieces, for the samples of markers."""

from __future__ import annotations

import math
from pathlib import Path

import numpy as np

import textures
from shapes import Floats, Mesh, Paint, box, lathe, write_obj

BOARD_SIDE = 0.49
SQUARE = 0.05
PLAIN = Paint("piece", (0.7, 0.7, 0.7), 0.3)
FOOT = [(0, 0), (0.017, 0), (0.017, 0), (0.0175, 0.004), (0.015, 0.008), (0.011, 0.011), (0.008, 0.017)]


def squares() -> Floats:
    x, y = (side * BOARD_SIDE / SQUARE - (BOARD_SIDE / SQUARE - 8) / 2 for side in textures.grid(784))
    dark = np.where(((np.floor(x) + np.floor(y)) % 2 == 1)[..., None], (112.0, 72, 46), (226.0, 200, 156))
    wood = np.where((np.maximum(abs(x - 4), abs(y - 4)) < 4)[..., None], dark, (140.0, 92, 56))
    grained: Floats = wood * (1 + 0.035 * textures.noise(784, 21, 0.9, stretch=14))[..., None]
    return grained


def head(radius: float, height: float) -> list[tuple[float, float]]:
    return [(radius * math.sin(a), height - radius * math.cos(a)) for a in np.linspace(0.6, math.pi, 7)]


def pawn() -> Mesh:
    return lathe([*FOOT, (0.0055, 0.028), (0.0105, 0.030), (0.0105, 0.032), *head(0.01, 0.041)], PLAIN, 20)


def rook() -> Mesh:
    tower = [(0.0095, 0.036), (0.0135, 0.042), (0.0135, 0.042), (0.0135, 0.055), (0.0135, 0.055), (0, 0.055)]
    return lathe([*FOOT, *tower], PLAIN, 20)


def king() -> Mesh:
    crown = [(0.0055, 0.046), (0.012, 0.049), (0.007, 0.053), (0.012, 0.068), (0.012, 0.068), (0, 0.072)]
    cross = box((0.004, 0.004, 0.016), PLAIN, (0, 0, 0.078)) + box((0.012, 0.004, 0.004), PLAIN, (0, 0, 0.08))
    return lathe([*FOOT, *crown], PLAIN, 20) + cross


def write(folder: Path) -> None:
    textures.save(folder / "board.jpg", squares())
    textures.save(folder / "table.jpg", textures.tinted((96, 122, 104), 1 + 0.015 * textures.noise(256, 22, 0.7)))
    board = Paint("board", (1, 1, 1), 0.1, "board.jpg")
    size, middle = (BOARD_SIDE, BOARD_SIDE, 0.016), (0, 0, -0.008)
    sides = box(size, Paint("edge", (0.22, 0.09, 0.035), 0.1), middle)[:-1]
    write_obj(folder / "board.obj", sides + box(size, board, middle)[-1:])
    table = Paint("table", (0.5, 0.5, 0.5), 0.05, "table.jpg")
    write_obj(folder / "table.obj", box((2.4, 2.0, 0.04), table, (0, 0.3, -0.02), tile=0.2))
    for make in (king, pawn, rook):
        write_obj(folder / f"{make.__name__}.obj", make())
