"""Reads Rigsight's datasets with the tools that train on them. scripts/interop starts it."""

from __future__ import annotations

import contextlib
import hashlib
import io
import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from pycocotools import mask as rle
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from scipy.spatial.transform import Rotation

import bags
import reprojection
from checks import PARTS, exit_status, expect, keep_ultralytics_offline, rigsight

FRAMES = 40
KEYPOINTS = {"gear": {"axle": [0.0, 0, 0], "rim": [0.02, 0, 0]}, "mug": {"side": [0, 0.03, 0.01]}}


def instances_of(out: Path, frame: int) -> Any:
    return np.array(Image.open(out / f"native/camera/instances/{frame:06}.png"))


def bounds_of(mask: Any) -> list[int]:
    rows, columns = np.nonzero(mask)
    return [columns.min(), rows.min(), columns.max() + 1 - columns.min(), rows.max() + 1 - rows.min()]


def check_coco(out: Path) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        coco = COCO(out / "coco/annotations.json")
        splits = [COCO(out / f"coco/annotations_{name}.json") for name in ("train", "val", "test")]
        answers = coco.loadRes([{**each, "score": 1.0} for each in coco.anns.values()])
        scoring = COCOeval(coco, answers, "segm")
        scoring.evaluate()
        scoring.accumulate()
        scoring.summarize()
    maps, boxes, segments = [], [], []
    panoptic = {each["image_id"]: each for each in json.loads((out / "coco/panoptic.json").read_text())["annotations"]}
    for image in coco.imgs.values():
        painted = np.zeros((image["height"], image["width"]), np.uint16)
        colours = np.array(Image.open(out / "coco/panoptic" / panoptic[image["id"]]["file_name"]), np.uint32)
        for number, annotation in enumerate(coco.imgToAnns[image["id"]], 1):
            mask = coco.annToMask(annotation) > 0
            painted[mask] = number
            boxes.append(annotation["bbox"] == bounds_of(mask) and annotation["area"] == mask.sum())
            segment = panoptic[image["id"]]["segments_info"][number - 1]
            segments.append(np.array_equal(colours @ [1, 256, 65536] == segment["id"], mask))
        maps.append(np.array_equal(painted, instances_of(out, image["frame"])))
    expect(len(maps) == FRAMES and all(maps), f"coco: decoded masks equal the instance maps in {sum(maps)} pictures")
    expect(boxes and all(boxes), f"coco: {sum(boxes)} of {len(boxes)} boxes are their masks' bounds")
    expect(all(segments), "coco: the panoptic segments are the same masks")
    expect(scoring.stats[0] > 0.9999, f"coco: scored against itself, AP is {scoring.stats[0]:.4f}")
    sizes = [len(split.imgs) for split in splits]
    expect(sorted(i for split in splits for i in split.imgs) == sorted(coco.imgs), f"coco: the splits hold {sizes}")


def labels_in(file: Path, task: str) -> tuple[Any, list[Any]]:
    """Returns the description and the labels of a YOLO dataset, as Ultralytics' trainer loads them."""
    from ultralytics.data.dataset import YOLODataset
    from ultralytics.data.utils import check_det_dataset

    data = check_det_dataset(str(file), autodownload=False)
    return data, [label for split in ("train", "val", "test")
                  for label in YOLODataset(img_path=data[split], data=data, task=task, augment=False).labels]


def frame_of(label: Any) -> int:
    return int(Path(label["im_file"]).stem[-6:])


def check_yolo(out: Path) -> None:
    for task, file in (("detect", "yolo/data.yaml"), ("segment", "yolo/segment/data.yaml")):
        data, labels = labels_in(out / file, task)
        errors, overlaps = [], []
        for label in labels:
            instances = instances_of(out, frame_of(label))
            size = np.array(instances.shape[::-1])
            errors.append(abs(len(label["bboxes"]) - int(instances.max())))
            for number, box in enumerate(label["bboxes"] * np.tile(size, 2), 1):
                errors.append(np.abs(np.r_[box[:2] - box[2:] / 2, box[2:]] - bounds_of(instances == number)).max())
            for number, polygon in enumerate(label["segments"], 1):
                drawn = rle.decode(rle.frPyObjects([(polygon * size).ravel().tolist()], *instances.shape))[..., 0] > 0
                overlaps.append((drawn & (instances == number)).sum() / (drawn | (instances == number)).sum())
        expect(len(labels) == FRAMES and data["nc"] == 6 and max(errors) < 0.01,
               f"yolo {task}: Ultralytics takes {len(labels)} pictures, with boxes within {max(errors):.4f} px")
        if task == "segment":
            expect(min(overlaps) > 0.98, f"yolo segment: polygons cover their masks by at least {min(overlaps):.4f}")


