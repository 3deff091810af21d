"""An open model, world or project."""

from __future__ import annotations

import functools
import os
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from numpy.typing import ArrayLike

from ._arguments import (Names, PathLike, changes_of, explains_arguments, names_of, numbers_of, path_of,
                         project_changes_of, text_of)
from ._frame import Frame
from ._native import core
from ._problems import Error, Problem, ProblemWarning
from ._reports import CoverageResult, Device, Sensor, report_of
from ._scene import Posable

Kind = Literal["sensor", "device", "light", "model", "link", "visual"]


def open(file: PathLike, *, paths: PathLike | Iterable[PathLike] = (), packages: Mapping[str, PathLike] | None = None,
         args: Mapping[str, object] | None = None, macro: str = "", world: PathLike | None = None,
         allow_errors: bool = False) -> Model:
    """Opens an SDF, URDF or xacro file, a model's folder or a project.

    `paths` are folders that hold models or packages, and `packages` gives the folder of one by its name. `args` are
    xacro's arguments. A model with no world stands on the bundled stage, or in `world`, which may be "none".
    An error in the file raises Error, unless `allow_errors` is set. Other problems are warnings.
    """
    model = Model(core.Model(
        path_of(file), [path_of(path) for path in ([paths] if isinstance(paths, (str, os.PathLike)) else paths)],
        {name: path_of(path) for name, path in dict(packages or {}).items()},
        {name: text_of(value) for name, value in dict(args or {}).items()}, macro,
        b"" if world is None else b"none" if world == "none" else path_of(world)))
    for problem in sorted(model.problems, key=lambda each: each.severity):
        if problem.severity == "error" and not allow_errors:
            raise Error(problem.message, problem.code, problem.file, problem.line)
        if problem.severity != "note":
            warnings.warn(ProblemWarning(problem.message, problem.code, problem.file, problem.line), stacklevel=2)
    return model


