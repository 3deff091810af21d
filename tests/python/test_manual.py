import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

BLOCKS = re.findall(r"```python\n(.*?)```", (ROOT / "docs/reference/python.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_each_example_runs(samples, block):
    Path("test_example.py").write_text(block)
    runner = ["-m", "pytest", "-p", "no:cacheprovider"] if "def test_" in block else []
    subprocess.run([sys.executable, "-B", *runner, "test_example.py"], check=True)
    assert "savefig" not in block or any(Path().glob("*.png"))