def check_oriented_boxes(out: Path) -> None:
    import cv2
    from ultralytics.utils.ops import xyxyxyxy2xywhr

    labels, outside, excess = labels_in(out / "yolo_obb/data.yaml", "obb")[1], [], []
    for label in labels:
        instances = instances_of(out, frame_of(label))
        for number, corners in enumerate(label["segments"], 1):
            pixels = (corners * instances.shape[::-1]).astype(np.float32)
            x, y, width, height, angle = xyxyxyxy2xywhr(pixels.reshape(1, 8))[0]
            points = np.argwhere(instances == number)[:, ::-1] + 0.5
            along = (points - (x, y)) @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
            outside.append((abs(along) - (width / 2, height / 2)).max())
            edges = np.concatenate([points + (dx, dy) for dx in (-0.5, 0.5) for dy in (-0.5, 0.5)])
            excess.append(width * height / np.prod(cv2.minAreaRect(edges.astype(np.float32))[1]) - 1)
    expect(len(labels) == FRAMES and max(outside) < 0.01,
           f"yolo obb: {sum(each < 0.01 for each in outside)} of {len(outside)} boxes hold all their pixels")
    expect(max(excess) < 0.001, f"yolo obb: no box is over {max(excess):.2%} larger than the least that OpenCV finds")


def matrix_of(pose: dict[str, list[float]]) -> Any:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = Rotation.from_quat(pose["orientation"]).as_matrix(), pose["position"]
    return matrix


def check_keypoints(out: Path) -> None:
    data, labels = labels_in(out / "yolo_pose/data.yaml", "pose")
    frames = [json.loads(line) for line in (out / "native/camera/frames.jsonl").read_text().splitlines()]
    errors, padding = [], []
    for label in labels:
        frame = frames[frame_of(label)]
        size = np.array(label["shape"][::-1])
        optical_from_world = np.linalg.inv(matrix_of(frame["world_from_optical"]))
        for thing, keypoints in zip(frame["objects"], label["keypoints"], strict=True):
            points = KEYPOINTS.get(thing["class"], {})
            padding += list(keypoints[len(points):].ravel())
            optical_from_model = optical_from_world @ matrix_of(thing["world_from_model"])
            for point, (x, y, visibility) in zip(points.values(), keypoints):
                ray = np.reshape(frame["camera_info"]["K"], (3, 3)) @ (optical_from_model @ [*point, 1])[:3]
                pixel = ray[:2] / ray[2] + 0.5  # camera info counts from the first pixel's centre
                is_inside = ((pixel > 0) & (pixel < size)).all()
                errors.append(abs(size * (x, y) - pixel).max() if visibility else np.inf if is_inside else 0)
    expect(len(labels) == FRAMES and data["kpt_shape"] == [2, 3] and not any(padding) and max(errors) < 0.01,
           f"yolo pose: {len(errors)} keypoints are within {max(errors):.4f} px of their projections")


def check_voc(out: Path) -> None:
    holds = []
    for frame in range(FRAMES):
        instances = instances_of(out, frame)
        objects = Image.open(out / f"voc/SegmentationObject/camera_{frame:06}.png")
        holds.append(objects.mode == "P" and np.array_equal(np.array(objects) % 255, instances))
        for number, box in enumerate(ElementTree.parse(out / f"voc/Annotations/camera_{frame:06}.xml").iter("bndbox")):
            x, y, width, height = bounds_of(instances == number + 1)
            holds.append([int(side.text or "") for side in box] == [x + 1, y + 1, x + width, y + height])
    expect(all(holds), "voc: palette masks and inclusive boxes equal the instance maps")


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        out = folder / "parts"
        project = shutil.copytree(PARTS.parent, folder / "sample") / PARTS.name
        project.write_text(f"{project.read_text()}keypoints: {json.dumps(KEYPOINTS)}\n")
        rigsight("record", project, "--out", out, "--frames", FRAMES, "--format", "native,coco,yolo,voc,kitti,bop")
        inputs = json.loads((out / "manifest.json").read_text())["inputs"]
        expect(all(hashlib.sha256((project.parent / each["file"]).read_bytes()).hexdigest() == each["sha256"]
                   for each in inputs), f"manifest: the hashes of {len(inputs)} inputs are their files'")
        check_coco(out)
        keep_ultralytics_offline(folder)
        check_yolo(out)
        # A stray aim lets the image's edges cut objects.
        rigsight("record", project, "--out", folder / "cut", "--frames", FRAMES, "--format",
                 "native,yolo_obb,yolo_pose", "--set", "randomise/viewpoint/wander=30deg")
        check_oriented_boxes(folder / "cut")
        check_keypoints(folder / "cut")
        check_voc(out)
        reprojection.check_bop(out)
        reprojection.check_kitti(out, FRAMES)
        bags.check_reading_ours(folder)
        bags.check_playing_theirs(folder)
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
