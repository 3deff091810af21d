"""Projects KITTI's and BOP's poses by those formats' own rules, and holds them against the masks."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from checks import expect


def triangles_in(ply: Path) -> Any:
    header, body = ply.read_bytes().split(b"end_header\n", 1)
    counts = [int(line.split()[2]) for line in header.splitlines() if line.startswith(b"element")]
    vertices = np.frombuffer(body, [("at", "<f4", 3), ("normal", "<f4", 3), ("colour", "u1", 3)], counts[0])
    faces = np.frombuffer(body, [("count", "u1"), ("corners", "<i4", 3)], counts[1], vertices.nbytes)
    return vertices["at"][faces["corners"]]


def silhouette_of(triangles: Any, shape: tuple[int, ...]) -> Any:
    """The pixels whose centres are in a triangle."""
    mask = np.zeros(shape, bool)
    for corners in triangles:
        low = np.maximum(np.ceil(corners.min(0)), 0).astype(int)
        high = np.minimum(np.floor(corners.max(0)) + 1, shape[::-1]).astype(int)
        if (high > low).all():
            y, x = np.mgrid[low[1]:high[1], low[0]:high[0]]
            sides = np.array([(b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])
                              for a, b in zip(corners, np.roll(corners, 1, 0))])
            mask[y, x] |= (sides > 0).all(0) | (sides < 0).all(0)
    return mask


def check_bop(out: Path) -> None:
    overlaps, depth_errors = [], []
    for scene in out.glob("bop/*/000000"):
        cameras = json.loads((scene / "scene_camera.json").read_text())
        for image, poses in json.loads((scene / "scene_gt.json").read_text()).items():
            intrinsics = np.reshape(cameras[image]["cam_K"], (3, 3))
            depth = np.array(Image.open(scene / f"depth/{int(image):06}.png")) * cameras[image]["depth_scale"]
            for index, pose in enumerate(poses):
                model = triangles_in(out / f"bop/models/obj_{pose['obj_id']:06}.ply")
                points = model @ np.reshape(pose["cam_R_m2c"], (3, 3)).T + pose["cam_t_m2c"]
                whole, seen = (np.array(Image.open(scene / f"{kind}/{int(image):06}_{index:06}.png")) > 0
                               for kind in ("mask", "mask_visib"))
                drawn = silhouette_of((points @ intrinsics.T)[..., :2] / points[..., 2:], whole.shape)
                overlaps.append((drawn & whole).sum() / (drawn | whole).sum())
                depth_errors.append(max(points[..., 2].min() - depth[seen].min(),
                                        depth[seen].max() - points[..., 2].max()) - cameras[image]["depth_scale"] / 2)
    expect(min(overlaps) > 0.99, f"bop: {len(overlaps)} models cover their masks by at least {min(overlaps):.4f}")
    expect(max(depth_errors) < 0.05,
           f"bop: depth is within half a count and {max(depth_errors):.3f} mm of each model's span")


def check_kitti(out: Path, frames: int) -> None:
    outside, fills = [], []
    for frame in range(frames):
        lines = (out / f"kitti/training/calib/{frame:06}.txt").read_text().splitlines()
        matrices = {line.split(":")[0]: np.array(line.split()[1:], float).reshape(3, -1) for line in lines}
        instances = np.array(Image.open(out / f"native/camera/instances/{frame:06}.png"))
        for number, line in enumerate((out / f"kitti/training/label_2/{frame:06}.txt").read_text().splitlines(), 1):
            fields = np.array(line.split()[1:], float)
            height, width, length = fields[7:10]
            cos, sin = np.cos(fields[13]), np.sin(fields[13])
            corners = np.array([(x * length, y * height, z * width)
                                for x in (-0.5, 0.5) for y in (0, -1) for z in (-0.5, 0.5)])
            corners = corners @ np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]).T + fields[10:13]
            pixels = np.c_[corners, np.ones(8)] @ matrices["P2"].T
            hull = cv2.convexHull((pixels[:, :2] / pixels[:, 2:]).astype(np.float32))
            rows, columns = np.nonzero(instances == number)
            rim = cv2.convexHull(np.c_[columns, rows].astype(np.float32))
            outside.append(max(-cv2.pointPolygonTest(hull, tuple(map(float, point[0])), True) for point in rim))
            if fields[0] == 0 and fields[1] == 0:
                fills.append(cv2.contourArea(rim) / cv2.contourArea(hull))
    expect(max(outside) < 0.1, f"kitti: of {len(outside)} masks, none leaves its box by over {max(outside):.3f} px")
    expect(min(fills) > 0.25, f"kitti: whole objects fill at least {min(fills):.2f} of their boxes' outlines")
