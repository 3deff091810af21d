"""Gives recordings to Foxglove's MCAP reader and to real RViz. scripts/interop starts it."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import rosgraph
import yaml
from PIL import ImageGrab

from checks import ROOT, exit_status, expect, rigsight
from ros1_master import ros1_master, wait_until

HERE = Path(__file__).resolve().parent


def check_foxglove(folder: Path) -> None:
    script = shutil.copy(HERE / "foxglove.mjs", Path(os.environ["RIGSIGHT_PEERS"]) / "foxglove")
    for target, release in (("fortress", "ros2humble"), ("harmonic", "ros2jazzy")):
        topics = {}
        for number, scene in enumerate([HERE / "world.sdf", ROOT / "models/underwater/harbour.xml"]):
            out = folder / f"{target}_{number}"
            rigsight("record", scene, "--seconds", 0.5, "--format", "mcap", "--target", target, "--out", out)
            read = json.loads(subprocess.run(["node", script, next(out.glob("mcap/*.mcap")), release], check=True,
                                             capture_output=True).stdout)
            listed = yaml.safe_load((out / "mcap/metadata.yaml").read_text())["rosbag2_bagfile_information"]
            written = {each["topic_metadata"]["name"]: each["message_count"]
                       for each in listed["topics_with_message_count"]}
            expect({name: topic["count"] for name, topic in read.items()} == written,
                   f"{target}: Foxglove decodes all {listed['message_count']} messages of {scene.name}")
            topics.update(read)
        same = {topic["type"] for topic in topics.values() if topic["same"]}
        differing = {topic["type"] for topic in topics.values() if topic["same"] is False}
        expect("sensor_msgs/msg/Range" in same and not differing,
               f"{len(same)} types are byte for byte what {release}'s definitions give {' '.join(differing)}")


def check_rviz(folder: Path, robot: list[str], screenshot: Path) -> None:
    rigsight("record", *robot, "--seconds", 1, "--format", "rosbag", "--out", folder / "recording")
    rigsight("export", *robot, "--target", "classic-ros1", "--out", folder / "export")
    bag = folder / "recording/rosbag/recording.bag"
    recorded = {topic["name"] for topic in json.loads(rigsight("play", bag, "--json"))["topics"]}
    displays = yaml.safe_load((folder / "export/sensors.rviz").read_text())["Visualization Manager"]
    shown = {display[key] for display in displays["Displays"] for key in ("Topic", "Image Topic") if key in display}
    expect(shown & recorded, f"RViz shows {len(shown)} topics; the bag lacks {sorted(shown - recorded) or 'none'}")
    with ros1_master(folder) as start:
        packages = [path for flag, path in zip(robot, robot[1:]) if flag == "--path"]
        os.environ["ROS_PACKAGE_PATH"] = ":".join([*packages, os.environ["ROS_PACKAGE_PATH"]])
        master = rosgraph.Master("/judge")
        master.setParam("/use_sim_time", True)
        start("roslaunch", folder / "export/tf.launch")
        wait_until(lambda: master.hasParam("/robot_description"))
        start("rviz", "-d", folder / "export/sensors.rviz")
        expect(wait_until(lambda: shown <= {topic for topic, _ in master.getSystemState()[1]}),
               "RViz subscribes to each")
        # Without the bag's own TF, the exported launch file must give every frame.
        start("rosbag", "play", "--quiet", "--clock", "--keep-alive", "--rate", 0.2, bag,
              "--topics", *sorted(recorded - {"/tf", "/tf_static"}))
        time.sleep(12)
        image = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
        image.save(screenshot)
        complaints = [line for line in (folder / "nodes.log").read_text().splitlines() if "ERROR" in line]
    expect(not complaints and np.asarray(image).std() > 20,
           f"it draws without errors; look at {screenshot} {complaints[:2]}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("robot", nargs=argparse.REMAINDER, help="the file for RViz, with its options")
    robot = parser.parse_args().robot or [str(ROOT / "models/classic/cart.urdf.xacro")]
    with tempfile.TemporaryDirectory() as name:
        check_foxglove(Path(name))
        check_rviz(Path(name), robot, ROOT / "build/rviz.png")
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
