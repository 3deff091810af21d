"""Records in four shards on a Slurm of one node, with one task killed. scripts/interop starts it."""

from __future__ import annotations

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from checks import PARTS, contents_of, exit_status, expect, rigsight

SETTINGS = ("--frames", 64, "--seed", 5, "--format", "coco,yolo,bop,mcap")


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 300
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.1)


@contextlib.contextmanager
def cluster(folder: Path) -> Iterator[None]:
    for name in ("state", "spool"):
        (folder / name).mkdir()
    settings = {"ClusterName": "check", "SlurmctldHost": "localhost", "AuthInfo": f"socket={folder}/munge.sock",
                "StateSaveLocation": folder / "state", "SlurmdSpoolDir": folder / "spool",
                "SlurmctldPidFile": folder / "controller.pid", "SlurmdPidFile": folder / "node.pid",
                "ProctrackType": "proctrack/linuxproc", "SelectType": "select/cons_tres",
                "SelectTypeParameters": "CR_CPU", "SchedulerParameters": "batch_sched_delay=0,sched_interval=1",
                "NodeName": "localhost CPUs=2", "PartitionName": "all Nodes=ALL Default=YES"}
    (folder / "slurm.conf").write_text("".join(f"{key}={value}\n" for key, value in settings.items()))
    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
    subprocess.run(["mungekey", "--create", f"--keyfile={folder}/key"], check=True)
    with contextlib.ExitStack() as daemons:
        def start(*command: str) -> None:
            daemon = daemons.enter_context(
                subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
            daemons.callback(daemon.terminate)

        start("munged", "--foreground", f"--key-file={folder}/key", f"--socket={folder}/munge.sock",
              f"--pid-file={folder}/munge.pid", f"--seed-file={folder}/seed")
        wait_for("munge", (folder / "munge.sock").exists)
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", "localhost")
        wait_for("an idle node", lambda: output_of("sinfo", "--noheader", "--format=%T") == "idle")
        yield


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        out, shards = folder / "my data", folder / "my data.shards"
        with cluster(folder):
            told = rigsight("record", PARTS, "--out", out, *SETTINGS, "--slurm", 4, "--sbatch=--time=10")
            array = re.findall(r"job (\d+)", told)[0]
            wait_for("a few frames of shard 2", lambda: len(list(shards.glob("2/coco/images/*.jpg"))) >= 3)
            subprocess.run(["scancel", "--full", "--signal=KILL", f"{array}_2"], check=True)
            wait_for("an empty queue", lambda: not output_of("squeue", "--noheader"))
            finished = [json.loads((shards / f"{i}/manifest.json").read_text())["complete"] for i in range(4)]
            expect(finished == [True, True, False, True] and not out.exists(), "the killed task stops the merge")

            told = rigsight("record", PARTS, "--out", out, "--slurm", 4, "--resume")
            expect(told.startswith("Submitted 1 shard "), "only that shard is submitted again")
            wait_for("an empty queue", lambda: not output_of("squeue", "--noheader"))
        rigsight("record", PARTS, "--out", folder / "single", *SETTINGS)
        merged = contents_of(out)
        expect(merged == contents_of(folder / "single"), f"the merge's {len(merged)} files are those of a single run")
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
