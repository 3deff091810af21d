"""Has a Fast DDS node subscribe to `rigsight publish` and drive its robot. Run it through scripts/interop."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from checks import RIGSIGHT, exit_status, expect

HERE = Path(__file__).resolve().parent / "dds"
DOMAIN = 17
LARGE_BUFFER = 4 << 20
Rows = list[list[str]]


def build_peer(folder: Path) -> Path:
    subprocess.run(["fastddsgen", "-d", folder, HERE / "ros.idl"], check=True, capture_output=True, cwd=folder)
    subprocess.run(["g++", "-std=c++17", "-O1", "-I", folder, HERE / "peer.cpp", *folder.glob("*.cxx"),
                    "-lfastrtps", "-lfastcdr", "-o", folder / "peer"], check=True)
    return folder / "peer"


def heard_by(peer: Path, domain: int, seconds: int, buffer: int = LARGE_BUFFER) -> dict[str, Rows]:
    """Each row is the time of arrival, the stamp, the frame, and what the peer prints for its kind."""
    output = subprocess.run([peer, str(domain), str(seconds), str(buffer)], check=True, capture_output=True, text=True)
    rows = [line.split() for line in output.stdout.splitlines()]
    return {kind: [row[1:] for row in rows if row[:1] == [kind]] for kind in ("image", "info", "cloud", "tf")}


def column(rows: Rows, index: int) -> list[float]:
    return [float(row[index]) for row in rows]


def rate_of(rows: Rows) -> float:
    times = column(rows, 0)[5:]  # those that the writer has kept come at once
    return (len(times) - 1) / (times[-1] - times[0]) if len(times) > 1 else 0


def check_readings(heard: dict[str, Rows]) -> None:
    images, infos, clouds = heard["image"], heard["info"], heard["cloud"]
    moves = [row for row in heard["tf"] if row[2:4] == ["world", "base_link"]]
    expect(abs(rate_of(images) - 30) < 0.5, f"{len(images)} images arrive at {rate_of(images):.2f} Hz")
    expect(all(row[3:7] == ["640", "480", "rgb8", "921600"] for row in images), "each is 640x480 rgb8")
    expect(len({tuple(row[1:3]) for row in images} - {tuple(row[1:3]) for row in infos}) <= 2,
           "camera info has the same stamps and frame")
    expect(infos and np.allclose([float(each) for each in infos[0][3:6]], [500, 319.5, 239.5]), "K is right")
    expect({row[3] for row in heard["tf"]} >= {images[0][2], clouds[0][2]}, "TF has both sensors' frames")
    stamps, travelled = column(moves, 1), column(moves, 4)
    speed = (travelled[-1] - travelled[-50]) / (stamps[-1] - stamps[-50])
    expect(abs(speed - 0.25) < 1e-3, f"cmd_vel of 0.25 m/s gives {speed:.4f} m/s in TF, for {travelled[-1]:.2f} m")
    # The last readings may be later than the last transform.
    ranges = 4 - np.interp(column(images[:-3], 1), stamps, travelled)
    error = abs(500 / ranges - column(images[:-3], 7)).max()
    expect(error <= 2, f"the cube is as wide in every image as TF's distance makes it, within {error:.2f} px")
    error = abs(4 - np.interp(column(clouds[:-1], 1), stamps, travelled) - column(clouds[:-1], 4)).max()
    expect(error < 5e-3 and abs(rate_of(clouds) - 10) < 0.5,
           f"clouds arrive at {rate_of(clouds):.2f} Hz, with the cube within {error * 1000:.2f} mm of that distance")


def check_stalled_subscriber(peer: Path) -> None:
    with subprocess.Popen([peer, str(DOMAIN), "2", str(LARGE_BUFFER)], stdout=subprocess.DEVNULL) as stalled:
        time.sleep(1)
        stalled.send_signal(signal.SIGSTOP)
        rate = rate_of(heard_by(peer, DOMAIN, 4)["image"])
        stalled.send_signal(signal.SIGCONT)
    expect(abs(rate - 30) < 1, f"beside a frozen subscriber, another gets {rate:.2f} Hz")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        peer = build_peer(Path(folder))
        with subprocess.Popen([RIGSIGHT, "publish", HERE / "world.sdf"], stdout=subprocess.PIPE,
                              env={**os.environ, "ROS_DOMAIN_ID": str(DOMAIN)}) as publisher:
            try:
                assert publisher.stdout and publisher.stdout.readline()
                expect(not any(heard_by(peer, DOMAIN + 1, 2).values()), "another domain hears nothing")
                check_readings(heard_by(peer, DOMAIN, 9))
                check_stalled_subscriber(peer)
                print(f"With Fast DDS's default buffers: {rate_of(heard_by(peer, DOMAIN, 3, 0)['image']):.1f} Hz")
            finally:
                publisher.send_signal(signal.SIGINT)
        expect(publisher.returncode == 0, "Ctrl-C ends it cleanly")
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
