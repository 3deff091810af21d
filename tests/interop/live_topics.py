"""Has DDS nodes subscribe to `rigsight publish` and drive its robot, on a machine with a LAN address.

CI runs the default Fast DDS node and the checks of privacy. `--all` adds the other kinds of node, and the rates.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from checks import RIGSIGHT, exit_status, expect, rigsight
from namespaces import OWN_ADDRESS, enter_private_network, other_machine

HERE = Path(__file__).resolve().parent / "dds"
DOMAIN = 17
IMAGE_HASH = "RIHS01_d31d41a9a4c4bc8eae9be757b0beed306564f7526c88ea6a4588fb9582527d47"  # as Jazzy has it
AUTO_INDEX = "<ParticipantIndex>auto</ParticipantIndex><MaxAutoParticipantIndex>32</MaxAutoParticipantIndex>"
CYCLONE_RANGES = {
    "Humble's default": "",
    "Humble's ROS_LOCALHOST_ONLY":
        '<General><Interfaces><NetworkInterface address="127.0.0.1"/></Interfaces></General>',
    "Jazzy's default": f"<Discovery>{AUTO_INDEX}</Discovery>",
    "Jazzy's LOCALHOST": "<General><AllowMulticast>false</AllowMulticast></General>"
                         f'<Discovery>{AUTO_INDEX}<Peers><Peer address="localhost"/></Peers></Discovery>'}
COUNT_IPV4_PACKETS = """
import select, socket, sys
wire, count = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM), 0
wire.bind(("lan1", 0x0800))
print(flush=True)
while wire in select.select([wire, sys.stdin], [], [])[0]:
    count += wire.recvfrom(99)[1][2] != socket.PACKET_OUTGOING
print(count)"""
SEND_TO_PORTS = """
import socket, sys
for port in sys.argv[2:]:
    socket.socket(type=socket.SOCK_DGRAM).sendto(b"RTPS", (sys.argv[1], int(port)))"""
Rows = list[list[str]]


def build_fast_dds_peer(folder: Path) -> Path:
    subprocess.run(["fastddsgen", "-d", folder, HERE / "ros.idl"], check=True, capture_output=True, cwd=folder)
    subprocess.run(["g++", "-std=c++17", "-I", folder, HERE / "fast_dds_peer.cpp", *folder.glob("*.cxx"),
                    "-lfastrtps", "-lfastcdr", "-o", folder / "fast"], check=True)
    return folder / "fast"


def build_cyclone_peer(folder: Path) -> Path:
    folder.mkdir()
    subprocess.run(["idlc", "-x", "final", "-DHUMBLE", HERE / "ros.idl"], check=True, cwd=folder)
    subprocess.run(["gcc", "-c", "ros.c"], check=True, cwd=folder)
    subprocess.run(["g++", "-I.", HERE / "cyclone_peer.cpp", "ros.o", "-lddsc", "-o", "peer"], check=True, cwd=folder)
    return folder / "peer"


@contextlib.contextmanager
def running(*arguments: object, **variables: str) -> Iterator[None]:
    """Rigsight, from when it has listed its topics."""
    with subprocess.Popen([RIGSIGHT, *map(str, arguments or ["publish", HERE / "world.sdf"])], stdout=subprocess.PIPE,
                          env={**os.environ, "ROS_DOMAIN_ID": str(DOMAIN), **variables}) as publisher:
        try:
            assert publisher.stdout and publisher.stdout.readline()
            yield
        finally:
            publisher.send_signal(signal.SIGINT)
    assert publisher.returncode == 0, "Ctrl-C did not end it cleanly"


def heard_by(peer: Sequence[object], seconds: int, *options: str, domain: int = DOMAIN) -> dict[str, Rows]:
    """A message's row is the time of arrival, the stamp, the frame, and what the peer prints for its kind."""
    output = subprocess.run([*map(str, [*peer, domain, seconds]), *options], check=True, capture_output=True, text=True)
    heard: dict[str, Rows] = defaultdict(list)
    for kind, *row in filter(None, map(str.split, output.stdout.splitlines())):
        heard[kind].append(row)
    return heard


