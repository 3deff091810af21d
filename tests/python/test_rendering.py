import gc
import io
import math
import pickle
import threading

import numpy as np
import pytest
from PIL import Image

import rigsight


def test_a_camera_gives_its_image_and_its_ground_truth(world):
    frame = world.render("camera")
    face = np.zeros((80, 100), bool)
    face[15:65, 25:75] = True
    assert frame.rgb.dtype == np.uint8 and np.array_equal(frame.rgb[..., 0] > 127, face)
    assert np.allclose(frame.K, [[100, 0, 49.5], [0, 100, 39.5], [0, 0, 1]])
    assert np.allclose(frame.depth[face], 2) and np.isposinf(frame.depth[~face]).all()
    assert np.array_equal(frame.labels, 3 * face) and np.array_equal(frame.instances, face)
    assert frame.boxes.tolist() == [[25, 15, 75, 65]]
    assert (frame.box_labels.tolist(), frame.box_classes, frame.box_models) == ([3], ["cube"], ["cube"])
    assert np.allclose(frame.pose[:3, :3], [[0, 0, 1], [-1, 0, 0], [0, -1, 0]])
    with pytest.raises(AttributeError, match="'camera' has no 'ranges'"):
        frame.ranges  # noqa: B018


def test_other_sensors_give_metres(world):
    world.set("depth", {"camera/depth/encoding": "16UC1"})
    frames = world.render_all()
    assert frames["depth"].readings["depth"][40, 50] == 2000 and frames["depth"].depth[40, 50] == pytest.approx(2)
    assert np.allclose(frames["depth"].points[40, 60], [0.21, 0.01, 2])
    assert np.allclose(frames["lidar"].ranges, [[math.inf, 2, math.inf]])
    assert frames["lidar"].labels.tolist() == [[0, 3, 0]]
    assert np.allclose(frames["imu"].readings["imu"]["linear_acceleration"], [0, 0, 9.8])


def test_a_box_camera_gives_its_3d_boxes(world):
    world.add_sensor("boundingbox_camera", "base", name="boxes", pose=[0, 0, 0])
    world.set("boxes", {"camera/box_type": "3d", "pose": [0.5, 0, 0]})
    boxes = world.render("boxes").readings["boxes"]
    assert np.allclose(boxes["sizes"], [[1, 1, 1]]) and np.allclose(boxes["poses"][:, :3, 3], [[0, 0, 2]])
    with pytest.raises(TypeError, match="in render.sensor: str"):
        world.render("boxes", seed=-1)


def test_frames_equal_the_command_lines(samples, command):
    command("render", "samples/rover", "--sensor", "camera", "--seed", 4, "--time", 0.5, "--out", "frames")
    frame = rigsight.open("samples/rover").render("camera", seed=4, time=0.5)
    assert np.array_equal(frame.rgb, Image.open("frames/camera_rgb.png"))


@pytest.mark.parametrize("pose", [
    [1, 0, 0, 0, 0, math.pi / 2], np.array([1, 0, 0, 0, 0, 0.7071, 0.7071], np.float32),
    [[0, -1, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]])
def test_poses_and_joints_move_the_camera_and_not_the_file(world, pose):
    world.set_pose("rig", pose)
    assert world.render("camera").boxes.shape == (0, 4)
    world.set_joints({"pan": -math.pi / 2})
    assert world.render("depth").depth[40, 50] == pytest.approx(1)
    assert np.allclose(world.pose_of("head"), [[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
    assert world.diff() == ""
    world.reset_poses()
    assert world.render("depth").depth[40, 50] == pytest.approx(2)


def test_a_frame_keeps_its_instant_and_outlives_its_model(samples):
    rover = rigsight.open("samples/rover")
    expected = rover.render("camera").as_dict()
    frame = rover.render("camera")
    rover.set_pose("rover", [1, 0, 0])
    rover.set("camera", {"camera/image/width": 64})
    rover.render("camera")
    del rover
    gc.collect()
    for name in "rgb", "depth", "labels", "boxes":
        assert np.array_equal(getattr(pickle.loads(pickle.dumps(frame)), name), expected[name])


def test_arrays_are_views_of_the_renderers_memory(world):
    frame = world.render("depth")
    assert np.shares_memory(frame.depth, frame.readings["depth"])
    assert not frame.depth.flags.owndata and not frame.labels.flags.owndata and frame.depth.flags.writeable


def test_threads_share_a_model(world):
    seen = []
    threads = [threading.Thread(target=lambda: seen.extend(world.render("camera").boxes[0, 1] for _ in range(50)))
               for _ in range(3)]
    for thread in threads:
        thread.start()
    for rate in range(1, 30):
        world.set("camera", {"update_rate": rate})
    for thread in threads:
        thread.join()
    assert seen == [15] * 150


def test_frames_show_themselves_in_a_notebook(world):
    frames = {name: pickle.loads(pickle.dumps(frame)) for name, frame in world.render_all().items()}
    shown = Image.open(io.BytesIO(frames["camera"]._repr_png_()))
    assert shown.size == (100, 80) and shown.getpixel((50, 50)) == (255, 0, 0) and shown.getpixel((25, 50)) != (255,
                                                                                                                0, 0)
    world.add_sensor("segmentation_camera", "base", name="labels")
    assert len(Image.open(io.BytesIO(world.render("labels")._repr_png_())).getcolors()) == 2
    for name in "depth", "lidar":
        assert len(Image.open(io.BytesIO(frames[name]._repr_png_())).getcolors(1 << 20)) > 1
    assert frames["imu"]._repr_png_() is None and "imu" in repr(frames["imu"])
