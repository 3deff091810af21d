"""Network namespaces in which a check can neither reach nor be reached by anything else."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator

SKIPPED = 77  # as ctest is told
OWN_ADDRESS, OTHER_ADDRESS = "192.0.2.1", "192.0.2.2"


def enter_private_network() -> None:
    """Starts this script again in a namespace that has only loopback, as a real computer has it."""
    if os.environ.get("RIGSIGHT_PRIVATE_NETWORK"):
        subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
        return
    unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    if subprocess.run([*unshare, "true"], check=False).returncode != 0:
        print("Skipped: this system allows no network namespace.")
        sys.exit(SKIPPED)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ROS_", "CYCLONEDDS_"))}
    os.execvpe("unshare", [*unshare, sys.executable, "-B", *sys.argv], {**inherited, "RIGSIGHT_PRIVATE_NETWORK": "1"})


@contextlib.contextmanager
def other_machine() -> Iterator[list[str]]:
    """A second namespace at the far end of the interface `lan0`. Yields the words that run a command there."""
    with subprocess.Popen(["unshare", "--net", "cat"], stdin=subprocess.PIPE) as holder:
        while os.readlink(f"/proc/{holder.pid}/ns/net") == os.readlink("/proc/self/ns/net"):
            time.sleep(0.01)
        there = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]
        subprocess.run(f"ip link add lan0 type veth peer name lan1 netns {holder.pid}".split(), check=True)
        for prefix, name, address in ((["env"], "lan0", OWN_ADDRESS), (there, "lan1", OTHER_ADDRESS)):
            for command in ("link set lo up", f"addr add {address}/24 dev {name}", f"link set {name} up",
                            f"route add default dev {name}"):
                subprocess.run([*prefix, "ip", *command.split()], check=True)
        time.sleep(1)  # until the kernel reports the link as running
        yield there
