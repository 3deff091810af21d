"""Changes to a scene that never reach a file."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import changes_of, explains_arguments, numbers_of
from ._native import core


@explains_arguments
class Posable:
    """A part is named by its own name, or by as much of `model::link::name` as makes it unique."""

    def __init__(self, scene: core.Scene) -> None:
        self._scene = scene

    @property
    def models(self) -> dict[str, int]:
        """The label of each model in the world, by its name. It is 0 for a model that has none."""
        return self._scene.models()

    @property
    def joints(self) -> dict[str, tuple[float, float]]:
        """The lower and upper limit of each joint that moves, by its name."""
        return self._scene.joints()

    def set_pose(self, model: str, pose: ArrayLike) -> None:
        """Places a model in the world.

        A pose is x, y and z in metres; those and roll, pitch and yaw in radians; those and a quaternion x, y, z, w;
        or a 4x4 matrix.
        """
        self._scene.set_pose(model, numbers_of(pose))

    def set_joints(self, positions: Mapping[str, float]) -> None:
        """Sets joints by name, in radians or metres. Mimic joints follow, and limits are not enforced."""
        self._scene.set_joints(dict(positions))

    def pose_of(self, name: str) -> NDArray[np.float64]:
        """Returns the 4x4 pose in the world of a model, a link or a sensor."""
        return self._scene.pose_of(name)


@explains_arguments
class Scene(Posable):
    """One frame's scene, which a Dataset passes to your function after randomising it.

    The copies of a scattered model are numbered, as in `gear_1`, and so are distractors.
    """

    def set(self, sensor: str, values: Mapping[str, object]) -> None:
        """Sets a sensor's parameters, with the keys and values of `Model.set`."""
        self._scene.set_sensor(sensor, changes_of(values))

    def paint(self, model: str, colour: ArrayLike) -> None:
        """Gives a model one matte colour: linear red, green and blue, from 0 to 1."""
        self._scene.paint(model, numbers_of(colour))

    def hide(self, model: str) -> None:
        self._scene.hide(model)