@explains_arguments
class Model(Posable):
    """Made by `rigsight.open`. Edits change its text in memory until `save`. Poses and joints are not saved or copied.

    An edit that would also change something else raises Error, whose message says what to pass as `allow`.
    """

    def __init__(self, native: core.Model) -> None:
        if not isinstance(native, core.Model):
            raise TypeError("a Model is made by rigsight.open")
        super().__init__(native.scene())
        self._native = native
        self._editing = threading.RLock()

    def __repr__(self) -> str:
        return f"<Model {str(self.file)!r}: {', '.join(sensor.name for sensor in self.sensors) or 'no sensors'}>"

    def __reduce__(self) -> tuple[Callable[[str], Model], tuple[str]]:
        return _restore, (self._native.journal(),)

    @property
    def file(self) -> Path:
        return Path(self._native.file())

    @property
    def sensors(self) -> list[Sensor]:
        return [report_of(Sensor, each) for each in self._native.summary()["sensors"]]

    @property
    def devices(self) -> list[Device]:
        return [report_of(Device, each) for each in self._native.summary()["devices"]]

    @property
    def links(self) -> list[str]:
        return self._native.summary()["links"]

    @property
    def problems(self) -> list[Problem]:
        """The problems found while reading the files. `check` finds more."""
        return [Problem(**each) for each in self._native.summary()["problems"]]

    def settings(self, sensor: str) -> dict[str, Any]:
        """Returns each of a sensor's parameters that applies, stated or default, in metres, radians and kelvin."""
        return self._native.settings(sensor)

    def set(self, name: str, values: Mapping[str, object], *, kind: Kind | None = None, allow: Names = ()) -> None:
        """Sets the values of a sensor, or else of a device, light, model, link or visual, as `rigsight set` does.

        Text may have a unit, as in "87deg", and None removes a value. `kind` chooses among parts of one name.
        """
        with self._editing:
            self._native.set(name, kind or "", changes_of(values), names_of(allow))

    def configure(self, settings: Mapping[str, object]) -> None:
        """Sets the project's settings, such as `record/frames`. A model that has no project gets one."""
        with self._editing:
            self._native.configure(project_changes_of(settings))

    def add_device(self, preset: PathLike, link: str, *, name: str = "", pose: ArrayLike | None = None,
                   streams: Names = (), allow: Names = ()) -> list[str]:
        """Adds a device from a preset's name or file, and returns the names of its sensors.

        `pose` is in the link's frame, and by default on its surface. `streams` are those to switch on.
        """
        with self._editing:
            before = self.sensors
            self._native.add_device(os.fsencode(preset), link, name, None if pose is None else numbers_of(pose),
                                    names_of(streams), names_of(allow))
            return [sensor.name for sensor in self.sensors if sensor not in before]

    def add_sensor(self, type: str, link: str, *, name: str, pose: ArrayLike | None = None, allow: Names = ()) -> None:
        """Adds a plain sensor, whose `type` is spelled as in SDF."""
        with self._editing:
            self._native.add_sensor(type, link, name, None if pose is None else numbers_of(pose), names_of(allow))

    def remove(self, name: str, *, kind: Kind | None = None, allow: Names = ()) -> None:
        """Removes a device, or else a sensor, a light or a model."""
        with self._editing:
            self._native.remove(name, kind or "", names_of(allow))

    def undo(self) -> None:
        """Takes back the last edit."""
        with self._editing:
            self._native.undo()

    def diff(self) -> str:
        """Returns what `save` would change, as a unified diff."""
        return self._native.diff()

    def save(self) -> None:
        """Writes every edited file, or none. It refuses if another program has changed one of them."""
        with self._editing:
            self._native.save()

    def reset_poses(self) -> None:
        """Undoes every `set_pose` and `set_joints`."""
        self._scene.reset_poses()

    def check(self, target: str = "") -> list[Problem]:
        """Finds what would keep a sensor silent or wrong in a release of Gazebo, by default the file's own."""
        return [Problem(**each) for each in self._native.check(target)]

    def export(self, target: str = "", *, out: PathLike | None = None, format: str = "", whole: bool = False,
               sensors: Names = (), overwrite: bool = False) -> str:
        """Returns the sensors' snippets for a target, or the `whole` model. With `out`, it writes all the files.

        `format` is "sdf", "urdf" or "xacro", and by default the file's. Existing files are kept unless `overwrite`.
        """
        return self._native.export(target, format, whole, names_of(sensors), b"" if out is None else path_of(out),
                                   overwrite)

    def render(self, sensor: str, *, time: float = 0, seed: int = 0, noise: bool = True, as_target: str = "",
               settings: Mapping[str, object] | None = None) -> Frame:
        """Renders a sensor at a time in the project's motion. The same time and seed give the same noise.

        `as_target` imitates a release of Gazebo. `settings` are those below `render/`, as in {"render/photo": True}.
        """
        rendering = self._native.start_rendering(time, seed, noise, as_target, project_changes_of(settings))
        return _frame_of(rendering, rendering.sensor_ids([sensor])[0])

    def render_all(self, sensors: Names = (), *, time: float = 0, seed: int = 0, noise: bool = True,
                   as_target: str = "", settings: Mapping[str, object] | None = None) -> dict[str, Frame]:
        """Renders several sensors, by default all, and shares their work. Returns the frames by name."""
        rendering = self._native.start_rendering(time, seed, noise, as_target, project_changes_of(settings))
        frames = [_frame_of(rendering, each) for each in rendering.sensor_ids(names_of(sensors))]
        return {frame.sensor: frame for frame in frames}

    def record(self, out: PathLike, *, frames: int | None = None, seconds: float | None = None, formats: Names = (),
               sensors: Names = (), seed: int | None = None, settings: Mapping[str, object] | None = None,
               resume: bool = False, progress: Callable[[int, int], object] | None = None) -> int:
        """Records a dataset into a folder, as `rigsight record` does, and returns the number of frames.

        `progress` is called with the frames done and their total. Ctrl-C leaves a dataset that can be resumed.
        """
        changes = project_changes_of(settings, frames=frames, seconds=seconds, seed=seed,
                                     formats=names_of(formats) or None)
        return self._native.record(path_of(out), changes, names_of(sensors), resume, progress)

    def coverage(self, object: float | str, *, sensors: Names = (), **requirement: Any) -> CoverageResult:
        """Finds where an object would be detected, as in `coverage("10cm", within=2)`.

        The keywords are the keys of a project's requirement.
        """
        stated = {key: text_of(value) for key, value in {"object": object, **requirement}.items()}
        return _results_of(self._native.coverage(stated, names_of(sensors)))[0]

    def requirements(self) -> list[CoverageResult]:
        """Returns the coverage of each of the project's requirements."""
        return _results_of(self._native.coverage({}, []))


def _restore(journal: str) -> Model:
    return Model(core.Model.restore(journal))


def _frame_of(rendering: core.Rendering, sensor: str) -> Frame:
    return Frame(rendering.measure(sensor, False), functools.partial(rendering.measure, sensor, True))


def _results_of(reports: list[dict[str, Any]]) -> list[CoverageResult]:
    return [report_of(CoverageResult, {**each, "passed": each["pass"]}) for each in reports]
