"""Turns Python's values into the text and numbers that the compiled part takes."""

from __future__ import annotations

import functools
import inspect
import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, Union

import numpy as np
from numpy.typing import ArrayLike

from ._native import core

Class = TypeVar("Class", bound=type)
PathLike = Union[str, "os.PathLike[str]"]
Names = Union[str, Iterable[str]]


def explains_arguments(owner: Class) -> Class:
    """Makes a class's methods describe a wrong argument by their own signature, and not by the compiled part's."""
    def explaining(method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def call(*arguments: Any, **keywords: Any) -> Any:
            try:
                return method(*arguments, **keywords)
            except TypeError as error:
                if "incompatible function arguments" not in str(error):
                    raise
                signature = str(inspect.signature(method)).replace("'", "").replace("self, ", "")
                raise TypeError(f"an argument has a wrong type or range, in {method.__name__}{signature}") from None
        return call

    for name, member in list(vars(owner).items()):
        if inspect.isfunction(member) and not name.startswith("_"):
            setattr(owner, name, explaining(member))
    return owner


def path_of(path: PathLike) -> bytes:
    """The path is made absolute, so that a later change of folder does not move it."""
    encoded = os.fsencode(path)
    if not encoded or b"\0" in encoded:
        raise ValueError(f"{path!r} is not a path")
    return os.path.join(os.getcwdb(), os.path.expanduser(encoded))


def names_of(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def numbers_of(values: ArrayLike) -> list[float]:
    numbers: list[float] = np.asarray(values, dtype=float).ravel().tolist()
    return numbers


def plain(value: Any) -> Any:
    """Returns the built-in equivalent of a path, or of NumPy's and PyTorch's values."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(os.path.abspath(value))
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (str, int, float, list, tuple)):
        return value
    raise TypeError(f"a value must be text, a number, a path or a list of them, not {type(value).__name__}")


def text_of(value: object) -> str:
    """Returns a value as it would be typed into a model's file."""
    value = plain(value)
    if isinstance(value, (list, tuple)):
        return " ".join(map(text_of, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def changes_of(values: Mapping[str, object]) -> list[tuple[str, str | None]]:
    values = dict(values)
    if not isinstance(pose := values.get("pose", ""), str) and pose is not None and len(numbers_of(plain(pose))) != 6:
        values["pose"] = [round(number, 9) + 0.0 for number in core.xyz_rpy_of(numbers_of(plain(pose)))]
    return [(key, None if value is None else text_of(value)) for key, value in values.items()]


def project_changes_of(values: Mapping[str, object] | None, **record: object) -> list[tuple[str, str | None]]:
    """Returns a project's settings as YAML. Each of `record` that is not None is a setting below `record/`."""
    values = {**(values or {}), **{f"record/{key}": value for key, value in record.items() if value is not None}}
    return [(key, value if value is None or isinstance(value, str)
             else json.dumps(value, default=plain, ensure_ascii=False))
            for key, value in values.items()]
