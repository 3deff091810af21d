"""Holds `rigsight detect` against pycocotools and Ultralytics. scripts/interop starts it."""

from __future__ import annotations

import contextlib
import io
import json
import os
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from checks import PARTS, exit_status, expect, keep_ultralytics_offline, rigsight

SIDE = 320
Exports = list[tuple[str, dict[str, Any]]]
LOADS: Exports = [("yolov5n", {}), ("yolov8n", {}), ("yolov8n", {"opset": 17}), ("yolov8n-seg", {}), ("yolov9t", {}),
                  ("yolo11n", {}), ("yolo12n", {}), ("yolo11n", {"opset": None}), ("yolov10n", {"opset": None}),
                  ("yolo26n", {"opset": None})]
REFUSED: Exports = [("yolov3-tiny", {}), ("yolov8n", {"dynamic": True}), ("yolo11n-obb", {}), ("yolo26n-obb", {})]


def imperfect_results(truth: dict[str, Any], random: Any) -> list[dict[str, Any]]:
    """Shifted, doubled, missing and misnamed boxes, with many equal scores."""
    classes = [category["id"] for category in truth["categories"]]
    results = []
    for box in truth["annotations"]:
        for _ in range(random.choice([0, 1, 1, 1, 2, 3])):
            moved = np.array(box["bbox"]) + random.normal(0, 0.09, 4) * np.tile(box["bbox"][2:], 2)
            results.append({"image_id": box["image_id"], "bbox": [*moved[:2], *abs(moved[2:])],
                            "category_id": box["category_id"] if random.random() < 0.9 else int(random.choice(classes)),
                            "score": round(random.random(), 1)})
    return results


def check_scores(folder: Path) -> None:
    annotations, results = folder / "data/coco/annotations.json", folder / "results.json"
    truth = json.loads(annotations.read_text())
    for seed in range(4):
        random = np.random.default_rng(seed)
        for box in truth["annotations"]:
            box["iscrowd"] = int(random.random() < 0.05 * seed)
        annotations.write_text(json.dumps(truth))
        results.write_text(json.dumps(imperfect_results(truth, random)))
        with contextlib.redirect_stdout(io.StringIO()):
            coco = COCO(annotations)
            scoring = COCOeval(coco, coco.loadRes(str(results)), "bbox")
            scoring.evaluate()
            scoring.accumulate()
            scoring.summarize()
        ours = json.loads(rigsight("detect", annotations, "--results", results, "--json"))["scores"]["results"]
        apart = abs(np.array([ours["ap"], ours["ap50"], ours["ap75"]]) - scoring.stats[:3]).max()
        expect(apart < 0.001, f"AP {scoring.stats[0]:.4f}, AP50 and AP75 are within {apart:.1e} of pycocotools'")


def exported(name: str, options: dict[str, Any], picture: Any) -> tuple[str, Any]:
    """An untrained network's file, and what PyTorch makes of the picture with it."""
    import torch
    from ultralytics import YOLO

    torch.manual_seed(0)
    network = YOLO(f"{name}.yaml")
    pixels = torch.from_numpy(picture).permute(2, 0, 1)[None] / 255
    # Fresh normalisation lets the signal die out, and then every picture gives the same boxes.
    for layer in network.model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1
    with torch.no_grad():
        network.model.train()(torch.cat([pixels, torch.rand(pixels.shape)]))
        output = network.model.eval()(pixels)
    while not isinstance(output, torch.Tensor):
        output = output[0]
    return network.export(format="onnx", imgsz=SIDE, simplify=False, **{"opset": 12, **options}), output[0].numpy()


def check_networks(folder: Path) -> None:
    keep_ultralytics_offline(folder)
    (folder / "photo").mkdir()
    os.chdir(folder)
    warnings.simplefilter("ignore")
    photo = Image.open(min((folder / "data/coco").rglob("images/**/*.*"))).convert("RGB").resize((SIDE, SIDE))
    photo.save("photo/0.png")
    for name, options in LOADS:
        file, output = exported(name, options, np.array(photo))
        end_to_end = output.shape[1] == 6
        scores = output[:, 4] if end_to_end else output[4:84].max(0)
        classes = output[:, 5] if end_to_end else output[4:84].argmax(0)
        least = f"detect/model/confidence={np.sort(scores)[-40]:.9f}"
        boxes = json.loads(rigsight("detect", "photo", "--model", file, "--set", least, "--json"))["boxes"]
        # An untrained YOLO26 can give a box's corners in the wrong order.
        corners = (np.sort(output[:, :4].reshape(-1, 2, 2), axis=1).reshape(-1, 4) if end_to_end
                   else np.concatenate([output[:2] - output[2:4] / 2, output[:2] + output[2:4] / 2]).T).clip(0, SIDE)
        same = [(abs(corners - box["box"]).max(1) < 0.1) & (abs(scores / box["score"] - 1) < 0.01)
                & (classes == int(box["class"])) for box in boxes]
        expect(same and all(each.any() for each in same) and any(each[scores.argmax()] for each in same),
               f"{name} {options or ''}: {sum(each.any() for each in same)} of {len(boxes)} boxes are PyTorch's")
    for name, options in REFUSED:
        try:
            reason = rigsight("detect", "photo", "--model", exported(name, options, np.array(photo))[0])
        except RuntimeError as refusal:
            reason = str(refusal)
        expect("[model-unusable]" in reason, f"{name} {options or ''} is refused: {reason.strip()[:170]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        rigsight("record", PARTS, "--out", Path(scratch) / "data", "--frames", 40, "--format", "coco")
        check_scores(Path(scratch))
        check_networks(Path(scratch))
    sys.exit(exit_status())
