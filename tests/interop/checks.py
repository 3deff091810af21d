"""What the checks against outside programs share."""

from __future__ import annotations

import hashlib
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RIGSIGHT = Path(os.environ.get("RIGSIGHT", ROOT / "build/bin/rigsight"))
PARTS = ROOT / "models/parts/parts.rigsight.yaml"
OUTCOMES: list[bool] = []


def rigsight(*arguments: object) -> str:
    # Importing conda-forge's OpenCV points this at its own libraries.
    plain = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    result = subprocess.run([str(RIGSIGHT), *map(str, arguments)], capture_output=True, text=True, check=False,
                            env=plain)
    if result.returncode != 0:
        raise RuntimeError(result.stderr)
    return result.stdout


def keep_ultralytics_offline(folder: Path) -> None:
    """Call this before importing Ultralytics. Its settings go into `folder`."""
    os.environ.update(YOLO_CONFIG_DIR=str(folder), YOLO_OFFLINE="true", YOLO_VERBOSE="false", YOLO_AUTOINSTALL="false")
    (folder / "Ultralytics").mkdir()
    (folder / "Ultralytics/Arial.ttf").touch()  # or it would fetch this font, which only its plots use


def expect(holds: object, what: str) -> None:
    print(f"{'ok  ' if holds else 'FAIL'} {what}", flush=True)
    OUTCOMES.append(bool(holds))


def exit_status() -> int:
    print(f"{sum(OUTCOMES)} of {len(OUTCOMES)} checks passed")
    return 0 if all(OUTCOMES) else 1


def contents_of(folder: Path) -> dict[Path, str]:
    return {file.relative_to(folder): hashlib.sha256(file.read_bytes()).hexdigest()
            for file in folder.rglob("*") if file.is_file()}
