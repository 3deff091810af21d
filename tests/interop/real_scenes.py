"""Small worlds that hold one preset, and the table in which real_devices.py compares them with recordings."""

from __future__ import annotations

import math
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from checks import expect, rigsight

Array = np.ndarray[Any, Any]
# From the optical frame of a camera that looks along the world's X axis.
WORLD_FROM_OPTICAL = np.array([[0.0, 0, 1], [-1, 0, 0], [0, -1, 0]])


def pose_text(rotation: Array, position: Array) -> str:
    roll, yaw = math.atan2(rotation[2, 1], rotation[2, 2]), math.atan2(rotation[1, 0], rotation[0, 0])
    pitch = math.atan2(-rotation[2, 0], math.hypot(rotation[0, 0], rotation[1, 0]))
    return " ".join(f"{value:.9f}" for value in (*position, roll, pitch, yaw))


def prop(name: str, pose: str, geometry: str, grey: float = 0.7, more: str = "") -> str:
    return (f"<model name='{name}'><static>true</static><pose>{pose}</pose><link name='link'><visual name='visual'>"
            f"<geometry>{geometry}</geometry><material><diffuse>{grey} {grey} {grey} 1</diffuse></material>{more}"
            "</visual></link></model>")


def wall(distance: float, grey: float = 0.7) -> str:
    return prop("wall", f"{distance + 0.05} 0 0 0 0 0", "<box><size>0.1 90 90</size></box>", grey)


class Bench:
    """A world with a preset's device, named `unit`, at the origin or at `pose`."""

    def __init__(self, scratch: Path, preset: object, content: str = "", pose: str = "0 0 0 0 0 0") -> None:
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.file = self.folder / "world.sdf"
        self.file.write_text(f"<sdf version='1.9'><world name='bench'>{content}<model name='rig'><static>true</static>"
                             "<link name='base'/></model></world></sdf>")
        rigsight("add", self.file, "--preset", preset, "--link", "base", "--name", "unit", "--pose", pose)

    def set(self, sensor: str, *changes: object) -> Bench:
        rigsight("set", self.file, "--sensor", sensor, *changes)
        return self

    def run(self, verb: str, *options: object) -> Path:
        out = Path(tempfile.mkdtemp(dir=self.folder)) / "out"
        rigsight(verb, self.file, "--out", out, *options)
        return out


def row(what: str, real: float, ours: Sequence[float], share: float = 0, gap: float = 0, digits: int = 2) -> None:
    """Prints a real figure and Rigsight's. With a tolerance, as a `share` of the real one or a `gap`, it is a check."""
    text = f"{what}: real {real:.{digits}f}, Rigsight " + " and ".join(f"{value:.{digits}f}" for value in ours)
    if share or gap:
        expect(all(abs(value - real) <= share * abs(real) + gap for value in ours), text)
    else:
        print(f"     {text}", flush=True)
