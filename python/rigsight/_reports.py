"""What a model lists about itself. Lengths are in metres, angles in radians and rates in hertz."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, TypeVar

Report = TypeVar("Report")


def report_of(kind: type[Report], values: dict[str, Any]) -> Report:
    return kind(**{field.name: values[field.name] for field in fields(kind)})


@dataclass(frozen=True)
class Sensor:
    name: str
    type: str
    link: str | None
    model: str | None
    width: int | None
    height: int | None
    hfov: float | None
    update_rate: float


@dataclass(frozen=True)
class Device:
    name: str
    preset: str | None
    parent: str
    streams: list[dict[str, str | None]]
    """Each has its `name`, its `mode`, and its `sensor` unless it is off."""


@dataclass(frozen=True)
class CoverageResult:
    """How far the sensors meet a requirement. It is true if they pass."""

    name: str
    text: str
    passed: bool
    covered: float
    """The share of the region, from 0 to 1, in which the object is detected."""
    largest_gap: dict[str, Any] | None
    """Its `area` or `volume`, `centre` and `bearings`."""
    devices: list[dict[str, Any]]
    """Each one's `name`, the share that it `detects`, and the share that it is `needed_for`."""

    def __bool__(self) -> bool:
        return self.passed
