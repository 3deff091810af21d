"""Runs Rigsight, Gazebo and bare rays in turn, and prints the medians and their ratios as a table."""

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

import scenes

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build/bin"
GAZEBO_PACKAGES = "gz-sim9 gz-transport14-python gz-msgs11-python protobuf python=3.11 numpy pillow"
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


def bench(file: Path, frames: int, *options: str) -> Figures:
    return figures_of(BIN / "rigsight", "bench", file, "--frames", frames, "--json", *options)


def record(file: Path, frames: int, *options: str) -> Figures:
    """From the start of the process to its exit."""
    out = file.parent / "dataset"
    start = time.monotonic()
    output_of(BIN / "rigsight", "record", file, "--out", out, "--frames", frames, *options)
    seconds = time.monotonic() - start
    shutil.rmtree(out)
    return {"fps": frames / seconds}


def gazebo_command(shared: Path) -> list[object]:
    peer = shared / "tools/gazebo_peer.py"
    prefix = Path(os.environ["RIGSIGHT_PEERS"]) / "sim9"
    if not peer.is_file():
        sys.exit(f"There is no {peer}. Give --shared DIR, or --no-gazebo.")
    if not (prefix / "bin/gz").exists():
        if not shutil.which("micromamba"):
            sys.exit("Installing Gazebo needs micromamba. Give --no-gazebo to do without.")
        print(f"Installing Gazebo Sim 9 into {prefix}", file=sys.stderr)
        output_of("micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", *GAZEBO_PACKAGES.split())
    return [sys.executable, peer, "--prefix", prefix, "speed"]


def measure_round(folder: Path, gazebo: list[object] | None) -> dict[str, Figures]:
    """The two sides of each ratio run within seconds of each other."""
    found = {}
    for name, frames in (("depth", 600), ("colour", 200), ("world", 200)):
        if gazebo:
            found[f"gazebo {name}"] = figures_of(*gazebo, folder / f"{name}.sdf")
        found[name] = bench(folder / f"{name}.sdf", frames)
    found["recorded"] = record(folder / "moving.rigsight.yaml", 200, "--format", "native,coco")
    found["apart"] = bench(folder / "apart.sdf", 60)
    for name in ("tenfold", "crowded"):
        found[name] = bench(folder / f"{name}.sdf", 100)
    found["floor"] = figures_of(BIN / "ray_floor", folder / "world.sdf", 200)
    found["world again"] = bench(folder / "world.sdf", 200)
    found["one thread"] = bench(folder / "world.sdf", 100, "--threads", "1")
    found["two threads"] = bench(folder / "world.sdf", 200, "--threads", "2")
    found["swarm"] = bench(folder / "swarm.rigsight.yaml", 60, "--annotations")
    found["swarm recorded"] = record(folder / "swarm.rigsight.yaml", 30, "--format", "native",
                                     "--set", "record/min_visible=0.001")
    if (folder / "lidar.rigsight.yaml").exists():
        found["lidar"] = bench(folder / "lidar.rigsight.yaml", 600)
    return found


def print_table(samples: dict[tuple[str, str], list[float]]) -> None:
    def median(name: str, key: str = "fps") -> float:
        return statistics.median(samples.get((name, key)) or [math.nan])

    def text(value: float, unit: str = "") -> str:
        return "not measured" if math.isnan(value) else f"{float(f'{value:.3g}'):,g}{unit}"

    def ratio_row(work: str, ours: float, other: float, unit: str, whose: str) -> None:
        print(f"| {work} | {text(ours, unit)} | {whose}, {text(other, unit)} | {text(ours / other)} |")

    def rate_row(work: str, rate: float, unit: str) -> None:
        print(f"| {work} | {text(rate, unit)} | | |")

    rate = " frames/s"
    frame = 1000 / median("world again")
    print("| Work | Rigsight | Against | Ratio |\n|---|---|---|---|")
    ratio_row("Five sensors, 1 cm apart", median("apart"), median("gazebo world"), rate, "Gazebo")
    ratio_row("Five sensors that share a view", median("world"), median("gazebo world"), rate, "Gazebo")
    ratio_row("Colour alone", median("colour"), median("gazebo colour"), rate, "Gazebo")
    ratio_row("Depth alone", median("depth"), median("gazebo depth"), rate, "Gazebo")
    ratio_row("Five sensors recorded as `native` and `coco`", median("recorded"), median("gazebo world"), rate,
              "Gazebo, saving nothing")
    for work, key, unit in (("Start to first frame", "first_frame_s", " s"), ("Peak memory", "peak_rss_mb", " MB")):
        ratio_row(work, median("world", key), median("gazebo world", key), unit, "Gazebo")
    ratio_row("A five-sensor frame", frame, 1000 / median("floor"), " ms", "Bare rays")
    ratio_row("Two threads", median("two threads"), median("one thread"), rate, "One thread")
    ratio_row("2,000 objects, the same image", 1000 / median("tenfold"), frame, " ms", "200 objects")
    ratio_row("2,000 objects, all in view", 1000 / median("crowded"), frame, " ms", "200 objects")
    rate_row("500 moving primitives, annotated, at 1280×720", 2 * median("swarm"), " images/s")
    rate_row("The same recorded as `native`, with clouds", 2 * median("swarm recorded"), " images/s")
    rate_row("A 64×1024 lidar in a warehouse", median("lidar"), " scans/s")
    print("\nGazebo ran on Mesa's software renderer.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N",
                        help="how often each is run; default 3")
    parser.add_argument("--no-gazebo", action="store_true", help="leave Gazebo's side out")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", metavar="DIR",
                        help=f"holds tools/gazebo_peer.py and corpus/{scenes.WAREHOUSE}; default ../shared")
    options = parser.parse_args()
    gazebo = None if options.no_gazebo else gazebo_command(options.shared)
    samples: dict[tuple[str, str], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory(prefix="rigsight-benchmark-") as name:
        scenes.write_all(Path(name), options.shared / "corpus")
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
          f"{processor[1] if processor else 'an unknown processor'}\n")
    print_table(samples)


if __name__ == "__main__":
    main()
