"""The sample rover's meshes, each in its link's frame."""

from __future__ import annotations

import math
from pathlib import Path

import textures
from shapes import Mesh, Paint, ball, box, disc, lathe, limb, placed, write_obj

SHELL = Paint("shell", (0.82, 0.83, 0.84), 0.8)
ORANGE = Paint("orange", (0.9, 0.24, 0.02), 0.8)
GRAPHITE = Paint("graphite", (0.035, 0.038, 0.045), 0.5)
ALLOY = Paint("alloy", (0.42, 0.44, 0.47), 1.0)
RUBBER = Paint("rubber", (0.022, 0.022, 0.024))
GLASS = Paint("glass", (0.01, 0.03, 0.09), 1.0)
LAMP = Paint("lamp", (1.0, 0.95, 0.75), 1.0)
SOLAR = Paint("solar", (1, 1, 1), 1.0, "solar.jpg")
STRIPES = Paint("stripes", (1, 1, 1), 0.3, "stripes.png")
FORWARD = (0, math.pi / 2, 0)


def chassis() -> Mesh:
    mesh = box((0.74, 0.40, 0.11), GRAPHITE, (0, 0, 0.0), 0.03)
    mesh += box((0.80, 0.46, 0.07), ORANGE, (0, 0, 0.075), 0.03)
    mesh += box((0.76, 0.43, 0.12), SHELL, (0, 0, 0.14), 0.045)
    mesh += box((0.44, 0.37, 0.014), ALLOY, (-0.12, 0, 0.207), 0.006)
    mesh += box((0.42, 0.35, 0.004), SOLAR, (-0.12, 0, 0.215))
    for side in (-1, 1):
        mesh += box((0.04, 0.44, 0.055), STRIPES, (side * 0.41, 0, 0.0), 0.012, tile=0.09)
        mesh += box((0.02, 0.085, 0.028), LAMP, (0.375, side * 0.125, 0.143), 0.009)
        for x in (-0.26, 0.26):
            mesh += limb((x * 0.3, side * 0.215, 0.02), (x, side * 0.225, -0.06), (0.022, 0.028), ALLOY)
    mesh += placed(disc(0.05, 0.195, 0.225, GRAPHITE) + disc(0.02, 0.2, 0.62, ALLOY, 16), (0.22, 0, 0))
    mesh += limb((-0.35, 0.16, 0.19), (-0.37, 0.16, 0.5), (0.006, 0.003), GRAPHITE, 8)
    return mesh + ball((0.012, 0.012, 0.012), ORANGE, (-0.37, 0.16, 0.5), 8)


def wheel() -> Mesh:
    """Its axle is along Y, and its tread touches a circle of 0.15 m."""
    tyre = [(0.085, -0.045), (0.11, -0.056), (0.133, -0.05), (0.141, -0.03)]
    mesh = lathe(tyre + [(r, -z) for r, z in reversed(tyre)], RUBBER, 28)
    mesh += disc(0.088, -0.036, 0.036, ORANGE, 28) + disc(0.03, -0.05, 0.05, ALLOY, 12)
    for i in range(32):
        lug = placed(box((0.016, 0.022, 0.05), RUBBER), (0.1405, 0, 0.022 * (-1) ** i), (0.45 * (-1) ** i, 0, 0))
        mesh += placed(lug, rpy=(0, 0, i * math.pi / 16))
    for i in range(6):
        mesh += placed(box((0.06, 0.014, 0.084), GRAPHITE, (0.055, 0, 0)), rpy=(0, 0, i * math.pi / 3))
    return placed(mesh, rpy=(math.pi / 2, 0, 0))


def head() -> Mesh:
    """The lenses end 0.062 m ahead of its centre."""
    mesh = box((0.11, 0.27, 0.1), SHELL, radius=0.025) + box((0.02, 0.235, 0.068), GRAPHITE, (0.047, 0, 0), 0.01)
    mesh += box((0.13, 0.25, 0.01), ORANGE, (0.008, 0, 0.052), 0.005) + disc(0.032, -0.075, -0.04, GRAPHITE, 16)
    for y, radius in ((0, 0.026), (0.075, 0.017), (-0.075, 0.02)):
        mesh += placed(disc(radius, 0.05, 0.061, ALLOY) + disc(radius * 0.76, 0.05, 0.062, GLASS), (0, y, 0), FORWARD)
    return mesh


def write(folder: Path) -> None:
    for make in (chassis, wheel, head):
        write_obj(folder / f"{make.__name__}.obj", make())
    textures.save(folder / "solar.jpg", textures.solar_cells())
    textures.save(folder / "stripes.png", textures.hazard_stripes())
