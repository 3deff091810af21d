"""Prints the peak memory of recording 5,000 and 50,000 small frames from 300 classes, in every format."""

from __future__ import annotations

import math
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

RIGSIGHT = Path(__file__).resolve().parents[2] / "build/bin/rigsight"
FORMATS = "native,coco,yolo,voc,kitti,bop,mcap,rosbag"  # Gazebo's stops at 255 classes


def write_pyramid(file: Path, sides: int, height: float) -> None:
    turns = [2 * math.pi * i / sides for i in range(sides)]
    lines = [f"v {0.05 * math.cos(turn)} {0.05 * math.sin(turn)} 0" for turn in turns] + [f"v 0 0 {height}"]
    lines += [f"f {i + 1} {(i + 1) % sides + 1} {sides + 1}" for i in range(sides)]
    file.write_text("\n".join([*lines, "f " + " ".join(str(sides - i) for i in range(sides)), ""]))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "parts").mkdir()
        for number in range(300):
            write_pyramid(folder / f"parts/part_{number}.obj", 3 + number % 10, 0.03 + number // 10 * 0.003)
        for words in ("new --meshes parts --objects 1-3 --set randomise/textures=false --set record/min_box=0",
                      "set parts.sdf --sensor camera camera/image/width=64 camera/image/height=48"):
            subprocess.run([RIGSIGHT, *words.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        peaks = []
        for frames in (5000, 50000):
            start = time.monotonic()
            words = f"record parts.rigsight.yaml --out out --format {FORMATS} --frames {frames}"
            recording = subprocess.Popen([RIGSIGHT, *words.split()], cwd=folder)
            _, status, usage = os.wait4(recording.pid, 0)
            if status != 0:
                raise RuntimeError("the recording failed")
            peaks.append(usage.ru_maxrss / 1024)
            print(f"{frames} frames: {peaks[-1]:.1f} MB, {time.monotonic() - start:.0f} s", flush=True)
            shutil.rmtree(folder / "out")
        print(f"{peaks[1] / peaks[0]:.3f} times the memory")


if __name__ == "__main__":
    main()
