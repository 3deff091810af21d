"""Runs clang-tidy on every C++ file that has not already passed with the same content.

Most of clang-tidy's time goes into parsing library headers, so the files of one folder are checked
several at a time as one translation unit. A batch that does not compile as one is split in two.
"""

from __future__ import annotations

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# Earlier versions also run every check on the library headers, which takes four times as long.
TIDY = "clang-tidy-22"
# Boost 1.74, which PCL includes, names the values before and after an enum's range. Clang refuses that.
FOR_OLD_BOOST = ("-DBOOST_MPL_AUX_STATIC_CAST_HPP_INCLUDED",
                 "-DBOOST_MPL_AUX_STATIC_CAST(T,value)=static_cast<T>(__is_enum(T) ? 0 : (value))")
ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rigsight" / "tidy"
PRECOMPILED = ROOT / "cmake/precompiled.h"
BATCH_SIZE = 24


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...]


@functools.cache
def own_includes(path: Path) -> list[Path]:
    names = re.findall(r'^#include "([^"]+)"', path.read_text(), re.MULTILINE)
    return [ROOT / name for name in names if (ROOT / name).is_file()]


@functools.cache
def toolchain() -> bytes:
    """All that a verdict depends on besides the project's C++: clang-tidy, the libraries and the rules."""
    packages = re.findall(r"^[a-z].*", (ROOT / "scripts/packages.txt").read_text(), re.MULTILINE)
    versions = subprocess.run(["dpkg-query", "--show", *packages], capture_output=True, check=False).stdout
    return versions + b"".join(file.read_bytes() for file in (ROOT / ".clang-tidy", PRECOMPILED, Path(__file__)))


def verdict_file(source: Source) -> Path:
    """Exists once the source has passed. Its name is the same in every clone."""
    used = [source.path]
    for path in used:
        used += [header for header in own_includes(path) if header not in used]
    digest = hashlib.sha256(toolchain() + " ".join(source.flags).replace(str(ROOT), "").encode())
    for path in used:
        digest.update(str(path.relative_to(ROOT)).encode() + path.read_bytes())
    return CACHE / digest.hexdigest()


def project_sources() -> list[Source]:
    sources = []
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        words = shlex.split(entry["command"])
        # Clang cannot read GCC's precompiled header, so it gets the text of the common one.
        flags = [str(PRECOMPILED) if word.endswith("cmake_pch.hxx") else word
                 for word in words[1:words.index("-o")] if word != "-Werror"]
        joined = re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE) if "Unity" in path.parts else [path]
        sources += [Source(Path(each), tuple(flags)) for each in joined if BUILD not in Path(each).parents]
    return sources


def batches_of(sources: list[Source]) -> list[list[Source]]:
    groups: dict[object, list[Source]] = {}
    # In this order a list of kinds declares them before their folder defines them.
    for source in sorted(sources, key=lambda each: str(each.path)):
        alone = "foreach_target.h" in source.path.read_text()  # Highway includes such a file again
        library = source.path.relative_to(ROOT).parts[:2] if source.path.is_relative_to(ROOT / "tests") else ()
        groups.setdefault(source.path if alone else (source.flags, library), []).append(source)
    return [group[i:i + BATCH_SIZE] for group in groups.values() for i in range(0, len(group), BATCH_SIZE)]


def check(batch: list[Source]) -> bool:
    verdicts = [verdict_file(source) for source in batch]
    unit = batch[0].path
    if len(batch) > 1:
        unit = BUILD / "tidy" / f"{verdicts[0].name}.cpp"
        unit.write_text("".join(f'#include "{s.path}" // NOLINT(bugprone-suspicious-include)\n' for s in batch))
    own_files = f"--header-filter=^{re.escape(str(ROOT))}/(app|core|modules|python|tests|widgets)/"
    command = [TIDY, "--quiet", f"--config-file={ROOT}/.clang-tidy", own_files, str(unit), "--",
               *batch[0].flags, *FOR_OLD_BOOST, "-w"]
    result = subprocess.run(command, cwd=BUILD, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        for verdict in verdicts:
            verdict.touch()
    elif len(batch) > 1 and "[clang-diagnostic-error]" in result.stdout:
        return all([check(batch[:len(batch) // 2]), check(batch[len(batch) // 2:])])
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    for folder in (CACHE, BUILD / "tidy"):
        folder.mkdir(parents=True, exist_ok=True)
    sources = project_sources()
    pending = [source for source in sources if not verdict_file(source).exists()]
    print(f"clang-tidy: checking {len(pending)} of {len(sources)} files; the rest have passed before", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(check, batches_of(pending)))) else 1


if __name__ == "__main__":
    sys.exit(main())
