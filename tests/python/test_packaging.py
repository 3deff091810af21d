import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

import rigsight


@pytest.mark.skipif(Path(rigsight.__file__).parents[2] != ROOT / "build", reason="it would build everything again")
def test_the_wheel_installs_and_renders_outside_the_checkout():
    subprocess.run([sys.executable, "-B", "-m", "pip", "install", "--no-index", "--no-deps", "--target", "site", ROOT],
                   check=True)
    script = ("import rigsight\nrover = rigsight.open(rigsight.copy_samples() / 'rover')\n"
              "rover.add_device('ouster-os1-64', 'head')\nrover.record('out', frames=1, formats='native')\n"
              f"assert {str(ROOT)!r} not in open('/proc/self/maps').read()")
    subprocess.run([sys.executable, "-c", script], env={"PYTHONPATH": "site"}, check=True)
    assert any(Path("out").rglob("*.pcd"))
