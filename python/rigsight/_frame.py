"""One sensor's output at one instant."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._native import core


class Frame:
    """Its arrays share the renderer's memory. Reading an attribute that the sensor lacks raises AttributeError.

    An image has a row for each line from the top. A lidar's arrays have a row for each ring from the lowest, except
    that a Livox's cloud has a row for each laser.
    """

    sensor: str
    time: float
    split: str
    """In a Dataset that has splits, the frame's; otherwise empty."""
    pose: NDArray[np.float64]
    """4x4: the pose in the world of a camera's optical frame, or of another sensor's own frame."""
    readings: dict[str, Any]
    """Everything that the sensor itself gives, by the names of `rigsight render`'s files."""

    rgb: NDArray[np.uint8]
    """Height x width x 3, or height x width for a grey or Bayer format."""
    depth: NDArray[np.float32]
    """Metres. A depth camera gives its reading, and any other camera the true depth."""
    temperature: NDArray[np.float32]
    """Kelvin."""
    K: NDArray[np.float64]
    D: NDArray[np.float64]

    labels: NDArray[np.uint16]
    """The class of each pixel or beam; 0 for none."""
    instances: NDArray[np.uint16]
    """Each pixel's row in `boxes`, counted from 1; 0 for none."""
    boxes: NDArray[np.float32]
    """N x 4: the left, top, right and bottom edges of each labelled object, in pixels."""
    box_labels: NDArray[np.int64]
    box_classes: list[str]
    box_models: list[str]

    points: NDArray[np.float32]
    """Rows x columns x 3, in metres in the frame of `pose`; NaN where there is no reading."""
    ranges: NDArray[np.float32]
    intensities: NDArray[np.float32]
    point_times: NDArray[np.float32]
    """When each column of a timed sweep was measured, in seconds after `time`."""

    def __init__(self, fields: dict[str, Any], ground_truth: Callable[[], dict[str, Any]] | None = None) -> None:
        self.__dict__.update(fields)
        self._ground_truth = ground_truth

    def as_dict(self) -> dict[str, Any]:
        """Returns every attribute that the frame has, by name."""
        if (ground_truth := self.__dict__.get("_ground_truth")) is not None:
            for name, value in ground_truth().items():
                self.__dict__.setdefault(name, value)
            self._ground_truth = None
        return {name: value for name, value in self.__dict__.items() if not name.startswith("_")}

    if not TYPE_CHECKING:  # or every misspelling would pass

        def __getattr__(self, name):
            # Ground truth is computed only when it is first read.
            if name in Frame.__annotations__ and name in self.as_dict():
                return self.__dict__[name]
            raise AttributeError(f"the frame of {self.__dict__.get('sensor')!r} has no {name!r}")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.as_dict()})

    def __reduce__(self) -> tuple[type[Frame], tuple[dict[str, Any]]]:
        return Frame, (self.as_dict(),)

    def __repr__(self) -> str:
        return f"<Frame of {self.sensor!r} at {self.time:g} s: {', '.join(self.readings)}>"

    def _repr_png_(self) -> bytes | None:
        fields = self.as_dict()
        if (labels := self.readings.get("labels")) is not None:
            return core.image_png("labels", labels.tobytes(), labels.shape[1], [])
        for kind in "rgb", "temperature", "depth":
            if kind in fields:
                image: NDArray[Any] = _as_rgb8(self.rgb) if kind == "rgb" else fields[kind].astype(np.float32)
                boxes = zip(*(fields.get(name, ()) for name in ("boxes", "box_labels", "box_classes")))
                return core.image_png(kind, image.tobytes(), image.shape[1], list(boxes))
        if "points" not in fields:
            return None
        return core.scan_png(self.points.astype(np.float32).tobytes(), self.points.shape[1])


def _as_rgb8(image: NDArray[Any]) -> NDArray[np.uint8]:
    levels = (image >> 8 if image.dtype == np.uint16 else image).astype(np.uint8)
    return levels if levels.ndim == 3 else np.dstack([levels] * 3)
