"""Makes files with an earlier release's program, and checks that this one reads them whole.

release.py OLD_RIGSIGHT
"""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from checks import contents_of, exit_status, expect, rigsight
from PIL import Image

OLD = sys.argv[1]
CART = "samples/classic/cart.urdf.xacro"
PARTS = "samples/parts/parts.rigsight.yaml"
OPENED = ("*.rigsight.yaml", "*.road.yaml", "world.sdf", "model.sdf", "*.urdf.xacro", "*.urdf", "harbour.xml")


def old(*arguments: object) -> str:
    result = subprocess.run([OLD, *map(str, arguments)], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise RuntimeError(result.stderr)
    return result.stdout


def is_kept(before: Any, now: Any) -> bool:
    """JSON may gain keys, and nothing else may change."""
    if isinstance(before, dict):
        return isinstance(now, dict) and all(key in now and is_kept(value, now[key]) for key, value in before.items())
    if isinstance(before, list):
        return isinstance(now, list) and len(before) == len(now) and all(map(is_kept, before, now))
    return bool(np.isclose(before, now) if isinstance(before, float) and now is not None else before == now)


def expect_same(key: str, *arguments: object) -> None:
    before, now = (json.loads(run(*arguments, "--json"))[key] for run in (old, rigsight))
    expect(is_kept(before, now), f"{' '.join(map(str, arguments))} gives the same {key}")


def check_models() -> None:
    old("new", "--samples")
    old("add", "samples/rover", "--link", "head", "--preset", "realsense-d435", "--name", "front")
    old("add", CART, "--link", "base_link", "--preset", "ouster-os1-64", "--name", "top")
    old(
        "add",
        "samples/markers/world.sdf",
        "--marker",
        "marker",
        "--id",
        "9",
        "--size",
        "34mm",
        "--pose",
        "1 0 0.2 0 0 0",
    )
    old("road", "samples/random.road.yaml", "--random", "7", "--set", "random/length=20")
    old("new", "--meshes", "samples/parts/meshes", "--out", "samples/mine.rigsight.yaml")
    stored = contents_of(Path("samples"))
    compared = 0
    for number, file in enumerate(sorted(file for pattern in OPENED for file in Path("samples").rglob(pattern))):
        expect_same("sensors", "info", file)
        if not json.loads(old("info", file, "--json"))["sensors"] or "silent" in file.parts:
            continue
        old("render", file, "--out", f"old/{number}", "--no-noise")
        rigsight("render", file, "--out", f"new/{number}", "--no-noise")
        names = [set(os.listdir(f"{side}/{number}")) for side in ("old", "new")]
        images = [name for name in names[0] & names[1] if name.endswith(("_depth.tiff", "_labels.png"))]
        expect(names[0] <= names[1], "it renders the same files")
        compared += len(images)
        for name in images:
            before, now = (np.asarray(Image.open(f"{side}/{number}/{name}"), float) for side in ("old", "new"))
            alike = np.isclose(before, now, rtol=1e-3, equal_nan=True).mean()
            expect(alike > 0.99, f"{alike:.2%} of {name} is the same")
    expect(compared > 0, f"{compared} images were compared")
    expect(contents_of(Path("samples")) == stored, "opening them changes none")


def check_preset() -> None:
    old("presets", "samples/rover", "--sensor", "front_depth", "--save", "mine")
    for run, copy in ((old, "by_old"), (rigsight, "by_new")):
        shutil.copytree("samples/rover", copy)
        run("add", copy, "--link", "head", "--preset", "mine", "--name", "second")
    before, now = (json.loads(rigsight("info", copy, "--json"))["sensors"] for copy in ("by_old", "by_new"))
    expect(before == now and any("second" in sensor["name"] for sensor in now), "a saved preset adds the same sensors")


def images_in(folder: str) -> int:
    return len(json.loads(Path(folder, "coco/annotations.json").read_text())["images"])


def check_datasets() -> None:
    for name in ("native", "coco", "yolo", "gazebo", "mcap", "rosbag"):
        old(
            "record",
            "samples/chess/world.sdf" if name in ("mcap", "rosbag") else PARTS,
            "--frames",
            4,
            "--format",
            name,
            "--out",
            name,
        )
        expect_same("streams", "play", name)
    for shard in range(2):
        old("record", PARTS, "--frames", 6, "--shard", f"{shard}/2", "--out", f"shard{shard}")
    for run, folder in ((old, "merged_old"), (rigsight, "merged_new")):
        run("merge", "shard0", "shard1", "--out", folder)
    before, now = (
        json.loads(Path(folder, "coco/annotations.json").read_text()) for folder in ("merged_old", "merged_new")
    )
    expect(
        before["annotations"] and is_kept(before["annotations"], now["annotations"]),
        "its shards merge into the same annotations",
    )

    with subprocess.Popen(
        [OLD, "record", PARTS, "--frames", "40", "--out", "stopped"], stderr=subprocess.DEVNULL
    ) as recording:
        while recording.poll() is None and len(list(Path("stopped").rglob("*.jpg"))) < 6:
            time.sleep(0.05)
        recording.send_signal(signal.SIGINT)
    expect(0 < images_in("stopped") < 40, "a recording is stopped before its end")
    rigsight("record", PARTS, "--resume", "--out", "stopped")
    expect(images_in("stopped") == 40, "and is resumed to its end")


def check_plugin() -> None:
    old("new", "--sensor-plugin", "pose_sensor")
    for arguments in (["-S", "pose_sensor", "-B", "pose_sensor/build"], ["--build", "pose_sensor/build"]):
        subprocess.run(["cmake", *arguments], check=True, capture_output=True)
    os.environ["RIGSIGHT_PLUGIN_PATH"] = str(Path("pose_sensor/build").resolve())
    old("add", CART, "--link", "base_link", "--name", "truth", "--type", "pose_sensor")
    for run, folder in ((old, "plugin_old"), (rigsight, "plugin_new")):
        run("render", CART, "--sensor", "truth", "--out", folder)
    before, now = (json.loads(Path(folder, "truth_values.json").read_text()) for folder in ("plugin_old", "plugin_new"))
    expect(before and is_kept(before, now), "a sensor plugin gives the same values")


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update(XDG_CONFIG_HOME=f"{scratch}/config", XDG_CACHE_HOME=f"{scratch}/cache")
        check_models()
        check_preset()
        check_datasets()
        check_plugin()
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
