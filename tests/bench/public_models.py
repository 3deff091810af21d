"""Writes the benchmark's scenes that are made of other people's models, with Rigsight's own verbs."""

from __future__ import annotations

import math
import shutil
import xml.etree.ElementTree as ET
from collections.abc import Callable
from pathlib import Path

Verb = Callable[..., str]


def write_husky(folder: Path, husky: Path, rigsight: Verb) -> None:
    """Three D435s and an OS1 on the Husky, in the warehouse that is already in `folder`."""
    shutil.copytree(husky, folder / "husky", copy_function=shutil.copyfile)  # the originals may be read-only
    project = folder / "husky.rigsight.yaml"
    project.write_text(
        "version: 1\nmodel: husky/husky_description/urdf/husky.urdf.xacro\n"
        "world: warehouse/worlds/small_warehouse.world\npaths: [warehouse/models, husky]\n"
        "placement: [1, -2, 0.14, 0, 0, 0]\n")
    for preset, name, pose in (("realsense-d435", "front", "0.35 0 0.1 0 0 0"),
                               ("realsense-d435", "left", f"0 0.25 0.1 0 0 {math.pi / 2}"),
                               ("realsense-d435", "right", f"0 -0.25 0.1 0 0 {-math.pi / 2}"),
                               ("ouster-os1-64", "lidar", "0 0 0.3 0 0 0")):
        rigsight("add", project, "--preset", preset, "--link", "top_plate_link", "--name", name, "--pose", pose)
    rigsight("export", project, "--whole", "--format", "sdf", "--target", "ionic", "--out", folder / "exported")
    keep_only_cameras(folder / "exported/world.sdf")


def keep_only_cameras(file: Path) -> None:
    """Takes physics and the lidar out of Gazebo's work, and lets it run unthrottled."""
    tree = ET.parse(file)
    for parent in list(tree.iter()):
        for child in list(parent):
            if (child.tag == "plugin" and child.get("filename") != "gz-sim-sensors-system"
                    or child.tag == "sensor" and child.find("camera") is None):
                parent.remove(child)
    for tag, text in (("max_step_size", "0.01"), ("real_time_factor", "0"), ("update_rate", "100")):
        for element in tree.iter(tag):
            element.text = text
    tree.write(file)


def write_in_materials(scan: Path, target: Path, materials: int, in_slabs: bool) -> None:
    """An ASCII PLY scan as an OBJ file of that many materials, which take its faces by height or in file order."""
    header, body = scan.read_text().split("end_header\n")
    count = int(header.split("element vertex ")[1].split()[0])
    rows = [line.split() for line in body.splitlines()]
    faces = sorted(rows[count:], key=lambda face: float(rows[int(face[1])][2])) if in_slabs else rows[count:]
    lines = [f"mtllib {target.stem}.mtl"]
    lines += [f"v {' '.join(row[:3])}\nvn {' '.join(row[3:6])}" for row in rows[:count]]
    for part in range(materials):
        lines.append(f"usemtl part_{part}")
        lines += ["f " + " ".join(f"{int(corner) + 1}//{int(corner) + 1}" for corner in face[1:])
                  for face in faces[part * len(faces) // materials:(part + 1) * len(faces) // materials]]
    target.parent.mkdir(exist_ok=True)
    target.write_text("\n".join(lines))
    target.with_suffix(".mtl").write_text(
        "".join(f"newmtl part_{part}\nKd {0.2 + part / 50} 0.3 0.6\n" for part in range(materials)))


def write_datasets(folder: Path, scans: Path, rigsight: Verb) -> None:
    """The default projects of the scans as they are, and painted with 1 and with 32 materials."""
    rigsight("new", "--meshes", scans, "--out", folder / "scans.rigsight.yaml")
    for name, materials in (("one_material", 1), ("interleaved", 32), ("slabs", 32)):
        meshes = folder / name
        for scan in scans.glob("*.ply"):
            write_in_materials(scan, meshes / f"{scan.stem}.obj", materials, name == "slabs")
        rigsight("new", "--meshes", meshes, "--out", meshes.with_suffix(".rigsight.yaml"))
