"""Seamless textures, made from seeded noise. Colours are sRGB levels."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from PIL import Image

from shapes import Floats, Triple


def noise(size: int, seed: int, roughness: float, stretch: float = 1.0) -> Floats:
    """Tiling noise with deviation 1. Lower roughness gives finer grain; `stretch` draws it out along x."""
    white = np.random.default_rng(seed).standard_normal((size, size))
    fx, fy = np.meshgrid(np.fft.fftfreq(size, 1.0) * stretch, np.fft.fftfreq(size, 1.0))
    field: Floats = np.fft.ifft2(np.fft.fft2(white) / np.maximum(np.hypot(fx, fy), 2 / size) ** roughness).real
    field -= field.mean()
    field /= field.std()
    return field


def grid(size: int) -> list[Floats]:
    """x and y from 0 to 1, with y down."""
    return list(np.meshgrid((np.arange(size) + 0.5) / size, (np.arange(size) + 0.5) / size))


def tinted(colour: Triple, brightness: Floats) -> Floats:
    return brightness[..., None] * np.array(colour, dtype=np.float64)


def courses(size: int, columns: int, rows: int, joint: float, stagger: float, seed: int) -> tuple[Floats, Floats]:
    """For slabs or bricks: a random shade for each, and 1 in the joints between them."""
    x, y = grid(size)
    row = np.floor(y * rows)
    along = (x * columns + stagger * (row % 2)) % columns
    shades = np.random.default_rng(seed).standard_normal((rows, columns))[row.astype(int), along.astype(int)]
    to_edge = np.minimum((0.5 - abs(along % 1 - 0.5)) / columns, (0.5 - abs(y * rows % 1 - 0.5)) / rows)
    return shades, np.clip((joint - to_edge) * size + 0.5, 0, 1)


def paving() -> Floats:
    shades, joints = courses(1024, 4, 4, 0.0016, 0, 1)
    wear = 0.035 * noise(1024, 2, 1.3) + 0.022 * noise(1024, 3, 0.3)
    return tinted((168, 165, 158), (1 + 0.028 * shades + wear) * (1 - 0.42 * joints))


def bricks() -> Floats:
    shades, joints = courses(512, 7, 22, 0.004, 0.5, 4)
    clay = tinted((165, 96, 74), 1 + 0.08 * shades + 0.05 * noise(512, 5, 0.7))
    return clay + (np.array((190, 182, 170)) - clay) * joints[..., None]


def planks() -> Floats:
    shades, joints = courses(512, 1, 6, 0.004, 0, 6)
    grain = 0.06 * noise(512, 7, 0.9, stretch=25) + 0.02 * noise(512, 8, 1.5)
    return tinted((200, 160, 108), (1 + 0.05 * shades + grain) * (1 - 0.55 * joints))


def timber() -> Floats:
    return tinted((178, 134, 84), 1 + 0.05 * noise(256, 9, 0.9, stretch=8))


def leaves() -> Floats:
    return tinted((84, 122, 56), 1 + 0.2 * noise(256, 10, 0.8))


def concrete() -> Floats:
    return tinted((172, 170, 164), 1 + 0.05 * noise(256, 13, 1.1) + 0.03 * noise(256, 14, 0.2))


def dust() -> Floats:
    return tinted((146, 134, 118), 1 + 0.06 * noise(512, 15, 1.2) + 0.05 * noise(512, 16, 0.4))


def mottled_heat() -> Floats:
    """A heat signature for ground and stone that have dried and cooled unevenly."""
    return tinted((128, 128, 128), 1 + 0.3 * noise(128, 17, 1.4))


def solar_cells() -> Floats:
    shades, joints = courses(512, 6, 5, 0.005, 0, 11)
    wires = abs(grid(512)[1] * 15 % 1 - 0.5) < 0.025
    cells = tinted((26, 44, 98), 1 + 0.05 * shades + 0.04 * noise(512, 12, 0.8) + 0.8 * wires)
    return cells + (np.array((186, 194, 204)) - cells) * joints[..., None]


def hazard_stripes() -> Floats:
    x, y = grid(128)
    return np.where(((x + y) % 1 < 0.5)[..., None], np.array((240.0, 190, 30)), np.array((36.0, 36, 38)))


def engine_heat() -> Floats:
    """A heat signature: hottest over the engine, with the louvres showing."""
    x, y = grid(128)
    glow = np.exp(-((x - 0.62) ** 2 / 0.09 + (y - 0.45) ** 2 / 0.14))
    return tinted((255, 255, 255), glow * (0.9 + 0.1 * np.sin(y * 50)))


def save(path: Path, levels: Floats) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.clip(levels, 0, 255).round().astype(np.uint8)).save(path, quality=86, optimize=True)
