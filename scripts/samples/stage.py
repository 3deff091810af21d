"""The meshes of the stage's props. Each stands on z = 0 and faces +X."""

from __future__ import annotations

import math
import random
from pathlib import Path

import textures
from shapes import Mesh, Paint, ball, box, disc, lathe, limb, placed, write_obj

PLANKS = Paint("planks", (1, 1, 1), 0, "planks.jpg")
TIMBER = Paint("timber", (1, 1, 1), 0, "timber.jpg")
BLACK = Paint("black", (0.025, 0.025, 0.028), 0.3)
STEEL = Paint("steel", (0.36, 0.38, 0.4), 1.0)
WHITE = Paint("white", (0.85, 0.85, 0.83), 0.6)
YELLOW = Paint("yellow", (0.85, 0.55, 0.02), 0.8)


def floor() -> Mesh:
    mesh = [box((400, 400, 0.2), Paint("paving", (1, 1, 1), 0, "paving.jpg"), (0, 0, -0.1), tile=5)[-1]]
    line = Paint("line", (0.72, 0.52, 0.06))
    for side in (-1, 1):
        mesh += [box((15, 0.08, 0.002), line, (0, side * 1.0, 0))[-1]]
    return mesh


def wall() -> Mesh:
    mesh = box((0.3, 22, 1.9), Paint("bricks", (1, 1, 1), 0, "bricks.jpg"), (0, 0, 0.95), tile=1.8)
    stone = Paint("stone", (0.5, 0.48, 0.44))
    mesh += box((0.4, 22, 0.1), stone, (0, 0, 1.95))
    for i in range(5):
        mesh += box((0.5, 0.5, 2.15), stone, (0, -11 + i * 4.4 + 0.26, 1.075))
    return mesh


def crate() -> Mesh:
    mesh = box((0.66, 0.66, 0.66), PLANKS, (0, 0, 0.35))
    for quarter in range(4):
        frame = box((0.08, 0.08, 0.7), TIMBER, (0.312, 0.312, 0.35))
        for z in (0.04, 0.66):
            frame += box((0.078, 0.545, 0.078), TIMBER, (0.31, 0, z))
        frame += placed(box((0.02, 0.8, 0.07), TIMBER), (0.336, 0, 0.35), (math.pi / 4, 0, 0))
        mesh += placed(frame, rpy=(0, 0, quarter * math.pi / 2))
    return mesh


def barrel() -> Mesh:
    side = [(0.29, 0.0), (0.296, 0.012), (0.285, 0.03), (0.285, 0.035)]
    for z in (0.3, 0.58):
        side += [(0.285, z - 0.03), (0.285, z - 0.022), (0.3, z), (0.285, z + 0.022), (0.285, z + 0.03)]
    side += [(0.285, 0.845), (0.285, 0.85), (0.296, 0.868), (0.29, 0.88), (0.275, 0.88), (0.272, 0.86)]
    paint = Paint("drum", (0.02, 0.14, 0.5), 1.0)
    mesh = lathe([(0, 0), (0.29, 0), *side, (0.272, 0.86), (0, 0.86)], paint, 32)
    mesh += lathe([(0.287, 0.38), (0.287, 0.5)], WHITE, 32)
    return mesh + placed(disc(0.035, 0.86, 0.878, STEEL, 10), (0.18, 0, 0))


def cone() -> Mesh:
    orange = Paint("orange", (0.95, 0.17, 0.01), 0.7)
    mesh = box((0.3, 0.3, 0.03), BLACK, (0, 0, 0.015), 0.012)
    heights = (0.03, 0.19, 0.28, 0.35, 0.41, 0.5)
    for i, span in enumerate(zip(heights, heights[1:])):
        mesh += lathe([(0.118 - 0.19 * z, z) for z in span], WHITE if i % 2 else orange)
    return mesh + lathe([(0.023, 0.5), (0.016, 0.507), (0, 0.507)], orange)


def pallet() -> Mesh:
    mesh: Mesh = []
    for i in range(5):
        mesh += box((1.2, 0.12, 0.022), TIMBER, (0, -0.34 + i * 0.17, 0.133))
    for y in (-0.35, 0, 0.35):
        mesh += box((1.2, 0.1, 0.022), TIMBER, (0, y, 0.011))
        for x in (-0.53, 0, 0.53):
            mesh += box((0.14, 0.1, 0.078), TIMBER, (x, y, 0.061))
    for x in (-0.53, 0, 0.53):
        mesh += box((0.14, 0.8, 0.022), TIMBER, (x, 0, 0.111))
    return mesh


