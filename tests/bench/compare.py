"""Runs Rigsight, other renderers and bare rays in turn, and prints the medians and their ratios as a table."""

from __future__ import annotations

import argparse
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import public_models
import scenes

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build/bin"
GAZEBO_PACKAGES = "gz-sim9 gz-transport14-python gz-msgs11-python protobuf python=3.11 numpy pillow"
RENDERER_PACKAGES = "python=3.11 open3d=0.19 mujoco-python=3.3 numpy pillow"
Figures = dict[str, float]


def output_of(*command: object) -> str:
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{result.stderr}{result.stdout}")
    return result.stdout


def figures_of(*command: object) -> Figures:
    figures = json.loads(output_of(*command))
    if (others := figures.get("cores_used_by_others", 0)) > 0.25:
        print(f"Warning: other programs took {others} cores from Gazebo, which flatters the ratios.", file=sys.stderr)
    return {key: figures[key] for key in ("fps", "first_frame_s", "peak_rss_mb") if key in figures}


def rigsight(*arguments: object) -> str:
    return output_of(BIN / "rigsight", *arguments)


def bench(file: Path, frames: int, *options: str) -> Figures:
    return figures_of(BIN / "rigsight", "bench", file, "--frames", frames, "--json", *options)


def record(file: Path, frames: int, *options: str) -> Figures:
    """From the start of the process to its exit."""
    out = file.parent / "dataset"
    start = time.monotonic()
    rigsight("record", file, "--out", out, "--frames", frames, *options)
    seconds = time.monotonic() - start
    shutil.rmtree(out)
    return {"fps": frames / seconds}


def record_after_first_frame(file: Path, frames: int) -> Figures:
    """On one thread, without the time that a run of one frame takes."""
    first, whole = (count / record(file, count, "--threads", "1")["fps"] for count in (1, frames + 1))
    return {"fps": frames / (whole - first)}


def installed(name: str, packages: str) -> Path:
    prefix = Path(os.environ["RIGSIGHT_PEERS"]) / name
    if not (prefix / "bin/python").exists():
        if not shutil.which("micromamba"):
            sys.exit("Installing the other renderers needs micromamba. Give --no-peers to do without.")
        print(f"Installing {packages} into {prefix}", file=sys.stderr)
        output_of("micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", *packages.split())
    return prefix


def gazebo_command(shared: Path) -> list[object]:
    peer = shared / "tools/gazebo_peer.py"
    if not peer.is_file():
        sys.exit(f"There is no {peer}. Give --shared DIR, or --no-peers.")
    return [sys.executable, peer, "--prefix", installed("sim9", GAZEBO_PACKAGES), "speed"]


def other_renderer(peer: str, world: Path) -> Figures:
    return figures_of("xvfb-run", "-a", installed("renderers", RENDERER_PACKAGES) / "bin/python",
                      Path(__file__).with_name("renderer_peers.py"), peer, world)


def measure_round(folder: Path, gazebo: list[object] | None) -> dict[str, Figures]:
    """The two sides of each ratio run within a minute or two of each other."""
    found = {}
    for name, frames in (("depth", 600), ("colour", 200), ("apart", 100), ("world", 200)):
        if gazebo:
            found[f"gazebo {name}"] = figures_of(*gazebo, folder / f"{name}.sdf")
        found[name] = bench(folder / f"{name}.sdf", frames)
    for peer in ("open3d-depth", "mujoco-depth", "mujoco-colour") if gazebo else ():
        found[peer] = other_renderer(peer, folder / "world.sdf")
    found["recorded"] = record(folder / "moving.rigsight.yaml", 200, "--format", "native,coco")
    for name in ("tenfold", "crowded"):
        found[name] = bench(folder / f"{name}.sdf", 100)
    for name, frames in (("depth", 300), ("colour", 100), ("world", 100), ("apart", 40), ("crowded", 40)):
        found[f"floor {name}"] = figures_of(BIN / "ray_floor", folder / f"{name}.sdf", frames)
    found["world again"] = bench(folder / "world.sdf", 200)
    found["one thread"] = bench(folder / "world.sdf", 100, "--threads", "1")
    found["two threads"] = bench(folder / "world.sdf", 200, "--threads", "2")
    found["swarm"] = bench(folder / "swarm.rigsight.yaml", 60, "--annotations")
    found["floor swarm"] = figures_of(BIN / "ray_floor", folder / "swarm.rigsight.yaml", 30)
    found["swarm recorded"] = record(folder / "swarm.rigsight.yaml", 30, "--format", "native",
                                     "--set", "record/min_visible=0.001")
    if (folder / "lidar.rigsight.yaml").exists():
        found["lidar"] = bench(folder / "lidar.rigsight.yaml", 600)
    if (folder / "husky.rigsight.yaml").exists():
        found["husky"] = bench(folder / "husky.rigsight.yaml", 30)
        found["floor husky"] = figures_of(BIN / "ray_floor", folder / "husky.rigsight.yaml", 15)
        if gazebo:
            found["gazebo husky"] = figures_of(*gazebo, folder / "exported/world.sdf")
    for name in ("scans", "one_material", "interleaved", "slabs"):
        if (folder / f"{name}.rigsight.yaml").exists():
            found[name] = record_after_first_frame(folder / f"{name}.rigsight.yaml", 60)
    return found


