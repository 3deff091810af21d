"""Fails when a file in core/ includes Qt, or a folder that core/CMakeLists.txt lists after its own."""

import re
import sys
from pathlib import Path

CORE = Path(__file__).resolve().parent.parent / "core"


def main() -> int:
    layers = re.findall(r"^rigsight_layer\((\w+)", (CORE / "CMakeLists.txt").read_text(), re.MULTILINE)
    faults = 0
    for file in sorted([*CORE.rglob("*.h"), *CORE.rglob("*.cpp")]):
        allowed = layers[: layers.index(file.relative_to(CORE).parts[0]) + 1]
        for number, line in enumerate(file.read_text().splitlines(), 1):
            own = any(line.startswith(f'#include "core/{layer}/') for layer in allowed)
            if line.startswith(('#include "', "#include <Q")) and not own:
                print(f"{file}:{number}: error: this folder may include only {', '.join(allowed)}")
                faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
