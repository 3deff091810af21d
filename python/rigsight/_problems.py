"""Errors, warnings and the problems that a check finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


def _line_of(file: str, line: int, message: str, code: str) -> str:
    return "".join([f"{file}:" if file else "", f"{line}:" if line else "", " " if file else "", f"{message} [{code}]"])


@dataclass(frozen=True)
class Problem:
    """`file` is empty and `line` is 0 where the problem has none."""

    severity: Literal["error", "warning", "note"]
    code: str
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return _line_of(self.file, self.line, f"{self.severity}: {self.message}", self.code)


class _Located(Exception):
    def __init__(self, message: str, code: str = "", file: str = "", line: int = 0) -> None:
        super().__init__(message, code, file, line)
        self.message, self.code, self.file, self.line = message, code, file, line

    def __str__(self) -> str:
        return _line_of(self.file, self.line, self.message, self.code) if self.code else self.message


class Error(_Located):
    """A call that failed, and changed nothing. It has `message`, `code`, `file` and `line`, as a Problem does."""


class ProblemWarning(_Located, UserWarning):
    """A problem that did not stop the call, such as a missing mesh. It has the same attributes as Error."""
