"""Open a robot model, edit and check its sensors, and render them into NumPy arrays."""

from __future__ import annotations

from pathlib import Path

from ._arguments import PathLike, path_of
from ._dataset import Dataset, collate
from ._frame import Frame
from ._model import Model, open
from ._native import core
from ._problems import Error, Problem, ProblemWarning
from ._reports import CoverageResult, Device, Sensor
from ._scene import Scene

__all__ = ["CoverageResult", "Dataset", "Device", "Error", "Frame", "Model", "Problem", "ProblemWarning", "Scene",
           "Sensor", "collate", "copy_samples", "open", "presets", "set_threads"]
__version__ = core.version


def copy_samples(folder: PathLike = "samples") -> Path:
    """Copies the sample models into a folder, and returns it. Existing files are kept."""
    core.copy_samples(path_of(folder))
    return Path(folder)


def presets() -> dict[str, str]:
    """Returns the title of each device that `Model.add_device` knows, by its name."""
    return core.presets()


def set_threads(count: int) -> None:
    """Limits the threads that render. With 0, all cores are used."""
    core.set_threads(count)
