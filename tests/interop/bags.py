"""Bags, both ways between Rigsight and the rosbags library."""

from __future__ import annotations

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image
from rosbags import rosbag1, rosbag2
from rosbags.highlevel import AnyReader
from rosbags.typesys import Stores, get_typestore

from checks import ROOT, expect, rigsight


def matrix_of(transform: Any) -> Any:
    q, t = transform.rotation, transform.translation
    cross = np.array([[0, -q.z, q.y], [q.z, 0, -q.x], [-q.y, q.x, 0]])
    return np.block([[np.eye(3) + 2 * q.w * cross + 2 * cross @ cross, np.array([[t.x], [t.y], [t.z]])],
                     [np.eye(4)[3:]]])


def messages_in(bag: Path, release: Stores) -> dict[str, list[Any]]:
    """Each is read by the bag's own definition and, where rosbags has one, by ROS's, and must be the same."""
    store = get_typestore(release)
    messages = defaultdict(list)
    agree = []
    with AnyReader([bag]) as reader:
        for connection, _, raw in reader.messages():
            messages[connection.topic].append(reader.deserialize(raw, connection.msgtype))
            if connection.msgtype in store.types and release == Stores.ROS1_NOETIC:
                agree.append(connection.digest == store.generate_msgdef(connection.msgtype)[1]
                             and store.serialize_ros1(store.deserialize_ros1(raw, connection.msgtype),
                                                      connection.msgtype) == raw)
            elif connection.msgtype in store.types:
                again = store.serialize_cdr(store.deserialize_cdr(raw, connection.msgtype), connection.msgtype)
                agree.append(again == raw and reader.typestore.hash_rihs01(connection.msgtype)
                             == store.hash_rihs01(connection.msgtype))
        total = sum(map(len, messages.values()))
        expect(all(agree) and total == reader.message_count,
               f"{bag.name}: {total} messages on {len(messages)} topics; {sum(agree)} are of ROS's own definitions")
    return messages


def check_reading_ours(folder: Path) -> None:
    project = folder / "drive.rigsight.yaml"
    project.write_text(f"version: 1\nmodel: {json.dumps(str(ROOT / 'tests/interop/world.sdf'))}\n"
                       "motion: [{model: rig, waypoints: [[0, 0, 0.1], [1, 0.2, 0.1]], speed: 0.5}]\n")
    out = folder / "drive"
    rigsight("record", project, "--out", out, "--seconds", 1, "--format", "native,mcap,rosbag")
    for bag, release in ((out / "mcap", Stores.ROS2_JAZZY), (out / "rosbag/recording.bag", Stores.ROS1_NOETIC)):
        topics = messages_in(bag, release)
        expect([len(topics[name]) for name in ("/rgbd/image", "/inertial/imu", "/laser/scan", "/ping/range")]
               == [5, 20, 5, 5], f"{bag.name}: each sensor at its own rate")
        expect(np.array_equal(topics["/rgbd/image"][3].data.reshape(120, 160, 3),
                              np.array(Image.open(out / "native/rgbd/rgb/000003.png"))), f"{bag.name}: exact pictures")
        cloud = topics["/rgbd/points"][3]
        edges = {each.child_frame_id: each for message in topics["/tf_static"] + topics["/tf"]
                 for each in message.transforms if message is topics["/tf_static"][0]
                 or each.header.stamp == cloud.header.stamp}
        points = cloud.data.view("<f4").reshape(-1, 4).astype(float)
        points[:, 3] = 1
        frame = cloud.header.frame_id
        while frame != "world":
            points = points @ matrix_of(edges[frame].transform).T
            frame = edges[frame].header.frame_id
        on_cube = points[np.array(Image.open(out / "native/rgbd/labels/000003.png")).ravel() == 7, :3] - [2.5, 0.3, 0.5]
        turn = np.array([[np.cos(0.4), -np.sin(0.4), 0], [np.sin(0.4), np.cos(0.4), 0], [0, 0, 1]])
        error = np.abs(np.abs(on_cube @ turn).max(1) - 0.5).max()
        expect(error < 1e-4, f"{bag.name}: through TF, a cloud lies on the world's cube within {error * 1000:.3f} mm")
        rows, columns = np.nonzero(np.array(Image.open(out / "native/colour/instances/000003.png")))
        box = topics["/colour/detections"][3].detections[0].bbox
        expect((box.size_x, box.size_y) == (np.ptp(columns) + 1, np.ptp(rows) + 1), f"{bag.name}: detections")
        speed = topics["/truth"][2].twist.twist.linear.x
        expect(abs(speed - 0.5) < 1e-6, f"{bag.name}: odometry gives {speed:.4f} m/s ahead")


