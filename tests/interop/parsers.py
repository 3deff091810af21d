"""Requires that `rigsight check` and Gazebo's own parsers agree on which files load.

The files are the samples, seeded mutations of them, their whole exports, and those of any corpus.
"""

from __future__ import annotations

import argparse
import copy
import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ("rover/model.sdf", "arm/arm.urdf.xacro")
Mutation = Callable[[ET.Element, random.Random], None]


def parts(root: ET.Element, tags: str) -> list[ET.Element]:
    return [element for element in root.iter() if element.tag in tags.split()]


def put(element: ET.Element, name: str, text: str) -> None:
    """Sets what URDF writes as an attribute and SDF as a child."""
    child = element.find(name)
    if child is None:
        element.set(name, text)
    elif "link" in child.attrib:
        child.set("link", text)
    else:
        child.text = text


def change_inertia(root: ET.Element, rng: random.Random) -> None:
    put(rng.choice(parts(root, "inertia")), rng.choice(["ixx", "izz", "ixy"]), rng.choice(["0", "1e-3", "5", "-1"]))


def reuse_name(root: ET.Element, rng: random.Random) -> None:
    named = [element for element in parts(root, "link joint frame sensor visual collision") if element.get("name")]
    rng.choice(parts(root, "joint sensor visual")).set("name", rng.choice(named).get("name", ""))


def reserve_name(root: ET.Element, rng: random.Random) -> None:
    rng.choice(parts(root, "sensor")).set("name", rng.choice(["world", "__eye__", "_eye_"]))


def rewire_joint(root: ET.Element, rng: random.Random) -> None:
    links = [link.get("name", "") for link in parts(root, "link")]
    put(rng.choice(parts(root, "joint")), "parent", rng.choice([*links, "nowhere"]))


def retype(root: ET.Element, rng: random.Random) -> None:
    rng.choice(parts(root, "joint sensor")).set("type", rng.choice(["fixed", "revolute", "hinge", "imu"]))


def spoil_value(root: ET.Element, rng: random.Random) -> None:
    tags = "pose update_rate always_on horizontal_fov width near far format size diffuse xyz mass samples stddev"
    rng.choice(parts(root, tags)).text = rng.choice(["abc", "0", "-1", "2", "0 0 0", "1 2 3 4 5 6 7", "0.5m"])


def drop_attribute(root: ET.Element, rng: random.Random) -> None:
    element = rng.choice([each for each in parts(root, "joint sensor visual limit noise") if each.attrib])
    del element.attrib[rng.choice(sorted(element.attrib))]


def drop_or_double(root: ET.Element, rng: random.Random) -> None:
    parents = {child: parent for parent in root.iter() for child in parent}
    element = rng.choice(parts(root, "link joint sensor parent child limit axis visual"))
    if element.get("name") and rng.random() < 0.5:
        parents[element].append(copy.deepcopy(element))
    else:
        parents[element].remove(element)


MUTATIONS: list[Mutation] = [change_inertia, reuse_name, reserve_name, rewire_joint, retype, spoil_value,
                             drop_attribute, drop_or_double]


def without_includes(text: str) -> str:
    return re.sub(r"<include[\s>].*?</include>", "", re.sub(r"<!--.*?-->", "", text, flags=re.S), flags=re.S)


@dataclass
class Judges:
    program: str
    target: str
    sdformat: list[str]

    def rigsight(self, *arguments: object) -> str:
        return subprocess.run([self.program, *map(str, arguments)], capture_output=True, text=True, check=False).stdout

    def refusal(self, file: Path, folders: list[Path]) -> str:
        """What the parsers say against the file; empty when they accept it."""
        commands = [self.sdformat, ["check_urdf"]] if file.suffix == ".urdf" else [self.sdformat]
        for command in commands:
            result = subprocess.run([*command, str(file)], capture_output=True, text=True, errors="replace",
                                    env={**os.environ, "SDF_PATH": ":".join(map(str, folders))}, check=False)
            said = (result.stdout + result.stderr).splitlines()
            # Since Ionic, `gz sdf -k` exits with 0 whatever it finds.
            if result.returncode != 0 or ("-k" in command and "Valid." not in said):
                return " ".join(line for line in said if "rror" in line) or "refused"
        return ""

    def disagreement(self, file: Path, folders: list[Path]) -> tuple[bool, str]:
        """Whether the parsers accept the file, and how Rigsight differs from them."""
        refusal = self.refusal(file, folders)
        # Gazebo finds or downloads includes that the bare parser cannot, so both sides judge the file without them.
        if "Unable to find uri" in refusal or "Error finding file" in refusal:
            with tempfile.TemporaryDirectory() as folder:
                text = file.read_text()
                pruned = Path(folder) / file.name
                pruned.write_text(without_includes(text))
                if pruned.read_text() != text:
                    return self.disagreement(pruned, folders)
        paths = [word for folder in folders for word in ("--path", folder)]
        report = json.loads(self.rigsight("check", file, "--target", self.target, "--json", *paths))
        if report["loads"] == (not refusal):
            return not refusal, ""
        errors = [problem["message"] for problem in report["problems"]
                  if problem["severity"] == "error" and not problem["code"].startswith("plugin")]
        return not refusal, f"{file}: " + (f"only the parser refuses: {refusal[:300]}" if refusal
                                           else f"only Rigsight refuses: {errors[:2]}")


