"""A dataset whose frames are rendered on demand, and its batches."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arguments import PathLike, project_changes_of
from ._frame import Frame
from ._model import Model, open
from ._native import core
from ._scene import Scene

if TYPE_CHECKING:  # so that a type checker lets DataLoader take it
    from torch.utils.data import Dataset as TorchDataset
    _Base = TorchDataset[Frame]
else:
    _Base = object

_PER_OBJECT = {"boxes", "box_labels"}


class Dataset(_Base):
    """The frames of one sensor that `record` would write. Each is rendered when it is indexed.

    `source` is a file, or a Model with its edits so far. `sensor` is by default the first camera. `frames`, `seconds`,
    `seed` and `settings` override the project's, and `split` keeps one of its splits. `edit(scene, index)` is called
    before each frame is rendered.
    """

    def __init__(self, source: PathLike | Model, *, sensor: str = "", frames: int | None = None,
                 seconds: float | None = None, seed: int | None = None, split: str = "",
                 settings: Mapping[str, object] | None = None,
                 edit: Callable[[Scene, int], object] | None = None) -> None:
        if edit is not None and not callable(edit):
            raise TypeError("edit must be a function of a scene and an index")
        model = (source if isinstance(source, Model) else open(source))._native
        self._arguments = project_changes_of(settings, frames=frames, seconds=seconds, seed=seed), sensor, split
        self._journal = model.journal()
        self._native = core.Dataset(model, *self._arguments)
        self._edit = edit

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._native = core.Dataset(core.Model.restore(self._journal), *self._arguments)

    @property
    def classes(self) -> dict[int, str]:
        """The name of each class, by its label."""
        return self._native.classes()

    def __len__(self) -> int:
        return self._native.size()

    def __getitem__(self, index: int) -> Frame:
        # PyTorch documents this table as the way to teach its DataLoader a type.
        if (torch_collate := sys.modules.get("torch.utils.data._utils.collate")) is not None:
            getattr(torch_collate, "default_collate_fn_map", {}).setdefault(Frame, collate)
        return self._frames_at(index, all_sensors=False)[0]

    def __iter__(self) -> Iterator[Frame]:
        return (self[index] for index in range(len(self)))

    def all_sensors(self, index: int) -> dict[str, Frame]:
        """Returns the frame of every recorded sensor that is due at the same instant, by its name."""
        return {frame.sensor: frame for frame in self._frames_at(index, all_sensors=True)}

    def _frames_at(self, index: int, all_sensors: bool) -> list[Frame]:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"the index is {index}, and the dataset has {len(self)} frames")
        index = operator.index(index) % len(self)
        scene = self._native.scene_of(index)
        if self._edit is not None:
            self._edit(Scene(scene), index)
        return [Frame(fields) for fields in self._native.measure(index, scene, all_sensors)]


def collate(frames: Sequence[Frame], **_: object) -> dict[str, Any]:
    """Makes a batch for PyTorch, whose DataLoader calls this by itself.

    Arrays of one shape become one tensor. The boxes and their labels become lists of tensors, and other values
    lists. `readings` is batched in the same way.
    """
    import torch

    made: dict[int, Any] = {}  # an image is both an attribute and a reading

    def tensor_of(array: Any) -> Any:
        return torch.from_numpy(array.astype(np.int32) if array.dtype == np.uint16 else array)

    def batch_of(values: list[Any], is_ragged: bool) -> Any:
        first = values[0]
        if isinstance(first, dict):
            return {name: batch_of([each[name] for each in values], is_ragged or name in _PER_OBJECT) for name in first}
        if not isinstance(first, np.ndarray):
            return values
        if is_ragged or len({value.shape for value in values}) > 1:
            return [tensor_of(value) for value in values]
        if id(first) not in made:
            made[id(first)] = tensor_of(np.stack(values))
        return made[id(first)]

    return dict(batch_of([frame.as_dict() for frame in frames], False))