def column(rows: Rows, index: int) -> list[float]:
    return [float(row[index]) for row in rows]


def moves_in(heard: dict[str, Rows]) -> Rows:
    return [row for row in heard["tf"] if row[2:4] == ["world", "base_link"]]


def last_speed_in(heard: dict[str, Rows]) -> float:
    stamps, travelled = column(moves_in(heard), 1), column(moves_in(heard), 4)
    return (travelled[-1] - travelled[-5]) / (stamps[-1] - stamps[-5]) if len(stamps) >= 5 else 0


def check_connects(what: str, peer: Sequence[object], *options: str) -> dict[str, Rows]:
    with running():
        heard = heard_by(peer, 6, *options)
    expect(heard["image"] and all(row[3:7] == ["640", "480", "rgb8", "921600"] for row in heard["image"])
           and abs(last_speed_in(heard) - 0.25) < 1e-3 and heard["node"] and heard["node"][-1][:2] == ["/", "rigsight"],
           f"{what}: gets {len(heard['image'])} images, sees the node, and drives at {last_speed_in(heard):.3f} m/s")
    return heard


def check_readings(heard: dict[str, Rows]) -> None:
    images, infos, clouds = heard["image"], heard["info"], heard["cloud"]
    expect(infos and np.allclose([float(each) for each in infos[0][3:6]], [500, 319.5, 239.5]), "K is right")
    expect({row[3] for row in heard["tf"]} >= {images[0][2], clouds[0][2]}, "TF has both sensors' frames")
    stamps, travelled = column(moves_in(heard), 1), column(moves_in(heard), 4)
    images, clouds = ([row for row in rows if stamps[0] <= float(row[1]) <= stamps[-1]] for rows in (images, clouds))
    error = abs(500 / (4 - np.interp(column(images, 1), stamps, travelled)) - column(images, 7)).max()
    expect(error <= 2, f"the cube is as wide in every image as TF's distance makes it, within {error:.2f} px")
    error = abs(4 - np.interp(column(clouds, 1), stamps, travelled) - column(clouds, 4)).max()
    expect(error < 5e-3, f"the cube is at that distance in every cloud, within {error * 1000:.2f} mm")
    expect(["rt/camera/image", f"typehash={IMAGE_HASH};"] in heard["writer"], "images have ROS's type hash")
    parsed = subprocess.run(["check_urdf", "/dev/stdin"], input=" ".join(heard["description"][0]), text=True,
                            capture_output=True, check=False)
    expect("root Link: base_link" in parsed.stdout, "urdfdom reads /robot_description")


def drops_by_port() -> dict[int, int]:
    rows = [line.split() for line in Path("/proc/net/udp").read_text().splitlines()[1:]]
    return {int(row[1].partition(":")[2], 16): int(row[-1]) for row in rows if not row[1].startswith("0100007F")}


def check_privacy(fast: Path, there: list[str]) -> None:
    with subprocess.Popen([*there, sys.executable, "-c", COUNT_IPV4_PACKETS], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True) as wire:
        assert wire.stdout and wire.stdout.readline()
        with running(ROS_AUTOMATIC_DISCOVERY_RANGE="SUBNET"):  # which ROS's setup script sets by itself
            before = drops_by_port()
            subprocess.run([*there, sys.executable, "-c", SEND_TO_PORTS, OWN_ADDRESS, *map(str, before)], check=True)
            remote = heard_by([*there, fast], 3)
            dropped = [port for port, drops in drops_by_port().items() if drops > before[port]]
            local = heard_by([fast], 3, "localhost-only", "still")
        packets = int(wire.communicate()[0])
    expect(local["image"] and packets == 0, f"while it publishes, {packets} packets reach the other machine")
    expect(before and len(dropped) == len(before),
           f"{len(dropped)} of {len(before)} ports drop what that machine sends")
    expect({row[0] for row in remote["writer"]} == {"rt/cmd_vel"} and set(column(moves_in(local), 4)) == {0},
           "its node hears and moves nothing")

    opened = ("publish", HERE / "world.sdf", "--interface", "lan0")
    with running(*opened):
        remote = heard_by([*there, fast], 6)
    expect(remote["image"] and last_speed_in(remote) > 0.2, "with --interface, it gets images and drives")
    with running(*opened, ROS_LOCALHOST_ONLY="1"):
        expect(not heard_by([*there, fast], 2)["tf"], "ROS_LOCALHOST_ONLY=1 keeps that interface closed")
    with running(ROS_AUTOMATIC_DISCOVERY_RANGE="OFF"):
        expect(not heard_by([fast], 2)["tf"], "with the range OFF, a node of this machine hears nothing")