def mutants(judges: Judges, folder: Path, count: int) -> list[Path]:
    files = []
    for number, sample in enumerate(SAMPLES):
        text = judges.rigsight("expand", ROOT / "models" / sample)
        for seed in range(count):
            root = ET.fromstring(text)
            mutation = MUTATIONS[seed % len(MUTATIONS)]
            mutation(root, random.Random(seed))
            files.append(folder / f"{mutation.__name__}_{number}_{seed}.{'urdf' if root.tag == 'robot' else 'sdf'}")
            ET.ElementTree(root).write(files[-1])
    return files


def exports(judges: Judges, folder: Path) -> list[Path]:
    for number, sample in enumerate(SAMPLES):
        for form in ("sdf", "urdf"):
            judges.rigsight("export", ROOT / "models" / sample, "--whole", "--target", judges.target, "--format", form,
                            "--out", folder / f"export_{number}_{form}")
    return sorted([*folder.glob("export_*/model.sdf"), *folder.glob("export_*/robot.urdf")])


def corpus_files(judges: Judges, corpus: Path, folder: Path) -> list[tuple[Path, list[Path]]]:
    """Each file of the corpus's manifest with its search paths. The parsers read no xacro, so that is expanded."""
    manifest = json.loads((corpus / "manifest.json").read_text())
    files = []
    for number, entry in enumerate(manifest["files"] if isinstance(manifest, dict) else manifest):
        file, folders = corpus / entry["file"], [corpus / path for path in entry.get("search_paths", [])]
        if file.is_file() and b"xacro" in file.name.encode() + file.read_bytes():
            options = [word for path in folders for word in ("--path", path)]
            options += [word for pair in (entry.get("xacro_args") or {}).items() for word in ("--arg", "=".join(pair))]
            text = judges.rigsight("expand", file, *options)
            file = folder / f"{corpus.name}_{number}_{file.stem}.{'urdf' if '<robot' in text else 'sdf'}"
            file.write_text(text)
        if file.is_file() and file.stat().st_size > 0:
            files.append((file, folders))
    return files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rigsight", default=str(ROOT / "build/bin/rigsight"))
    parser.add_argument("--sdformat", required=True, help="gz sdf -k, or a command that exits with 0 for a valid file")
    parser.add_argument("--target", required=True, help="the release that the command belongs to")
    parser.add_argument("--mutations", type=int, default=48, help="for each sample")
    parser.add_argument("--corpus", type=Path, action="append", default=[], help="a folder with a manifest.json")
    options = parser.parse_args()
    judges = Judges(options.rigsight, options.target, shlex.split(options.sdformat))
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        folder = Path(name)
        exported = exports(judges, folder)
        faults = [f"{file}: {refusal}" for file in exported if (refusal := judges.refusal(file, []))]
        files: list[tuple[Path, list[Path]]] = [(file, []) for file in mutants(judges, folder, options.mutations)]
        for corpus in options.corpus:
            files += corpus_files(judges, corpus, folder)
        verdicts = list(pool.map(lambda entry: judges.disagreement(*entry), files))
    faults += [fault for _, fault in verdicts if fault]
    accepted = sum(loads for loads, _ in verdicts)
    print(*faults, f"{len(exported)} exports and {len(files)} files, of which the parsers accept {accepted}; "
          f"{len(faults)} disagreements", sep="\n")
    return 0 if not faults and len(exported) == 2 * len(SAMPLES) and 0 < accepted < len(files) else 1


if __name__ == "__main__":
    sys.exit(main())
