"""Small workshop parts, for the sample of a randomised dataset."""

from __future__ import annotations

import math
from pathlib import Path

from shapes import Mesh, Paint, ball, box, disc, lathe, limb, placed, write_obj

STEEL = Paint("steel", (0.42, 0.44, 0.47), 0.9)
BRASS = Paint("brass", (0.62, 0.42, 0.10), 0.9)
BLACK = Paint("black", (0.025, 0.025, 0.03), 0.4)
CHINA = Paint("china", (0.10, 0.25, 0.55), 0.8)
RED = Paint("red", (0.55, 0.04, 0.03), 0.5)
YELLOW = Paint("yellow", (0.75, 0.55, 0.04), 0.4)
CARD = Paint("card", (0.45, 0.30, 0.16))


def ring(inner: float, outer: float, height: float, paint: Paint, segments: int = 28) -> Mesh:
    corners = [(inner, 0.0), (outer, 0.0), (outer, height), (inner, height)]
    return lathe([corners[0], *(corner for corner in corners[1:] for _ in range(2)), corners[0]], paint, segments)


def hexagon(size: float, low: float, high: float, paint: Paint) -> Mesh:
    """Three slabs, each as long as it is across the flats."""
    slab = box((size, size / math.sqrt(3), high - low), paint, (0, 0, (low + high) / 2))
    return [patch for turn in range(3) for patch in placed(slab, rpy=(0, 0, turn * math.pi / 3))]


def bolt() -> Mesh:
    thread = [(0.0085 + 0.0015 * (i % 2), 0.002 * i) for i in range(24)]
    return lathe([(0, 0), *thread, (0.0098, 0.048), (0.0098, 0.075)], STEEL, 14) + hexagon(0.03, 0.075, 0.088, STEEL)


def gear() -> Mesh:
    tooth = box((0.012, 0.006, 0.012), BRASS, (0.034, 0, 0.006))
    teeth = [patch for i in range(16) for patch in placed(tooth, rpy=(0, 0, i * math.pi / 8))]
    return ring(0.008, 0.031, 0.0122, BRASS) + ring(0.0078, 0.015, 0.022, BRASS) + teeth


def mug() -> Mesh:
    outside = [(0, 0), (0.033, 0), (0.033, 0), (0.038, 0.006), (0.04, 0.085), (0.0385, 0.087)]
    mesh = lathe([*outside, (0.037, 0.085), (0.034, 0.008), (0.034, 0.008), (0, 0.007)], CHINA, 28)
    angles = [math.pi * (i / 6 - 0.5) for i in range(7)]
    arc = [(0.042 + 0.023 * math.cos(a), 0.0, 0.046 + 0.025 * math.sin(a)) for a in angles]
    return mesh + [patch for a, b in zip(arc, arc[1:]) for patch in limb(a, b, (0.0045, 0.0045), CHINA, 8)]


def screwdriver() -> Mesh:
    handle = limb((0, 0, 0), (0.06, 0, 0), (0.014, 0.011), RED) + ball((0.006, 0.014, 0.014), BLACK, (0.068, 0, 0))
    shaft = limb((0.07, 0, 0), (0.135, 0, 0), (0.003, 0.003), STEEL, 8)
    return handle + shaft + box((0.014, 0.007, 0.002), STEEL, (0.14, 0, 0))


def tape() -> Mesh:
    return ring(0.028, 0.041, 0.025, YELLOW, 32) + placed(ring(0.025, 0.028, 0.0256, CARD, 32), (0, 0, -0.0003))


def bracket() -> Mesh:
    plates = box((0.07, 0.04, 0.004), STEEL, (0.035, 0, 0.002)) + box((0.004, 0.04, 0.05), STEEL, (0.002, 0, 0.029))
    brace = placed(box((0.045, 0.004, 0.004), STEEL), (0.019, 0, 0.019), (0, math.pi / 4, 0))
    feet = [patch for y in (-0.011, 0.011) for patch in placed(disc(0.004, 0, 0.006, BLACK, 10), (0.056, y, 0.0005))]
    return plates + brace + feet


def write(folder: Path) -> None:
    for make in (bolt, bracket, gear, mug, screwdriver, tape):
        write_obj(folder / f"{make.__name__}.obj", make())
