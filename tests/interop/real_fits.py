"""Runs `rigsight fit` on a part of each real recording, and judges the fitted preset on the rest."""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from checks import rigsight
from real_depth import D435_K, Table, compare_noise, read_depth
from real_scenes import Array, Bench, row, wall


def fit(scratch: Path, files: Iterable[Path], *options: object) -> tuple[Path, Any]:
    """Returns the preset's file, and the fitted sensors."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for file in files:
        shutil.copy(file, folder)
    preset = folder.with_suffix(".yaml")
    return preset, json.loads(rigsight("fit", folder, "--out", preset, "--json", *options))["sensors"]


def fit_d435(real: Path, scratch: Path) -> None:
    folder = real / "depth/d435"
    preset, _ = fit(scratch, [folder / "camera_intrinsics.yaml",
                              *(folder / f"000000{scene}-opaque-depth-img.exr" for scene in ("080", "123"))])
    for scene in "130", "153":
        depth = read_depth(folder / f"000000{scene}-opaque-depth-img.exr")
        table = Table(depth, D435_K)
        ours = read_depth(Bench(scratch, preset, table.model()).run("render") / "unit_depth.tiff")
        compare_noise(f"D435 fitted on two scenes, scene {scene}", table.only(depth), [table.only(ours)], 96, 4,
                      (0.4, 0.9))


def fit_lepton(real: Path, scratch: Path) -> None:
    files = sorted((real / "thermal/lepton3_raw").glob("*.png"))
    preset, _ = fit(scratch, files[:15], "--kind", "thermal", "--rate", 9)
    theirs = np.array([cv2.imread(str(file), cv2.IMREAD_UNCHANGED) for file in files[15:]], float)
    recorded = Bench(scratch, preset, wall(2)).run("record", "--frames", 15, "--format", "native")
    ours = np.array([100 * read_depth(file) for file in sorted(recorded.rglob("*.tiff"))])
    for lag in 1, 4, 10:
        # An animal walks through rows 45 to 75.
        changes = [np.delete(each[lag:] - each[:-lag], np.s_[45:75], axis=1) for each in (theirs, ours)]
        changes = [each - each.mean(axis=(1, 2), keepdims=True) for each in changes]
        name = f"Lepton fitted on 15 frames, change over {lag} of the other 15"
        row(f"{name}, of a pixel in counts", changes[0].std(), [changes[1].std()], share=0.25)
        row(f"{name}, of a column in counts", changes[0].mean(axis=1).std(), [changes[1].mean(axis=1).std()])


def allan_deviation_of(readings: Array, cluster: int) -> float:
    """Returns the RMS over the three axes."""
    sums = np.cumsum(readings - readings.mean(axis=0), axis=0)
    steps = (sums[2 * cluster:] - 2 * sums[cluster:-cluster] + sums[:-2 * cluster]) / cluster
    return float(np.sqrt(np.mean(steps ** 2) / 2))


def fit_xsens(real: Path, scratch: Path) -> None:
    """The log is in counts of an unknown size, so each is taken as a thousandth of the unit.

    It is too short for `fit` to find the drift, which begins to show at 1 s. That row is therefore not judged.
    """
    log = real / "imu/xsens_static_50s.csv"
    half = scratch / "half.csv"
    half.write_text("".join(log.read_text().splitlines(keepends=True)[:2501]))
    preset, _ = fit(scratch, [half], "--gyroscope-scale", 0.001, "--accelerometer-scale", 0.001)
    theirs = np.loadtxt(log, delimiter=",", skiprows=2501)
    recorded = Bench(scratch, preset).run("record", "--frames", 2500, "--format", "native")
    lines = [json.loads(line)["imu"] for line in next(recorded.rglob("frames.jsonl")).read_text().splitlines()]
    for field, columns in ("linear_acceleration", theirs[:, 1:4]), ("angular_velocity", theirs[:, 4:]):
        ours = 1000 * np.array([line[field] for line in lines])
        for cluster in 1, 10, 100:
            row(f"Xsens fitted on 25 s, Allan deviation of the other 25 s, {field} at {cluster / 100} s in counts",
                allan_deviation_of(columns, cluster), [allan_deviation_of(ours, cluster)], share=0.25 * (cluster < 100))


def compare_lens(name: str, k: Array, sensor: Any) -> None:
    for key, index in ("fx", 0), ("fy", 4), ("cx", 2), ("cy", 5):
        row(f"{name}, {key} against OpenCV's", k.flat[index], [sensor["camera_info"]["K"][index]],
            gap=0.005 * k[0, 0], digits=1)


def calibrate_chessboard(real: Path, scratch: Path) -> None:
    folder = real / "calibration/chessboard"
    _, sensors = fit(scratch, folder.glob("*.jpg"), "--square", 1)
    board = [np.c_[np.mgrid[:9, :6].T.reshape(-1, 2), np.zeros(54)].astype("f4")] * 13
    corners, lenses = [], []
    for side, sensor in zip(("left", "right"), sensors):
        photos = [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in sorted(folder.glob(f"{side}*.jpg"))]
        corners.append([cv2.cornerSubPix(photo, cv2.findChessboardCorners(photo, (9, 6))[1], (5, 5), (-1, -1),
                                         (3, 50, 1e-3))
                        for photo in photos])
        lenses += cv2.calibrateCamera(board, corners[-1], (640, 480), None, None)[1:3]
        compare_lens(f"Chessboard, {side}", lenses[-2], sensor)
    baseline = np.linalg.norm(cv2.stereoCalibrate(board, *corners, *lenses, (640, 480))[6])
    row("Chessboard, baseline in squares against OpenCV's", float(baseline),
        [float(np.linalg.norm(sensors[1]["fitted"]["pose"][:3]))], share=0.01, digits=3)


def calibrate_charuco(real: Path, scratch: Path) -> None:
    files = list((real / "calibration/charuco/images").glob("*.jpg"))
    board = cv2.aruco.CharucoBoard((5, 7), 0.036, 0.018, cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_6X6_250))
    photos = [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in files]
    views = [board.matchImagePoints(*cv2.aruco.CharucoDetector(board).detectBoard(photo)[:2]) for photo in photos]
    k = cv2.calibrateCamera(*zip(*views), photos[0].shape[::-1], None, None)[1]
    compare_lens("ChArUco", k, fit(scratch, files)[1][0])
