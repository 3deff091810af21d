"""Compares the lidar models with one sweep each of two Ousters and a Velodyne, and with Livox's own pattern."""

from __future__ import annotations

import json
import struct
from pathlib import Path

import numpy as np

from checks import expect
from real_scenes import Array, Bench, row, wall


def read_cloud(file: Path) -> Array:
    """Returns the points of a binary PCD file, with its named fields and a row for each of its rows."""
    head, _, data = file.read_bytes().partition(b"DATA binary\n")
    lines = {line.split()[0]: line.split()[1:] for line in head.decode().splitlines()}
    fields = [(name, kind.lower() + size) for name, kind, size in zip(lines["FIELDS"], lines["TYPE"], lines["SIZE"])]
    return np.frombuffer(data, fields, int(lines["POINTS"][0])).reshape(int(lines["HEIGHT"][0]), -1)


def ranges_of(cloud: Array) -> Array:
    return np.asarray(np.sqrt(cloud["x"] ** 2.0 + cloud["y"] ** 2.0 + cloud["z"] ** 2.0), float)


def scan_of_a_wall(scratch: Path, preset: str, distance: float, grey: float, table: Path) -> Array:
    """Returns the 40° of the scan that face the wall."""
    bench = Bench(scratch, preset, wall(distance, grey)).set("unit", "--calibration", table)
    cloud = read_cloud(bench.run("render") / "unit_points.pcd")
    return cloud[:, cloud.shape[1] * 4 // 9:cloud.shape[1] * 5 // 9]


def ring_noise_of(ranges: Array, chosen: Array) -> tuple[float, float]:
    """Returns the noise in millimetres, and how much larger it is between every other beam, which is 1 if it is white.

    Second differences along a ring cancel a flat surface, and their median ignores edges. A rough surface adds to both.
    """
    valid = np.where(chosen, ranges, np.nan)
    noises = []
    for step in 1, 2:
        sizes = abs(valid[:, 2 * step:] - 2 * valid[:, step:-step] + valid[:, :-2 * step])
        noises.append(float(1482.6 / np.sqrt(6) * np.median(sizes[sizes < 0.3])))
    return noises[0], noises[1] / noises[0]


def read_ouster_sweep(file: Path, rings: int) -> tuple[Array, Array]:
    """Returns metres and reflectivity in percent, by ring and column, from packets of the profile LEGACY or RNG19."""
    data = file.read_bytes()
    sweep = np.zeros((2, rings, 1024))
    offset = 24
    while offset < len(data):
        length = struct.unpack_from("I", data, offset + 8)[0]
        packet = data[offset + 16 + 42:offset + 16 + length]
        offset += 16 + length
        is_legacy = len(packet) == 16 * (20 + 12 * rings)
        if not is_legacy and len(packet) != 64 + 16 * (12 + 12 * rings):
            continue
        for column in np.frombuffer(packet if is_legacy else packet[32:-32], "u4").reshape(16, -1):
            words = column[4 if is_legacy else 3:][:3 * rings].reshape(rings, 3)
            sweep[:, :, column[2] & 0xFFFF] = (words[:, 0] & 0x7FFFF) / 1000, words[:, 1] & 0xFF
    return sweep[0], sweep[1]


def compare_ousters(real: Path, scratch: Path) -> None:
    """The OS1's weak-return error was chosen from this sweep. The OS2's was not."""
    for preset, pattern in ("ouster-os1-64", "OS-1-32*.json"), ("ouster-os2-64", "OS-2-128*.json"):
        table = next((real / "lidar/ouster").glob(pattern))
        altitudes = json.loads(table.read_text())["beam_altitude_angles"]
        ranges, reflectivity = read_ouster_sweep(table.with_suffix(".pcap"), len(altitudes))
        for name, darkest, brightest in ("dark", 1, 12), ("pale", 12, 100):
            chosen = (ranges > 5) & (ranges < 20) & (reflectivity >= darkest) & (reflectivity < brightest)
            metres, percent = np.median(ranges[chosen]), np.median(reflectivity[chosen])
            cloud = scan_of_a_wall(scratch, preset, metres, percent / 100, table)
            theirs, ours = ring_noise_of(ranges, chosen), ring_noise_of(ranges_of(cloud), np.isfinite(cloud["x"]))
            what = f"{table.stem.split('_')[0]}, {name} ({percent:.0f}%) at {metres:.0f} m"
            row(f"{what}, noise in mm", theirs[0], ours[:1])
            row(f"{what}, growth over two beams", theirs[1], ours[1:])
        elevations = np.degrees(np.nanmedian(np.arcsin(cloud["z"] / ranges_of(cloud)), axis=1))
        expect(np.allclose(elevations, altitudes[::-1], atol=0.01), f"{table.name}: each ring has its elevation")


def sweep_rate_of(points: Array, seconds: Array) -> float:
    """Returns the counter-clockwise turns in a second, from steps within a block, since real stamps jump between."""
    turns, intervals = np.diff(np.arctan2(points["y"], points["x"])) / 2 / np.pi, np.diff(seconds)
    within = (intervals != 0) & (abs(intervals) < 60e-6)
    return float(np.median(turns[within] / intervals[within]))


def compare_velodyne(real: Path, scratch: Path) -> None:
    points = read_cloud(next((real / "lidar/vlp16").glob("*.pcd")))[0]
    rings = [points[points["channel"] == channel] for channel in np.unique(points["channel"])]
    metres, percent = float(np.median(ranges_of(points))), float(np.median(points["intensity"]))
    cloud = scan_of_a_wall(scratch, "velodyne-vlp-16", metres, percent / 100, real / "lidar/vlp16/VLP16.yaml")
    elevations = [[np.degrees(np.nanmedian(np.arcsin(ring["z"] / ranges_of(ring)))) for ring in each]
                  for each in (rings, list(cloud))]
    expect(abs(np.subtract.outer(*elevations)).min(axis=1).max() < 0.02,
           "VLP-16: each real ring has a ring at its elevation")
    fullest = max(rings, key=len)
    row("VLP-16, counter-clockwise turns in a second", sweep_rate_of(fullest, fullest["time_stamp"] * 1e-9),
        [sweep_rate_of(cloud[0], cloud[0]["time"])], share=0.02)
    ranges = np.concatenate([ranges_of(ring) for ring in rings])[None]
    theirs, ours = ring_noise_of(ranges, ranges > 0), ring_noise_of(ranges_of(cloud), np.isfinite(cloud["x"]))
    row("VLP-16, noise in mm", theirs[0], ours[:1])
    row("VLP-16, growth over two beams", theirs[1], ours[1:])


def compare_livox(real: Path, scratch: Path) -> None:
    """The rosette's two rates were read from this table, so this checks its shape and not the Avia's own rates."""
    theirs = np.degrees(np.load(real / "lidar/livox/mid70.npy"))
    theirs[:, 0] = (theirs[:, 0] + 180) % 360 - 180
    bench = Bench(scratch, "livox-avia", wall(9)).set(
        "unit", "lidar/lasers=1", "lidar/scan/horizontal/samples=100", "lidar/scan/vertical/samples=100",
        "lidar/scan/vertical/min_angle=-35.2deg", "lidar/scan/vertical/max_angle=35.2deg")
    files = sorted(bench.run("record", "--frames", 10, "--format", "native").rglob("*.pcd"))
    cloud = np.concatenate([read_cloud(file)[0] for file in files])
    ours = np.degrees(np.c_[np.arctan2(cloud["y"], cloud["x"]), np.arcsin(cloud["z"] / ranges_of(cloud))])
    for seconds in 0.1, 0.3, 1.0:
        filled = [len(np.unique(np.floor(each[:int(seconds * 1e5)]), axis=0)) / (np.pi * 35.2 ** 2)
                  for each in (theirs, ours)]
        row(f"Livox Mid-70, share of 1° cells filled in {seconds} s", filled[0], filled[1:], share=0.1)
