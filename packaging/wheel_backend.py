"""Builds the Python wheel with CMake. pip calls this, and so does scripts/package."""

from __future__ import annotations

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = f"cp{sys.version_info.major}{sys.version_info.minor}"
TAG = f"{PYTHON}-{PYTHON}-{sysconfig.get_platform().replace('-', '_')}"


def cmake(*arguments: object) -> None:
    subprocess.run(["cmake", *map(str, arguments)], check=True)


def build_module() -> Path:
    """Returns the build folder: the checkout's own if that has built the module for this release of Python."""
    folder = ROOT / "build"
    if not (folder / f"python/rigsight/_native/core{sysconfig.get_config_var('EXT_SUFFIX')}").exists():
        folder /= PYTHON
        cmake("-S", ROOT, "-B", folder, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", "-DRIGSIGHT_WINDOW=OFF",
              "-DRIGSIGHT_TESTS=OFF", f"-DPython_EXECUTABLE={sys.executable}")
    cmake("--build", folder, "--target", "python_module", "--parallel", len(os.sched_getaffinity(0)))
    return folder


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    folder = build_module()
    version = re.findall(r"CMAKE_PROJECT_VERSION:STATIC=(.*)", (folder / "CMakeCache.txt").read_text())[0]
    with tempfile.TemporaryDirectory() as tree:
        for component in "python", "wheel":
            cmake("--install", folder, "--prefix", tree, "--component", component, "--strip")
        files = {str(file.relative_to(tree)): file.read_bytes() for file in sorted(Path(tree).rglob("*"))
                 if file.is_file()}
    about = f"rigsight-{version}.dist-info"
    files[f"{about}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{about}/METADATA"] = (f"Metadata-Version: 2.1\nName: rigsight\nVersion: {version}\n"
                                  "Summary: Edit, check and render the sensors on a robot model\n"
                                  "Requires-Python: >=3.9\nRequires-Dist: numpy>=1.21\n").encode()
    files[f"{about}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: rigsight\nRoot-Is-Purelib: false\nTag: {TAG}\n".encode()
    files[f"{about}/RECORD"] = ("".join(record_line(*each) for each in files.items()) + f"{about}/RECORD,,\n").encode()
    name = f"rigsight-{version}-{TAG}.whl"
    with zipfile.ZipFile(Path(wheel_directory) / name, "w") as wheel:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return name


if __name__ == "__main__":
    build_wheel(sys.argv[1])