def person_clothes() -> Mesh:
    denim, shirt = Paint("denim", (0.03, 0.06, 0.14)), Paint("shirt", (0.1, 0.13, 0.17))
    vest = [(0, 0.93), (0.17, 0.94), (0.178, 1.0), (0.172, 1.12), (0.192, 1.32), (0.19, 1.42), (0.13, 1.49), (0, 1.51)]
    trunk = lathe(vest, Paint("vest", (0.7, 0.85, 0.02)), 20)
    trunk += lathe([(0.178, 1.07), (0.176, 1.12)], WHITE, 20) + lathe([(0.184, 1.2), (0.189, 1.25)], WHITE, 20)
    mesh = placed(trunk, scale=(0.66, 1, 1)) + ball((0.115, 0.175, 0.13), denim, (0, 0, 0.93))
    for side in (-1, 1):
        knee, ankle = (0.025 + side * 0.04, side * 0.1, 0.5), (side * 0.07, side * 0.11, 0.12)
        mesh += limb((0, side * 0.088, 0.9), knee, (0.088, 0.064), denim) + limb(knee, ankle, (0.064, 0.05), denim)
        mesh += box((0.27, 0.105, 0.1), BLACK, (ankle[0] + 0.055, ankle[1], 0.05), 0.04)
        mesh += limb((0, side * 0.2, 1.42), (-0.02, side * 0.26, 1.16), (0.06, 0.048), shirt)
    helmet = [(0, 1.72), (0.125, 1.715), (0.125, 1.725), (0.1, 1.73), (0.094, 1.77), (0.06, 1.815), (0, 1.83)]
    return mesh + placed(lathe(helmet, WHITE, 20), (0.012, 0, 0), scale=(1.15, 0.95, 1))


def person_skin() -> Mesh:
    skin = Paint("skin", (0.52, 0.29, 0.18), 0.2)
    mesh = ball((0.095, 0.08, 0.115), skin, (0.012, 0, 1.665)) + limb((0, 0, 1.48), (0, 0, 1.6), (0.05, 0.046), skin)
    mesh += ball((0.016, 0.013, 0.024), skin, (0.104, 0, 1.65), 8)
    for side in (-1, 1):
        wrist = (0.06, side * 0.27, 0.92)
        mesh += limb((-0.02, side * 0.26, 1.14), wrist, (0.042, 0.028), skin)
        mesh += ball((0.042, 0.024, 0.068), skin, (0.075, side * 0.27, 0.85), 10)
    return mesh


def generator_body() -> Mesh:
    return box((0.62, 1.2, 0.66), YELLOW, (0, 0, 0.43), 0.05)


def generator_trim() -> Mesh:
    mesh = box((0.68, 1.28, 0.1), BLACK, (0, 0, 0.05), 0.015) + box((0.63, 0.3, 0.26), BLACK, (0, -0.34, 0.52), 0.01)
    for i in range(7):
        mesh += box((0.635, 0.52, 0.018), BLACK, (0, 0.2, 0.26 + i * 0.06))
    for y in (-0.41, -0.27):
        mesh += placed(disc(0.042, -0.32, 0.32, WHITE, 14), (0, y, 0.56), (0, math.pi / 2, 0))
    pipe = limb((0, 0.4, 0.74), (0, 0.4, 1.0), (0.035, 0.035), STEEL)
    return mesh + pipe + limb((0, 0.4, 1.0), (0, 0.49, 1.07), (0.035, 0.035), STEEL)


def container() -> Mesh:
    paint = Paint("container", (0.02, 0.24, 0.26), 0.6)
    mesh = box((2.3, 5.9, 2.45), paint, (0, 0, 1.3))
    for i in range(20):
        mesh += box((2.39, 0.14, 2.3), paint, (0, -2.7 + i * 0.284, 1.3))
    for z in (0.08, 2.51):
        mesh += box((2.44, 6.06, 0.16), paint, (0, 0, z))
    for y in (-2.95, 2.95):
        mesh += box((2.43, 0.15, 2.5), paint, (0, y, 1.3))
        for x in (-0.8, -0.3, 0.3, 0.8):
            mesh += placed(disc(0.02, 0.12, 2.48, STEEL, 8), (x, y * 1.035, 0))
    return mesh


def tree() -> Mesh:
    draw = random.Random(3).uniform
    mesh = limb((0, 0, 0), (0.1, 0, 3), (0.2, 0.12), Paint("bark", (0.1, 0.06, 0.035)), 8)
    for _ in range(26):
        angle, z = draw(0, 2 * math.pi), draw(2.5, 5.0)
        out, size = draw(0.5, 1.0) * 1.4 * math.sqrt(1 - ((z - 3.3) / 1.8) ** 2), draw(0.5, 0.85)
        at = (out * math.cos(angle), out * math.sin(angle), z)
        mesh += ball((size, size, size * 0.8), Paint("leaves", (1, 1, 1), 0, "leaves.jpg"), at, 10)
    return mesh


def write(folder: Path) -> None:
    props = (crate, barrel, cone, pallet, person_clothes, person_skin, generator_body, generator_trim, container)
    for make in (floor, wall, tree, *props):
        write_obj(folder / f"{make.__name__}.obj", make())
    for paint in (textures.paving, textures.bricks, textures.planks, textures.timber, textures.leaves):
        textures.save(folder / f"{paint.__name__}.jpg", paint())
    textures.save(folder / "engine_heat.png", textures.engine_heat())