def write_bag(writer: Any, ros1: bool, pictures: list[Any], intrinsics: Any, distortion: Any) -> None:
    store = get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_HUMBLE)
    connections: dict[str, Any] = {}

    def make(kind: str, *fields: object) -> Any:
        return store.types[kind.replace("/", "/msg/")](*fields)

    def send(topic: str, kind: str, second: int, *fields: object) -> None:
        header = make("std_msgs/Header", *([0] if ros1 else []), make("builtin_interfaces/Time", second, 0), "eye")
        message = make(kind, header, *fields)
        if topic not in connections:
            connections[topic] = writer.add_connection(topic, message.__msgtype__, typestore=store)
        writer.write(connections[topic], second * 10**9 + 5000,
                     (store.serialize_ros1 if ros1 else store.serialize_cdr)(message, message.__msgtype__))

    with writer:
        for second, picture in enumerate(pictures, 1):
            height, width = picture.shape[:2]
            send("/cam/image_raw", "sensor_msgs/Image", second, height, width, "bgr8", 0, width * 3, picture.ravel())
            send("/cam/image_raw/compressed", "sensor_msgs/CompressedImage", second, "bgr8; png compressed",
                 cv2.imencode(".png", picture)[1].ravel())
            send("/cam/camera_info", "sensor_msgs/CameraInfo", second, height, width, "plumb_bob", distortion,
                 intrinsics.ravel(), np.eye(3).ravel(), np.c_[intrinsics, np.zeros(3)].ravel(), 0, 0,
                 make("sensor_msgs/RegionOfInterest", 0, 0, 0, 0, False))


def check_playing_theirs(folder: Path) -> None:
    noise = np.random.default_rng(1).integers(0, 256, (8, 24, 32, 3), np.uint8)
    pictures = [cv2.resize(each, (320, 240), interpolation=cv2.INTER_CUBIC) for each in noise]
    intrinsics = np.array([[250, 0, 155.0], [0, 255, 123], [0, 0, 1]])
    distortion = np.array([-0.3, 0.08, 0.002, -0.001, 0])
    writers = {name: rosbag1.Writer(folder / name) for name in ("plain.bag", "bz2.bag", "lz4.bag")}
    writers["bz2.bag"].set_compression(rosbag1.Writer.CompressionFormat.BZ2)
    writers["lz4.bag"].set_compression(rosbag1.Writer.CompressionFormat.LZ4)
    for mode in ("NONE", "STORAGE", "MESSAGE"):
        writer = rosbag2.Writer(folder / f"mcap_{mode}", version=9, storage_plugin=rosbag2.StoragePlugin.MCAP)
        writer.set_compression(rosbag2.CompressionMode[mode], rosbag2.CompressionFormat.ZSTD)
        writers[f"mcap_{mode}"] = writer
    for name, writer in writers.items():
        write_bag(writer, name.endswith(".bag"), pictures, intrinsics, distortion)

        def shown(stream: str, *more: str) -> Any:
            rigsight("play", folder / name, "--stream", stream, "--frame", 6, "--out", folder / "shown.png", *more)
            return cv2.imread(str(folder / "shown.png")).astype(int)

        counts = [stream["frames"] for stream in json.loads(rigsight("play", folder / name, "--json"))["streams"]]
        error = np.abs(shown("image_raw", "--rectify") - cv2.undistort(pictures[6], intrinsics, distortion)).max()
        expect(counts == [8, 8] and all(np.array_equal(shown(s), pictures[6]) for s in ("image_raw", "compressed"))
               and error <= 2, f"{name}: plays exactly, and rectifies within {error} levels of OpenCV")
