"""Compares rendering from Python with `rigsight bench`, and measures what a call costs beyond rendering."""

from __future__ import annotations

import json
import math
import statistics
import subprocess
import sys
import time
from pathlib import Path

import rigsight

PROGRAM = Path(rigsight.__file__).parents[2] / "bin/rigsight"


def frames_per_second(model: rigsight.Model, sensors: list[str], frames: int) -> float:
    """The rig sways as it does in `bench`."""
    rig = str(model.sensors[0].model)
    rest = model.pose_of(rig)
    model.render_all(sensors)
    start = time.perf_counter()
    for number in range(1, frames + 1):
        pose, phase = rest.copy(), 0.1 * number
        pose[:2, 3] += 0.03 * math.sin(phase), 0.03 * math.sin(0.7 * phase)
        model.set_pose(rig, pose)
        latest = model.render_all(sensors, time=number / 30)  # noqa: F841 (a user's loop keeps the last frames too)
    model.reset_poses()
    return frames / (time.perf_counter() - start)


def bench(file: str, sensors: list[str], frames: int) -> float:
    options = [word for sensor in sensors for word in ("--sensor", sensor)]
    printed = subprocess.check_output([PROGRAM, "bench", file, "--frames", str(frames), "--json", *options])
    return float(json.loads(printed)["fps"])


def main() -> None:
    file = sys.argv[1]
    model = rigsight.open(file)
    choices: list[list[str]] = [[model.sensors[0].name], [model.sensors[1].name], []]
    for sensors in choices:
        frames = round(2 * bench(file, sensors, 10))
        ratios = [frames_per_second(model, sensors, frames) / bench(file, sensors, frames) for _ in range(5)]
        print(f"{', '.join(sensors) or 'all sensors'}: {statistics.median(ratios):.3f} times the rate of bench")

    # With one pixel, what is left is the call and building the scene.
    arm = rigsight.open(PROGRAM.parents[1] / "share/rigsight/models/arm/arm.urdf.xacro", world="none")
    camera, name, joints = arm.sensors[0].name, next(iter(arm.models)), dict.fromkeys(arm.joints, 0.1)
    arm.set(camera, {"camera/image/width": 1, "camera/image/height": 1}, allow=["replace-expression"])
    start = time.perf_counter()
    for step in range(2000):
        arm.set_pose(name, [step / 1e4, 0, 0, 0, 0, 0])
        arm.set_joints(joints)
        arm.render(camera, time=step / 1000)
    print(f"a pose, {len(joints)} joints and a render of one pixel: {(time.perf_counter() - start) / 2:.3f} ms")


if __name__ == "__main__":
    main()
