"""A ROS 1 master of Debian's for one check, with the nodes that the check starts."""

from __future__ import annotations

import contextlib
import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

PATIENCE = 90  # seconds


def wait_until(holds: Callable[[], object]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.1)
    return bool(holds())


def master_listens() -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", 11311)) == 0


@contextlib.contextmanager
def ros1_master(folder: Path) -> Iterator[Callable[..., subprocess.Popen[bytes]]]:
    """Yields a function that starts a program. All of them end with the master, and log to `folder`."""
    os.environ.update(ROS_HOME=str(folder), HOME=str(folder), ROS_HOSTNAME="127.0.0.1",
                      ROS_MASTER_URI="http://127.0.0.1:11311", ROS_PACKAGE_PATH="/usr/share")
    started: list[subprocess.Popen[bytes]] = []

    def start(*command: object) -> subprocess.Popen[bytes]:
        with (folder / "nodes.log").open("a") as log:
            started.append(subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, stdin=subprocess.DEVNULL,
                                            start_new_session=True))
        return started[-1]

    try:
        start("rosmaster", "--core")
        assert wait_until(master_listens), "rosmaster did not start"
        yield start
    finally:
        for process in reversed(started):
            # roslaunch ends its own nodes only when it is asked to stop.
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                if "roslaunch" in str(process.args):
                    process.send_signal(signal.SIGINT)
                    process.wait(20)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
