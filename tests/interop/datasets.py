"""Reads Rigsight's datasets with the tools that train on them. scripts/interop starts it."""

from __future__ import annotations

import contextlib
import hashlib
import io
import json
import os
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

import bags
import reprojection
from checks import PARTS, exit_status, expect, rigsight

FRAMES = 40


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


def check_yolo(out: Path, folder: Path) -> None:
    # It would fetch this font, which only its plots use.
    os.environ.update(YOLO_CONFIG_DIR=str(folder), YOLO_OFFLINE="true", YOLO_VERBOSE="false")
    (folder / "Ultralytics").mkdir()
    (folder / "Ultralytics/Arial.ttf").touch()
    from ultralytics.data.dataset import YOLODataset
    from ultralytics.data.utils import check_det_dataset

    for task, file in (("detect", "yolo/data.yaml"), ("segment", "yolo/segment/data.yaml")):
        data = check_det_dataset(str(out / file), autodownload=False)
        labels = [label for split in ("train", "val", "test")
                  for label in YOLODataset(img_path=data[split], data=data, task=task, augment=False).labels]
        errors, overlaps = [], []
        for label in labels:
            instances = instances_of(out, int(Path(label["im_file"]).stem[-6:]))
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
        rigsight("record", PARTS, "--out", out, "--frames", FRAMES, "--format", "native,coco,yolo,voc,kitti,bop")
        inputs = json.loads((out / "manifest.json").read_text())["inputs"]
        expect(all(hashlib.sha256((PARTS.parent / each["file"]).read_bytes()).hexdigest() == each["sha256"]
                   for each in inputs), f"manifest: the hashes of {len(inputs)} inputs are their files'")
        check_coco(out)
        check_yolo(out, folder)
        check_voc(out)
        reprojection.check_bop(out)
        reprojection.check_kitti(out, FRAMES)
        bags.check_reading_ours(folder)
        bags.check_playing_theirs(folder)
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