def check_replay(fast: Path, folder: Path) -> None:
    rigsight("record", HERE / "world.sdf", "--frames", 10, "--format", "rosbag", "--out", folder / "recording")
    with running("play", folder / "recording", "--publish", "--loop"):
        heard = heard_by([fast], 4, "still")
    expect(len({row[1] for row in heard["image"]}) == 10 and {row[7] for row in heard["image"]} <= {"124", "125", "126"}
           and any(row[3] == heard["image"][0][2] for row in heard["tf"]),
           "a ROS 1 bag is replayed to ROS 2: all 10 images, with the cube 125 px wide, and their frame")


def share_received(heard: dict[str, Rows]) -> tuple[int, int]:
    """The images that came, of those that were sent: camera info is small, and is sent with each."""
    sent = {row[1] for row in heard["info"]}
    inner = sorted(sent, key=float)[5:-5]
    return len(set(inner) & {row[1] for row in heard["image"]}), len(inner)


def check_frame_loss(fast: Path) -> None:
    cores = len(os.sched_getaffinity(0))
    spinners = [subprocess.Popen([sys.executable, "-c", "while 1: pass"]) for _ in range(2 * cores)]
    try:
        for options in ((), ("best-effort",)):
            with running():
                received, sent = share_received(heard_by([fast], 8, "still", *options))
            expect(sent > 20 and received >= 0.98 * sent,
                   f"under load, a {''.join(options) or 'reliable'} node gets {received} of {sent} images")
    finally:
        for spinner in spinners:
            spinner.kill()
    with running(), subprocess.Popen([fast, str(DOMAIN), "2", "still"], stdout=subprocess.DEVNULL) as stalled:
        time.sleep(1)
        stalled.send_signal(signal.SIGSTOP)
        times = column(heard_by([fast], 4, "still")["image"], 0)[5:]
        stalled.send_signal(signal.SIGCONT)
    rate = (len(times) - 1) / (times[-1] - times[0])
    expect(abs(rate - 30) < 1, f"beside a frozen subscriber, another gets {rate:.2f} Hz")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true")
    everything = parser.parse_args().all
    enter_private_network()
    with tempfile.TemporaryDirectory() as name, other_machine() as there:
        fast = build_fast_dds_peer(Path(name))
        check_privacy(fast, there)  # first, because a default node's multicast membership lingers on the wire
        check_readings(check_connects("Fast DDS, ROS's default", [fast]))
        check_connects("the same with TwistStamped", [fast], "stamped")
        check_replay(fast, Path(name))
        if everything:
            check_connects("Fast DDS, Jazzy's LOCALHOST", [fast], "localhost")
            check_connects("Fast DDS, Humble's ROS_LOCALHOST_ONLY", [fast], "localhost-only")
            cyclone = build_cyclone_peer(Path(name) / "cyclone")
            for what, configuration in CYCLONE_RANGES.items():
                check_connects(f"Cyclone, {what}", ["env", f"CYCLONEDDS_URI={configuration}", cyclone])
            with running():
                expect(not heard_by([fast], 2, domain=DOMAIN + 1)["tf"], "another domain hears nothing")
            check_frame_loss(fast)
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
