import json
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image

import rigsight

PARTS = "samples/parts/parts.rigsight.yaml"


def test_it_gives_the_frames_that_record_writes(samples, command):
    command("record", PARTS, "--frames", 8, "--seed", 5, "--splits", "1,1", "--format", "coco", "--set",
            "record/images=png", "--out", "out")
    settings = {"record/splits": {"train": 1, "val": 1}}
    for split in "train", "val":
        coco = json.loads(Path(f"out/coco/annotations_{split}.json").read_text())
        dataset = rigsight.Dataset(PARTS, frames=8, seed=5, split=split, settings=settings)
        assert len(dataset) == len(coco["images"]) > 0
        assert dataset.classes == {each["id"]: each["name"] for each in coco["categories"]}
        for index, image in reversed(list(enumerate(coco["images"]))):
            frame = dataset[index]
            assert np.array_equal(frame.rgb, Image.open(f"out/coco/{image['file_name']}"))
            boxes = [each["bbox"] for each in coco["annotations"] if each["image_id"] == image["id"]]
            assert np.c_[frame.boxes[:, :2], frame.boxes[:, 2:] - frame.boxes[:, :2]].tolist() == boxes


def test_each_sensor_has_its_own_rate_along_a_motion(world):
    Path("moving.rigsight.yaml").write_text(
        "version: 1\nmodel: world.sdf\nmotion:\n  - {model: rig, waypoints: [[0, 0, 0], [1, 0, 0]], speed: 1}\n")
    depths = rigsight.Dataset("moving.rigsight.yaml", sensor="depth", seconds=0.5,
                              settings={"record/formats": "native"})
    assert [frame.depth[40, 50] for frame in depths] == pytest.approx([2, 1.9, 1.8, 1.7, 1.6])
    assert depths[-1].time == pytest.approx(0.4) and set(depths.all_sensors(1)) == {"camera", "depth", "imu", "lidar"}
    assert len(rigsight.Dataset("moving.rigsight.yaml", sensor="imu", seconds=0.5)) == 25
    with pytest.raises(IndexError):
        depths[5]


def restage(scene, index):
    scene.set_pose("cube", [2.5, -0.2 * index, 0])
    scene.set("camera", {"camera/image/height": 60})
    if index == 2:
        scene.hide("cube")


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_workers_of_a_data_loader_see_unsaved_edits_and_the_users_function(world, start):
    world.set("camera", {"camera/image/width": 200})
    dataset = rigsight.Dataset(world, frames=4, edit=restage)
    first = dataset[0]  # so that the threads are running before the fork
    batches = list(torch.utils.data.DataLoader(dataset, batch_size=2, num_workers=2, multiprocessing_context=start,
                                               timeout=120))
    assert batches[0]["rgb"].shape == (2, 60, 200, 3) and np.array_equal(batches[0]["labels"][0], first.labels)
    # The last cube shows its side, whose far edge is at 100 + 200 * 0.1 / 3.
    assert [boxes[:, 0].tolist() for batch in batches for boxes in batch["boxes"]] == [[50], [70], [], [107]]


def test_resizing_a_randomised_camera_keeps_its_view(samples):
    whole = rigsight.Dataset(PARTS)[1]
    half = rigsight.Dataset(PARTS, edit=lambda scene,
                            _: scene.set("camera", {"camera/image/width": 320, "camera/image/height": 240}))[1]
    assert np.allclose(half.K[:2] + [0, 0, 0.5], (whole.K[:2] + [0, 0, 0.5]) / 2)


def test_each_scattered_object_can_be_moved_or_hidden_alone(samples):
    plain = rigsight.Dataset(PARTS)[0]
    first, *others = plain.box_models
    assert len(set(others) - {first}) == len(others) > 0

    def stay(scene, _):
        assert scene.models[first] == plain.box_labels[0]
        for name in scene.models:
            scene.set_pose(name, scene.pose_of(name))

    assert np.array_equal(rigsight.Dataset(PARTS, edit=stay)[0].boxes, plain.boxes)
    for edit in (lambda scene, _: scene.hide(first)), (lambda scene, _: scene.set_pose(first, [0, 0, -9])):
        assert rigsight.Dataset(PARTS, edit=edit)[0].box_models == others


def test_batches_hold_every_reading(world):
    lidar = next(iter(torch.utils.data.DataLoader(rigsight.Dataset(world, sensor="lidar", frames=2), batch_size=2)))
    assert lidar["labels"].tolist() == [[[0, 3, 0]]] * 2
    imu = rigsight.collate(list(rigsight.Dataset(world, sensor="imu", frames=3)))
    assert imu["readings"]["imu"]["linear_acceleration"].shape == (3, 3)


def test_painting_changes_one_frame_only(world):
    dataset = rigsight.Dataset(world, frames=2, edit=lambda scene, index: index or scene.paint("cube", [0, 1, 0]))
    assert [frame.rgb[40, 50].argmax() for frame in dataset] == [1, 0]


def test_a_recording_that_is_stopped_can_be_resumed(world):
    def stop(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        world.record("out", frames=5, formats="native", progress=stop)
    assert json.loads(Path("out/manifest.json").read_text())["frames"] == 2
    assert world.record("out", resume=True) == 5
    assert len(list(Path("out/native/camera/rgb").iterdir())) == 5
