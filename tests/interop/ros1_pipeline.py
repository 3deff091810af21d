"""Plays a recording with ROS 1's rosbag into tf2, image_proc, stereo_image_proc and depth_image_proc.

Their output is compared with the geometry of ros1/world.sdf.
"""

from __future__ import annotations

import math
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import rospy
import tf2_ros
from nav_msgs.msg import Odometry
from numpy.typing import NDArray
from sensor_msgs import point_cloud2
from sensor_msgs.msg import Image, Imu, JointState, PointCloud2

from checks import exit_status, expect, rigsight
from namespaces import enter_private_network
from ros1_master import ros1_master, wait_until

WORLD = Path(__file__).resolve().parent / "ros1/world.sdf"
FOCAL = 160 / math.tan(0.7)  # pixels
SQUARE = np.array([0.3, 1.5, 0.9])  # the middle of its face, in the world
TOPICS = {"/bent/image_rect_color": Image, "/stereo/points2": PointCloud2, "/made/points": PointCloud2,
          "/scan/points": PointCloud2, "/s3dm_imu": Imu, "/joint_states": JointState, "/odom": Odometry}
Points = NDArray[np.float64]


def in_world(frames: Any, cloud: Any) -> Points:
    transform = frames.lookup_transform("world", cloud.header.frame_id, rospy.Time(0)).transform
    axis = np.array([transform.rotation.x, transform.rotation.y, transform.rotation.z])
    points = np.array(list(point_cloud2.read_points(cloud, ("x", "y", "z"), skip_nans=True)))
    turned = points + 2 * np.cross(axis, np.cross(axis, points) + transform.rotation.w * points)
    return np.asarray(turned + [transform.translation.x, transform.translation.y, transform.translation.z])


def check_rectified(image: Any) -> None:
    pixels = np.frombuffer(image.data, np.uint8).reshape(240, 320, 3).astype(int)
    redness = np.clip(pixels[..., 0] - pixels[..., 1], 0, None)  # the wall is grey
    row, column = ((redness * index).sum() / redness.sum() for index in np.indices(redness.shape))
    error = math.hypot(column - (159.5 - FOCAL * 0.7 / 1.5), row - (119.5 - FOCAL * 0.4 / 1.5))
    expect(error < 0.5, f"image_proc's rectified image has the square within {error:.2f} px of a pinhole's")


def check_clouds(frames: Any, received: dict[str, Any]) -> None:
    points = in_world(frames, received["/made/points"])
    near = points[points[:, 1] < 2]
    error = np.abs(np.median(near, axis=0) - SQUARE).max()
    expect(error < 0.01 and np.abs(points[points[:, 1] > 2, 1] - 3).max() < 1e-3,
           f"depth_image_proc and tf2 put the wall at 3 m, and the square within {error * 1000:.1f} mm")

    points = in_world(frames, received["/stereo/points2"])
    wall = np.median(points[:, 1])  # a sixteenth of a pixel of disparity is 15 mm here
    expect(len(points) > 20000 and abs(wall - 3) < 0.03, f"stereo_image_proc puts the wall at {wall:.3f} m")

    rings = np.array(list(point_cloud2.read_points(received["/scan/points"], ("x", "y", "z", "ring"))))
    elevations = np.arctan2(rings[:, 2], np.hypot(rings[:, 0], rings[:, 1]))
    expect(len(rings) == 27 and np.allclose(elevations, 0.1 * (rings[:, 3] - 1), atol=1e-4),
           "each point of the lidar's cloud has its ring")


def check_states(received: dict[str, Any]) -> None:
    expect(np.allclose(received["/s3dm_imu"].angular_velocity_covariance, np.diag([0, 0.02 ** 2, 0]).ravel()),
           "the IMU's covariance is the square of its noise")
    expect(received["/joint_states"].name == ["pan"] and received["/odom"].pose.pose.position.x == 1,
           "the bag has joint states and odometry")


def main() -> int:
    enter_private_network()
    with tempfile.TemporaryDirectory() as name, ros1_master(Path(name)) as start:
        folder = Path(name)
        speckle = np.random.default_rng(1).integers(40, 255, (128, 128), np.uint8)
        (folder / "speckle.pgm").write_bytes(b"P5 128 128 255\n" + speckle.tobytes())
        rigsight("record", shutil.copy(WORLD, folder), "--frames", 40, "--format", "rosbag", "--out", folder / "out")
        start("/usr/lib/image_proc/image_proc", "__ns:=bent")
        start("/usr/lib/stereo_image_proc/stereo_image_proc", "__ns:=stereo")
        start("/usr/lib/nodelet/nodelet", "standalone", "depth_image_proc/point_cloud_xyz",
              "image_rect:=/depth/image_rect", "points:=/made/points")
        rospy.init_node("judge", disable_signals=True, disable_rosout=True)
        frames = tf2_ros.Buffer()
        listener = tf2_ros.TransformListener(frames)
        received: dict[str, Any] = {}
        for topic, kind in TOPICS.items():
            rospy.Subscriber(topic, kind, lambda message, topic: received.update({topic: message}), topic)
        start("rosbag", "play", "--quiet", "--rate", 0.2, folder / "out/rosbag/recording.bag")
        complete = wait_until(lambda: len(received) == len(TOPICS) and all(
            frames.can_transform("world", message.header.frame_id or "world", rospy.Time(0))
            for message in list(received.values())))
        expect(complete, f"every node answers, in a frame that tf2 knows {' '.join(TOPICS.keys() - received.keys())}")
        if complete:
            check_rectified(received["/bent/image_rect_color"])
            check_clouds(frames, received)
            check_states(received)
        else:
            print((folder / "nodes.log").read_text()[-3000:])
        listener.unregister()
        rospy.signal_shutdown("done")
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
