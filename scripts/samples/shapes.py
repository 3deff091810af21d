"""A small kit for building meshes and writing them as OBJ. Metres, Z up."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Triple = Sequence[float]


@dataclass(frozen=True)
class Paint:
    name: str
    colour: tuple[float, float, float]  # linear
    shine: float = 0.0
    texture: str = ""


@dataclass(frozen=True)
class Patch:
    """A grid of points, rows by columns. Its outside is where columns x rows points."""

    points: Floats
    normals: Floats
    uvs: Floats
    paint: Paint


Mesh = list[Patch]


def unit(vectors: Floats) -> Floats:
    result: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return result


def transformed(mesh: Mesh, matrix: Floats, offset: Triple) -> Mesh:
    for_normals = np.linalg.inv(matrix)
    return [
        replace(p, points=p.points @ matrix.T + np.array(offset), normals=unit(p.normals @ for_normals))
        for p in mesh
    ]


def placed(mesh: Mesh, at: Triple = (0, 0, 0), rpy: Triple = (0, 0, 0), scale: Triple = (1, 1, 1)) -> Mesh:
    matrix = np.diag(np.array(scale, dtype=np.float64))
    for axis, angle in enumerate(rpy):
        i, j = (axis + 1) % 3, (axis + 2) % 3
        turn = np.eye(3)
        turn[i, i] = turn[j, j] = math.cos(angle)
        turn[j, i], turn[i, j] = math.sin(angle), -math.sin(angle)
        matrix = turn @ matrix
    return transformed(mesh, matrix, at)


def box(size: Triple, paint: Paint, at: Triple = (0, 0, 0), radius: float = 0.0, tile: float = 0.0) -> Mesh:
    """Edges are rounded by `radius`. The texture covers each face, or repeats every `tile` metres."""
    half = np.array(size) / 2
    core = half - radius

    def stops(axis: int) -> list[float]:
        inner = [-core[axis] - radius * 0.41, -core[axis], core[axis], core[axis] + radius * 0.41]
        return [-half[axis], *(inner if radius > 0 else []), half[axis]]

    mesh = []
    for axis, across, up in ((0, 1, 2), (1, 0, 2), (2, 0, 1)):
        for side in (-1, 1):
            s, t = np.meshgrid(stops(across), stops(up))
            points = np.zeros((*s.shape, 3))
            points[..., axis] = side * half[axis]
            points[..., across] = s * (-side if axis == 1 else side)
            points[..., up] = t
            normals = np.zeros_like(points)
            normals[..., axis] = side
            if radius > 0:
                nearest = np.clip(points, -core, core)
                normals = unit(points - nearest)
                points = nearest + normals * radius
            uvs = np.stack([s / (tile or size[across]), t / (tile or size[up])], -1) + 0.5
            mesh.append(Patch(points + np.array(at), normals, uvs, paint))
    return mesh


def lathe(profile: Sequence[tuple[float, float]], paint: Paint, segments: int = 24) -> Mesh:
    """Turns (radius, z) points, listed from the bottom, about Z. Repeat a point for a sharp edge."""
    outline = np.array(profile, dtype=np.float64)
    steps = unit(np.diff(outline, axis=0))
    tangents = unit(np.vstack([steps, [[0, 0]]]) + np.vstack([[[0, 0]], steps]))
    turns = np.linspace(0, 1, segments + 1)
    cos, sin = np.cos(2 * math.pi * turns), np.sin(2 * math.pi * turns)

    def swept(radial: Floats, axial: Floats) -> Floats:
        return np.stack([np.outer(radial, cos), np.outer(radial, sin), np.outer(axial, cos * 0 + 1)], -1)

    heights = (outline[:, 1] - outline[:, 1].min()) / max(float(np.ptp(outline[:, 1])), 1e-9)
    uvs = np.stack(np.meshgrid(turns, heights), -1)
    return [Patch(swept(outline[:, 0], outline[:, 1]), swept(tangents[:, 1], -tangents[:, 0]), uvs, paint)]


def disc(radius: float, low: float, high: float, paint: Paint, segments: int = 24) -> Mesh:
    rim = [(radius, low), (radius, low), (radius, high), (radius, high)]
    return lathe([(0, low), *rim, (0, high)], paint, segments)


def ball(radii: Triple, paint: Paint, at: Triple, segments: int = 16) -> Mesh:
    angles = np.linspace(0, math.pi, segments // 2 + 3)
    return placed(lathe([(math.sin(a), -math.cos(a)) for a in angles], paint, segments), at, scale=radii)


def limb(start: Triple, end: Triple, radii: tuple[float, float], paint: Paint, segments: int = 12) -> Mesh:
    """A tapered rod with round ends."""
    along = np.array(end, dtype=np.float64) - np.array(start)
    length = float(np.linalg.norm(along))
    quarter = np.linspace(0, math.pi / 2, 4)
    profile = [(radii[0] * math.sin(a), -radii[0] * math.cos(a)) for a in quarter]
    profile += [(radii[1] * math.cos(a), length + radii[1] * math.sin(a)) for a in quarter]
    rpy = (0, math.acos(along[2] / length), math.atan2(along[1], along[0]))
    return placed(lathe(profile, paint, segments), start, rpy)


def write_obj(path: Path, mesh: Mesh) -> None:
    """Writes the mesh and its material file. Textures are expected in the same folder."""
    tables: dict[str, dict[str, int]] = {"v": {}, "vt": {}, "vn": {}}

    def indexer(kind: str, digits: int) -> Callable[[Floats], int]:
        table = tables[kind]
        return lambda values: table.setdefault(" ".join(f"{round(v, digits) + 0:g}" for v in values), len(table) + 1)

    point, uv, normal = indexer("v", 4), indexer("vt", 4), indexer("vn", 3)
    faces: dict[Paint, list[str]] = {}
    for patch in mesh:
        rows, columns = patch.points.shape[:2]
        for row, column in np.ndindex(rows - 1, columns - 1):
            corners: dict[int, str] = {}  # by point, so that a quad at a pole becomes a triangle
            for at in ((row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)):
                texel = uv(patch.uvs[at]) if patch.paint.texture else ""
                corners.setdefault(point(patch.points[at]), f"/{texel}/{normal(patch.normals[at])}")
            if len(corners) >= 3:
                faces.setdefault(patch.paint, []).append("f " + " ".join(f"{p}{rest}" for p, rest in corners.items()))

    lines = [f"mtllib {path.stem}.mtl"] + [f"{kind} {text}" for kind, table in tables.items() for text in table]
    materials = []
    for paint, polygons in faces.items():
        lines += [f"o {paint.name}", f"usemtl {paint.name}", *polygons]
        colour = " ".join(f"{c:g}" for c in paint.colour)
        materials += [f"newmtl {paint.name}", f"Ka {colour}", f"Kd {colour}", "Ks" + f" {paint.shine:g}" * 3]
        materials += [f"map_Kd {paint.texture}"] if paint.texture else []
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n")
    path.with_suffix(".mtl").write_text("\n".join(materials) + "\n")
