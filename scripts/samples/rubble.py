"""The meshes of the rubble world: debris, and people in four poses. Each rests on z = 0."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import textures
from shapes import Mesh, Paint, Triple, ball, box, limb, placed, write_obj

CONCRETE = Paint("concrete", (1, 1, 1), 0, "concrete.jpg")
BRICK = Paint("brick", (0.36, 0.15, 0.09))
RUST = Paint("rust", (0.12, 0.05, 0.03))
BOOT = Paint("boot", (0.03, 0.025, 0.02))


@dataclass(frozen=True)
class Figure:
    """Where the joints are. Arms run elbow, wrist and legs knee, ankle, toe; the left of each comes first."""

    hips: Triple
    chest: Triple
    head: Triple
    leftward: Triple
    arms: tuple[tuple[Triple, Triple], tuple[Triple, Triple]]
    legs: tuple[tuple[Triple, Triple, Triple], tuple[Triple, Triple, Triple]]
    shirt: tuple[float, float, float]
    tone: tuple[float, float, float]

    def beside(self, joint: Triple, metres: float) -> Triple:
        return [float(v) for v in np.array(joint) + np.array(self.leftward) * metres]

    def clothes(self) -> Mesh:
        shirt, trousers = Paint("shirt", self.shirt), Paint("trousers", (0.04, 0.06, 0.11))
        mesh = limb(self.beside(self.hips, 0.07), self.beside(self.hips, -0.07), (0.11, 0.11), trousers)
        mesh += limb(self.beside(self.chest, 0.13), self.beside(self.chest, -0.13), (0.085, 0.085), shirt)
        for side, (elbow, _), (knee, ankle, toe) in zip((1, -1), self.arms, self.legs):
            flank = self.beside(self.hips, side * 0.05), self.beside(self.chest, side * 0.07)
            mesh += limb(*flank, (0.105, 0.11), shirt)
            mesh += limb(self.beside(self.chest, side * 0.19), elbow, (0.058, 0.047), shirt)
            mesh += limb(self.beside(self.hips, side * 0.085), knee, (0.088, 0.064), trousers)
            mesh += limb(knee, ankle, (0.064, 0.048), trousers) + limb(ankle, toe, (0.052, 0.04), BOOT)
        return mesh

    def skin(self) -> Mesh:
        skin = Paint("skin", self.tone, 0.2)
        crown = np.array(self.head) + (np.array(self.head) - np.array(self.chest)) * 0.16
        mesh = limb(self.chest, self.head, (0.05, 0.046), skin) + limb(self.head, list(crown), (0.082, 0.09), skin, 16)
        for elbow, wrist in self.arms:
            fingers = np.array(wrist) + (np.array(wrist) - np.array(elbow)) * 0.4
            mesh += limb(elbow, wrist, (0.042, 0.027), skin) + limb(wrist, list(fingers), (0.033, 0.028), skin, 8)
        return mesh


FIGURES = {
    "lying": Figure(
        (0, 0, 0.11), (0.48, 0, 0.11), (0.72, 0.03, 0.1), (0, 1, 0),
        (((0.55, 0.47, 0.05), (0.8, 0.53, 0.04)), ((0.22, -0.3, 0.05), (-0.02, -0.38, 0.04))),
        (((-0.36, 0.17, 0.33), (-0.68, 0.17, 0.06), (-0.86, 0.2, 0.05)),
         ((-0.44, -0.13, 0.07), (-0.86, -0.18, 0.05), (-0.9, -0.25, 0.2))),
        (0.55, 0.08, 0.05), (0.52, 0.29, 0.18),
    ),
    "sitting": Figure(
        (0, 0, 0.11), (-0.1, 0, 0.58), (-0.06, 0.02, 0.82), (0, 1, 0),
        (((0.12, 0.25, 0.42), (0.36, 0.16, 0.47)), ((-0.08, -0.28, 0.3), (0.03, -0.34, 0.07))),
        (((0.33, 0.14, 0.4), (0.58, 0.14, 0.06), (0.76, 0.16, 0.05)),
         ((0.44, -0.14, 0.08), (0.86, -0.2, 0.05), (0.91, -0.25, 0.2))),
        (0.1, 0.28, 0.5), (0.25, 0.12, 0.07),
    ),
    "curled": Figure(
        (0, 0, 0.18), (0.46, 0.1, 0.24), (0.68, 0.2, 0.14), (0, 0, 1),
        (((0.36, 0.36, 0.3), (0.55, 0.45, 0.12)), ((0.5, 0.36, 0.05), (0.73, 0.42, 0.04))),
        (((0.05, 0.43, 0.19), (-0.35, 0.33, 0.15), (-0.42, 0.5, 0.1)),
         ((-0.1, 0.42, 0.07), (-0.46, 0.2, 0.05), (-0.57, 0.34, 0.05))),
        (0.5, 0.45, 0.1), (0.6, 0.38, 0.27),
    ),
    "waving": Figure(
        (0, 0, 0.93), (0.02, 0, 1.41), (0.04, 0, 1.65), (0, 1, 0),
        (((0.04, 0.42, 1.58), (0.07, 0.47, 1.84)), ((0, -0.26, 1.13), (0.08, -0.28, 0.89))),
        (((0.04, 0.13, 0.5), (0, 0.15, 0.06), (0.17, 0.18, 0.05)),
         ((0.02, -0.12, 0.5), (-0.03, -0.15, 0.06), (0.14, -0.19, 0.05))),
        (0.12, 0.35, 0.16), (0.42, 0.22, 0.12),
    ),
}  # fmt: skip


def ground() -> Mesh:
    return [box((300, 300, 0.2), Paint("dust", (1, 1, 1), 0, "dust.jpg"), (0, 0, -0.1), tile=7)[-1]]


def heap() -> Mesh:
    """Broken slabs, bricks and bars, about 3 m across."""
    draw = random.Random(5).uniform

    def scattered(piece: Mesh, reach: float, tilt: float) -> Mesh:
        angle, out = draw(0, 2 * math.pi), reach * math.sqrt(draw(0, 1))
        height = max(0.02, 0.62 * (1 - (out / 1.3) ** 2))
        turn = (draw(-tilt, tilt), draw(-tilt, tilt), draw(0, math.pi))
        return placed(piece, (out * math.cos(angle), out * math.sin(angle), height), turn)

    mesh = ball((1.25, 1.25, 0.58), Paint("dust", (1, 1, 1), 0, "dust.jpg"), (0, 0, -0.03), 12)
    for _ in range(30):
        mesh += scattered(box((draw(0.3, 1.0), draw(0.25, 0.6), draw(0.08, 0.2)), CONCRETE, tile=1.5), 1.3, 0.6)
    for _ in range(70):
        mesh += scattered(box((0.22, 0.1, 0.065), BRICK), 1.9, 0.4)
    for _ in range(6):
        mesh += scattered(limb((0, 0, 0), (0.5, 0, 0.6), (0.009, 0.009), RUST, 4), 0.9, 0.5)
    return mesh


def ruin() -> Mesh:
    """A wall 5 m long, along Y, with a broken top and an opening for a window."""
    draw = random.Random(8).uniform
    mesh: Mesh = []
    for i in range(20):
        y, top = -2.375 + i * 0.25, max(0.4, min(2.7, 4.6 - 0.23 * i) + draw(-0.16, 0.16))
        for low, high in ((0, 0.9), (2.0, top)) if 3 <= i < 8 else ((0, top),):
            mesh += box((0.24, 0.25, high - low), CONCRETE, (0, y, (low + high) / 2), tile=1.5)
    return mesh


def slab() -> Mesh:
    return box((2.2, 1.5, 0.16), CONCRETE, (0, 0, 0.08), 0.02, tile=1.5)


def write(folder: Path) -> None:
    for make in (ground, heap, ruin, slab):
        write_obj(folder / f"{make.__name__}.obj", make())
    for name, figure in FIGURES.items():
        write_obj(folder / f"{name}_clothes.obj", figure.clothes())
        write_obj(folder / f"{name}_skin.obj", figure.skin())
    for paint in (textures.concrete, textures.dust):
        textures.save(folder / f"{paint.__name__}.jpg", paint())
    textures.save(folder / "mottled_heat.png", textures.mottled_heat())
