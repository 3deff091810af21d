"""Compares the depth presets with real frames. Each scene is rebuilt from the real frame's largest plane."""

from __future__ import annotations

import json
import struct
from dataclasses import dataclass
from pathlib import Path

import cv2
import lzf
import numpy as np

from checks import rigsight
from real_scenes import WORLD_FROM_OPTICAL, Array, Bench, pose_text, prop, row, wall

CYLINDER = "<cylinder><radius>0.03</radius><length>0.11</length></cylinder>"
D435_K = np.array([[921.0, 0, 642], [0, 921, 359], [0, 0, 1]])


def read_depth(file: Path, metres_per_unit: float = 1) -> Array:
    """Returns metres, with NaN where there is no reading."""
    image = cv2.imread(str(file), cv2.IMREAD_UNCHANGED)
    depth = (image[..., 0] if image.ndim == 3 else image).astype(float) * metres_per_unit
    return np.where(np.isfinite(depth) & (depth > 0), depth, np.nan)


@dataclass
class Noise:
    depth: float
    millimetres: float
    across: float
    down: float


def noise_of(depth: Array, side: int, lag: int, near: float, far: float) -> Noise:
    """Fits a plane to each tile, and returns the medians over the flat tiles between two depths."""
    y, x = np.mgrid[:side, :side]
    basis = np.c_[x.ravel(), y.ravel(), np.ones(side * side)]
    tiles = []
    for top in range(0, depth.shape[0] - side + 1, side // 2):
        for left in range(0, depth.shape[1] - side + 1, side // 2):
            tile = depth[top:top + side, left:left + side]
            valid = ~np.isnan(tile)
            if valid.mean() < 0.95 or not near < np.median(tile[valid]) < far:
                continue
            plane = np.linalg.lstsq(basis[valid.ravel()], 1 / tile[valid], rcond=None)[0]
            error = tile - 1 / (basis @ plane).reshape(side, side)
            variance = np.nanmean(error ** 2)
            tiles.append([np.median(tile[valid]), 1000 * np.sqrt(variance),
                          np.nanmean(error[:, lag:] * error[:, :-lag]) / variance,
                          np.nanmean(error[lag:] * error[:-lag]) / variance])
    table = np.array(tiles)
    roughness = table[:, 1] / table[:, 0] ** 2
    return Noise(*np.median(table[roughness < 2 * np.percentile(roughness, 20)], axis=0))


def compare_noise(name: str, real: Array, ours: list[Array], side: int, lag: int, span: tuple[float, float],
                  judged: bool = True) -> None:
    theirs = noise_of(real, side, lag, *span)
    noises = [noise_of(depth, side, lag, *span) for depth in ours]
    name = f"{name}, at {theirs.depth:.2f} m"
    row(f"{name}, noise in mm", theirs.millimetres, [each.millimetres for each in noises], share=0.25 * judged)
    row(f"{name}, correlation {lag} px across", theirs.across, [each.across for each in noises], gap=0.15 * judged)
    row(f"{name}, correlation {lag} px down", theirs.down, [each.down for each in noises], gap=0.15 * judged)


def edge_gap_of(depth: Array) -> float:
    """Returns the mean number of holes where a column passes from a far surface down to one over 3 cm nearer."""
    gaps = []
    for column in depth.T:
        rows = np.flatnonzero(~np.isnan(column))
        lengths = np.diff(rows) - 1
        gaps += list(lengths[(np.diff(column[rows]) < -0.03 - 0.002 * lengths) & (lengths < 40)])
    return float(np.mean(gaps))


class Table:
    """The largest plane of a real frame, whose camera matrix is `k`."""

    def __init__(self, depth: Array, k: Array) -> None:
        y, x = np.mgrid[:depth.shape[0], :depth.shape[1]]
        self.rays = np.dstack([x, y, np.ones_like(x)]) @ np.linalg.inv(k).T
        points = (self.rays * depth[..., None])[::4, ::4].reshape(-1, 3)
        points = points[~np.isnan(points[:, 2])]
        random = np.random.default_rng(0)
        guesses = [np.linalg.lstsq(random.choice(points, 3), np.ones(3), rcond=None)[0] for _ in range(300)]
        inliers = max((abs(points @ guess - 1) < 0.005 * np.linalg.norm(guess) for guess in guesses), key=np.sum)
        self.plane = np.linalg.lstsq(points[inliers], np.ones(inliers.sum()), rcond=None)[0]
        self.holds = abs(self.rays @ self.plane * depth - 1) < 0.02 * np.linalg.norm(self.plane)

    def pose_at(self, x: int, y: int, height: float) -> str:
        up = -self.plane / np.linalg.norm(self.plane)
        across = np.cross(up, [0, 0, 1.0])
        across /= np.linalg.norm(across)
        position = self.rays[y, x] / (self.rays[y, x] @ self.plane) + up * height
        return pose_text(WORLD_FROM_OPTICAL @ np.c_[across, np.cross(up, across), up], WORLD_FROM_OPTICAL @ position)

    def model(self) -> str:
        return prop("table", self.pose_at(300, 400, -0.05), "<box><size>9 9 0.1</size></box>", 0.5)

    def only(self, depth: Array) -> Array:
        return np.where(self.holds, depth, np.nan)


def aligned_depth_of(bench: Bench, k: Array, like: Array, *options: object) -> Array:
    """Gives the bench's colour camera the real frame's size and camera matrix, and renders its aligned depth."""
    calibration = bench.folder / "camera.yaml"
    calibration.write_text(f"image_width: {like.shape[1]}\nimage_height: {like.shape[0]}\n"
                           f"camera_matrix: {{rows: 3, cols: 3, data: {k.ravel().tolist()}}}\n"
                           "distortion_coefficients: {rows: 1, cols: 5, data: [0, 0, 0, 0, 0]}\n")
    bench.set("unit_color", "--calibration", calibration, "camera/channels=aligned_depth")
    return read_depth(bench.run("render", "--sensor", "unit_color", *options) / "unit_color_aligned_depth.tiff")


def compare_d435(real: Path, scratch: Path) -> None:
    """Prints the fast model's figure, and then the matcher's. Both were tuned on scenes 80 and 123."""
    for scene, judged in (("080", False), ("123", False), ("130", True), ("153", True)):
        stem = real / f"depth/d435/000000{scene}"
        opaque, glass = (read_depth(Path(f"{stem}-{kind}-depth-img.exr")) for kind in ("opaque", "transparent"))
        mask = cv2.imread(f"{stem}-mask.png", cv2.IMREAD_GRAYSCALE) > 127
        table = Table(opaque, D435_K)
        _, _, boxes, centres = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
        feet = [(int(x), min(int(y + box[3] / 3), 719)) for (x, y), box in zip(centres[1:], boxes[1:])]

        def render(method: str, surface: str, *options: object) -> Array:
            objects = "".join(prop(f"object_{i}", table.pose_at(x, y, 0.055), CYLINDER, more=surface)
                              for i, (x, y) in enumerate(feet))
            bench = Bench(scratch, "realsense-d435", table.model() + objects, "0 -0.015 0 0 0 0")
            rigsight("set", bench.file, "--device", "unit", "depth=1280x720@30")
            return aligned_depth_of(bench.set("unit_depth", f"camera/depth/method={method}"), D435_K, opaque, *options)

        truth = render("fast", "", "--no-noise")
        own_mask = truth * (table.rays @ table.plane) < 0.98
        ours = [render(method, "") for method in ("fast", "matcher")]
        clear = [render(method, "<transparency>0.9</transparency>") for method in ("fast", "matcher")]
        name = f"D435 scene {scene}"
        compare_noise(name, table.only(opaque), [table.only(each) for each in ours], 96, 4, (0.4, 0.9), judged)
        row(f"{name}, holes along an outline in px", edge_gap_of(opaque), [edge_gap_of(each) for each in ours])
        row(f"{name}, holes on opaque objects", np.isnan(opaque[mask]).mean(),
            [np.isnan(each[own_mask]).mean() for each in ours])
        row(f"{name}, holes on glass", np.isnan(glass[mask]).mean(),
            [np.isnan(each[own_mask]).mean() for each in clear])
        behind = 1 / (table.rays @ table.plane)
        row(f"{name}, glass reads this share of the way to the table behind it",
            np.nanmedian(((glass - opaque) / (behind - opaque))[mask]),
            [np.nanmedian((each - truth)[own_mask] / (behind - truth)[own_mask]) for each in clear])


def read_kinect_cloud(file: Path) -> Array:
    data = file.read_bytes()
    start = data.index(b"binary_compressed\n") + len(b"binary_compressed\n")
    packed, size = struct.unpack_from("II", data, start)
    fields = np.frombuffer(lzf.decompress(data[start + 8:start + 8 + packed], size), "f4").reshape(4, 480, 640)
    return np.asarray(-fields[2], float)


def compare_kinect(real: Path, scratch: Path) -> None:
    """Linemod's photo 3 has its objects in place. Both frames were looked at when the model's defaults were chosen."""
    at_colour = "0 0.025 0 0 0 0"
    k = np.array([[525.0, 0, 319.5], [0, 525, 239.5], [0, 0, 1]])
    depth = read_kinect_cloud(real / "depth/kinect1/milk_cartoon_all_small_clorox.pcd")
    table = Table(depth, k)
    ours = aligned_depth_of(Bench(scratch, "kinect-v1", table.model(), at_colour), k, depth)
    for span in (0.8, 1.0), (1.3, 1.6):
        compare_noise("Kinect cloud", table.only(depth), [table.only(ours)], 32, 2, span, judged=False)

    k = np.reshape(json.loads((real / "lmo/scene_camera.json").read_text())["3"]["cam_K"], (3, 3))
    depth = read_depth(real / "lmo/depth_000003.png", 0.001)
    table = Table(depth, k)
    objects = "".join(
        prop(f"object_{each['obj_id']}", pose_text(WORLD_FROM_OPTICAL @ np.reshape(each["cam_R_m2c"], (3, 3)),
                                                   WORLD_FROM_OPTICAL @ each["cam_t_m2c"] / 1000),
             f"<mesh><uri>{real}/lmo/models/obj_{each['obj_id']:06}.ply</uri><scale>0.001 0.001 0.001</scale></mesh>")
        for each in json.loads((real / "lmo/scene_gt.json").read_text())["3"])
    ours = aligned_depth_of(Bench(scratch, "kinect-v1", table.model() + objects, at_colour), k, depth)
    truth = aligned_depth_of(Bench(scratch, "kinect-v1", objects, at_colour), k, depth, "--no-noise")
    compare_noise("Linemod photo 3", table.only(depth), [table.only(ours)], 32, 2, (0.9, 1.15))
    mask = ~np.isnan(truth)
    errors = [1000 * (each - truth)[mask] for each in (depth, ours)]
    row("Linemod photo 3, median error on the objects in mm", np.nanmedian(errors[0]), [np.nanmedian(errors[1])])
    spreads = [1.4826 * np.nanmedian(abs(each - np.nanmedian(each))) for each in errors]
    row("Linemod photo 3, spread of that error in mm", spreads[0], spreads[1:])
    row("Linemod photo 3, holes on the objects", np.isnan(depth[mask]).mean(), [np.isnan(ours[mask]).mean()])
    row("Linemod photo 3, holes along an outline in px", edge_gap_of(depth), [edge_gap_of(ours)])


def compare_azure_kinect(real: Path, scratch: Path) -> None:
    """There is one frame. The model was tuned on its wall at 1.45 m; the door at 2 m is of an unknown darker paint."""
    depth = read_depth(real / "depth/azure-kinect/depth_1.png", 0.001)
    for span, judged in ((0.5, 1.2), True), ((1.2, 1.6), False), ((1.6, 2.3), False):
        bench = Bench(scratch, "azure-kinect-narrow", wall(noise_of(depth, 32, 2, *span).depth), "0 0 0 0 -6deg 0")
        ours = read_depth(bench.run("render", "--sensor", "unit_depth") / "unit_depth_depth.tiff")
        compare_noise("Azure Kinect", depth, [ours], 32, 2, span, judged)
