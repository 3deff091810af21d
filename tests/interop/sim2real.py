"""Scores default datasets by what a fixed detector learns from them. scripts/interop starts it."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from checks import ROOT, exit_status, expect, rigsight

# The peer labels the meshes that it is given, and puts the YCB scans among them. These edits swap the two roles.
PEER_EDITS = {
    "VIEWS = 20": "VIEWS = 5\nYCB = sorted(p for p in (REAL / 'ycb').iterdir() if p.is_dir())",
    "thing.pass_index = label": "pass",
    "for folder in sorted(p for p in (REAL / 'ycb').iterdir() if p.is_dir()):":
        "for label, folder in enumerate(YCB, 1):",
    "thing = bpy.context.selected_objects[0]": "thing = bpy.context.selected_objects[0]; thing.pass_index = label",
    "for i, m in enumerate(meshes, 1)": "for i, m in enumerate(YCB, 1)",
    "'bbox': box": "'bbox': box, 'area': len(xs), 'iscrowd': 0",
}


def cycles_frames_of_ycb(shared: Path, folder: Path) -> Path:
    """Path traces 200 frames in Blender, and returns their COCO file."""
    source = (shared / "tools/cycles_peer.py").read_text()
    for old, new in PEER_EDITS.items():
        if source.count(old) != 1:
            raise SystemExit(f"cycles_peer.py no longer has exactly one '{old}'")
        source = source.replace(old, new)
    (folder / "tools").mkdir()
    (folder / "tools/cycles_peer.py").write_text(source)
    (folder / "tools/denoise.py").symlink_to(shared / "tools/denoise.py")
    (folder / "real").symlink_to(shared / "real")
    denoiser = ROOT / "build/lib/rigsight/denoiser/libOpenImageDenoise.so.2"
    subprocess.run(["blender", "-b", "--python-exit-code", "1", "-P", folder / "tools/cycles_peer.py", "--",
                    shared / "real/lmo/models", folder / "cycles", "--frames", "200", "--samples", "8",
                    "--denoiser", denoiser], check=True, stdout=subprocess.DEVNULL)
    return folder / "cycles/annotations.json"


def mean_ap50(shared: Path, meshes: Path, test: Path, changes: list[str], folder: Path) -> float:
    project = folder / f"{meshes.name}.rigsight.yaml"
    rigsight("new", "--meshes", meshes, "--out", project, *(f"--set={change}" for change in changes))

    def score(seed: int) -> float:
        out = folder / f"{meshes.name}_{seed}"
        rigsight("record", project, "--seed", seed, "--out", out)
        python = Path(os.environ["RIGSIGHT_PEERS"]) / "sim2real/bin/python"
        line = subprocess.check_output([python, shared / "tools/sim2real.py", out / "coco/annotations.json", test,
                                        "--seed", str(seed)], env={**os.environ, "OMP_NUM_THREADS": "1"}, text=True)
        print(f"seed {seed}: {line}", end="", flush=True)
        return float(json.loads(line)["ap50"])

    with ThreadPoolExecutor() as pool:
        return sum(pool.map(score, (0, 1))) / 2


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/interop sim2real", description=__doc__)
    parser.add_argument("shared", type=lambda text: Path(text).resolve(), help="holds tools/ and real/")
    parser.add_argument("--only", choices=("lmo", "ycb"), help="scores one set of objects")
    parser.add_argument("--set", action="append", default=[], metavar="PATH=VALUE", help="changes a default")
    given = parser.parse_args()
    real = given.shared / "real"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if given.only != "ycb":
            score = mean_ap50(given.shared, real / "lmo/models", real / "lmo/test.json", given.set, folder)
            expect(score >= 0.65, f"Linemod-Occluded: AP50 is {score:.3f} on real photos")
        if given.only != "lmo":
            score = mean_ap50(given.shared, real / "ycb", cycles_frames_of_ycb(given.shared, folder), given.set, folder)
            expect(score >= 0.65, f"YCB: AP50 is {score:.3f} on Cycles' frames")
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