def print_tables(samples: dict[tuple[str, str], list[float]]) -> None:
    def median(name: str, key: str = "fps") -> float:
        return statistics.median(samples.get((name, key)) or [math.nan])

    def text(value: float, unit: str = "") -> str:
        return "not measured" if math.isnan(value) else f"{float(f'{value:.3g}'):,g}{unit}"

    def ratio_row(work: str, ours: float, other: float, unit: str, whose: str) -> None:
        print(f"| {work} | {text(ours, unit)} | {whose}, {text(other, unit)} | {text(ours / other)} |")

    def rate_row(work: str, rate: float, unit: str) -> None:
        print(f"| {work} | {text(rate, unit)} |")

    def begin_table(*columns: str) -> None:
        print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")

    rate = " frames/s"
    frame = 1000 / median("world again")
    begin_table("Work", "Rigsight", "Against", "Times as fast")
    ratio_row("The Husky's rig in a warehouse", median("husky"), median("gazebo husky"), rate, "Gazebo")
    ratio_row("Five sensors, 1 cm apart", median("apart"), median("gazebo apart"), rate, "Gazebo")
    ratio_row("Five sensors that share a view", median("world"), median("gazebo world"), rate, "Gazebo")
    ratio_row("Colour alone", median("colour"), median("gazebo colour"), rate, "Gazebo")
    ratio_row("Depth alone", median("depth"), median("gazebo depth"), rate, "Gazebo")
    ratio_row("Colour alone", median("colour"), median("mujoco-colour"), rate, "MuJoCo")
    ratio_row("Depth alone", median("depth"), median("mujoco-depth"), rate, "MuJoCo")
    ratio_row("Depth alone", median("depth"), median("open3d-depth"), rate, "Open3D")
    ratio_row("Five sensors recorded as `native` and `coco`", median("recorded"), median("gazebo world"), rate,
              "Gazebo, saving nothing")
    ratio_row("Two threads", median("two threads"), median("one thread"), rate, "One thread")
    begin_table("Work", "Rigsight", "Against", "Times the cost")
    for work, key, unit in (("Start to first frame", "first_frame_s", " s"), ("Peak memory", "peak_rss_mb", " MB")):
        ratio_row(work, median("world", key), median("gazebo world", key), unit, "Gazebo")
    for work, name in (("The Husky's frame", "husky"), ("Five sensors apart", "apart"),
                       ("Five sensors with one view", "world"), ("A colour frame", "colour"),
                       ("A depth frame", "depth"), ("2,000 objects in view", "crowded"),
                       ("Two images of 500 primitives", "swarm")):
        ratio_row(work, 1000 / median(name), 1000 / median(f"floor {name}"), " ms", "Bare rays")
    ratio_row("2,000 objects, the same image", 1000 / median("tenfold"), frame, " ms", "200 objects")
    ratio_row("2,000 objects, all in view", 1000 / median("crowded"), frame, " ms", "200 objects")
    for layout, name in (("in slabs", "slabs"), ("interleaved", "interleaved")):
        ratio_row(f"A dataset's frame with 32 materials on each mesh, {layout}", 1000 / median(name),
                  1000 / median("one_material"), " ms", "One material")
    begin_table("Work", "Rigsight")
    rate_row("A default dataset's frame, on one thread", 1000 / median("scans"), " ms")
    rate_row("500 moving primitives, annotated, at 1280×720", 2 * median("swarm"), " images/s")
    rate_row("The same recorded as `native`, with clouds", 2 * median("swarm recorded"), " images/s")
    rate_row("A 64×1024 lidar in a warehouse", median("lidar"), " scans/s")
    print("\nGazebo and MuJoCo ran on Mesa's software renderer.")
    for name in ("husky", "apart", "world", "colour", "depth"):
        if rates := samples.get((f"gazebo {name}", "fps")):
            ratios = [ours / other for ours, other in zip(samples[name, "fps"], rates)]
            print(f"Against Gazebo, the rounds of {name} range from {text(min(ratios))} to {text(max(ratios))}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N",
                        help="how often each is run; default 3")
    parser.add_argument("--no-peers", action="store_true", help="leave Gazebo, MuJoCo and Open3D out")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", metavar="DIR",
                        help="holds Gazebo's harness and the public models; default ../shared")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="copy the scenes into this new folder")
    options = parser.parse_args()
    gazebo = None if options.no_peers else gazebo_command(options.shared)
    samples: dict[tuple[str, str], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory(prefix="rigsight-benchmark-") as name:
        scenes.write_all(Path(name), options.shared / "corpus")
        if (Path(name) / "warehouse").exists() and (husky := options.shared / "corpus-more/husky").is_dir():
            public_models.write_husky(Path(name), husky, rigsight)
        if (scans := options.shared / "real/lmo/models").is_dir():
            public_models.write_datasets(Path(name), scans.resolve(), rigsight)
        if options.keep:
            shutil.copytree(name, options.keep, symlinks=True)
        if gazebo:  # its first run compiles shaders, which a daily user would have cached
            output_of(*gazebo, Path(name) / "world.sdf", "--seconds", 8, "--warmup", 0)
        for number in range(options.rounds):
            found = measure_round(Path(name), gazebo)
            rates = ", ".join(f"{work} {figures['fps']:.3g}" for work, figures in found.items())
            print(f"Round {number + 1}, in frames/s: {rates}", file=sys.stderr, flush=True)
            for work, figures in found.items():
                for key, value in figures.items():
                    samples[work, key].append(value)
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"Medians of {options.rounds} on {len(os.sched_getaffinity(0))} cores of "
          f"{processor[1] if processor else 'an unknown processor'}")
    print_tables(samples)


if __name__ == "__main__":
    main()
