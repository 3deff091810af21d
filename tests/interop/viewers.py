"""Gives recordings to Foxglove's MCAP reader and to real RViz. scripts/interop starts it."""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import rosbag
import rosgraph
import rospy
import tf2_ros
import yaml
from PIL import ImageGrab

from checks import ROOT, exit_status, expect, rigsight
from ros1_master import ros1_master, wait_until

HERE = Path(__file__).resolve().parent
SAMPLES = ("arm/arm.urdf.xacro", "classic/cart.urdf.xacro", "rover/model.sdf")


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


def keep_simulator_topics(bag: Path, out: Path) -> dict[str, tuple[str, str]]:
    """Copies the topics that Gazebo would publish, and of TF only a drive's transform.

    Returns each topic's type and frame.
    """
    topics = {}
    with rosbag.Bag(bag) as whole, rosbag.Bag(out, "w") as kept:
        drives = {message.header.frame_id for _, message, _ in whole.read_messages()
                  if message._type == "nav_msgs/Odometry"} - {"world"}
        for topic, message, stamp in whole.read_messages():
            if message._type == "tf2_msgs/TFMessage":
                message.transforms = [each for each in message.transforms if each.header.frame_id in drives]
            elif message._has_header:
                topics[topic] = (message._type.partition("/")[2], message.header.frame_id)
            if topic != "/tf_static":
                kept.write(topic, message, stamp)
    return topics


def check_rviz(folder: Path, robot: list[str], screenshot: Path) -> None:
    # The configuration is for the exported robot, in which Gazebo Classic has substitutes for some sensors.
    rigsight("export", *robot, "--whole", "--target", "classic-ros1", "--out", folder / "export")
    exported = next(file for file in sorted((folder / "export").iterdir())
                    if file.name == "model.sdf" or file.suffix == ".urdf")
    rigsight("record", exported, "--seconds", 1, "--format", "rosbag", "--out", folder / "recording")
    recorded = keep_simulator_topics(folder / "recording/rosbag/recording.bag", folder / "played.bag")
    config = yaml.safe_load((folder / "export/sensors.rviz").read_text())["Visualization Manager"]
    shown = {display[key]: display["Class"].partition("/")[2]
             for display in config["Displays"] for key in ("Topic", "Image Topic") if key in display}
    unfit = [topic for topic, kind in shown.items() if topic not in recorded or recorded[topic][0] != kind]
    expect(shown and not unfit, f"the bag's topics have the types of RViz's {len(shown)} displays {unfit}")
    with ros1_master(folder) as start:
        packages = [path for flag, path in zip(robot, robot[1:]) if flag == "--path"]
        os.environ["ROS_PACKAGE_PATH"] = ":".join([*packages, os.environ["ROS_PACKAGE_PATH"]])
        master = rosgraph.Master("/judge")
        master.setParam("/use_sim_time", True)
        start("roslaunch", folder / "export/tf.launch")
        wait_until(lambda: master.hasParam("/robot_description"))
        start("rviz", "-d", folder / "export/sensors.rviz")
        expect(wait_until(lambda: shown.keys() <= {topic for topic, _ in master.getSystemState()[1]}),
               "RViz subscribes to each")
        rospy.init_node("judge", disable_signals=True)
        frames = tf2_ros.Buffer()
        listener = tf2_ros.TransformListener(frames)
        start("rosbag", "play", "--quiet", "--clock", "--keep-alive", "--rate", 0.2, folder / "played.bag")
        time.sleep(12)
        fixed = config["Global Options"]["Fixed Frame"]
        apart = sorted({frame for topic, (_, frame) in recorded.items()
                        if topic in shown and not frames.can_transform_core(fixed, frame, rospy.Time())[0]})
        expect(not apart, f"tf2 joins the frame of each to {fixed} {apart}")
        image = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
        image.save(screenshot)
        complaints = [line for line in (folder / "nodes.log").read_text().splitlines() if "ERROR" in line]
        listener.unregister()
    expect(not complaints and np.asarray(image).std() > 20,
           f"it draws without errors; look at {screenshot} {complaints[:2]}")


def check_rviz_alone(robot: list[str]) -> None:
    """rospy can start only once in a process."""
    with tempfile.TemporaryDirectory() as name:
        check_rviz(Path(name), robot, ROOT / f"build/rviz_{Path(robot[0]).name.partition('.')[0]}.png")
    sys.exit(exit_status())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("robot", nargs=argparse.REMAINDER, help="the file for RViz, with its options")
    robot = parser.parse_args().robot
    with tempfile.TemporaryDirectory() as name:
        check_foxglove(Path(name))
    for each in [robot] if robot else [[str(ROOT / "models" / sample)] for sample in SAMPLES]:
        process = multiprocessing.Process(target=check_rviz_alone, args=(each,))
        process.start()
        process.join()
        expect(process.exitcode == 0, f"RViz with {Path(each[0]).name}")
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
