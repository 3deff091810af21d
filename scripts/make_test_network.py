"""Writes a small ONNX detector of red and blue squares, 16 pixels wide in its input of 64.

    make_test_network.py FILE [columns|rows|topk|obb]

With `columns`, its output and its head are like YOLOv8's. With `rows`, its output is like the first YOLOv5's.
With `topk`, it has opset 20 and chooses its own boxes, like YOLO26. With `obb`, it says that its boxes are oriented.
"""

from __future__ import annotations

import sys
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

SIDE, WINDOW, STRIDE = 64, 16, 4
STEPS = (SIDE - WINDOW) // STRIDE + 1


def network(layout: str) -> Any:
    in_rows = layout == "rows"
    across, down = np.meshgrid(np.arange(STEPS), np.arange(STEPS))
    # A window scores a half when 80% of it has the class's colour.
    weights = np.array([[1, -1, -1], [-1, -1, 1], [0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]]) * 20
    floats = {"weights": weights.reshape(6, 3, 1, 1), "biases": np.array([-16, -16, 0, 0, 0, 0]),
              "anchors": np.stack([across.ravel(), down.ravel(), *np.zeros((2, STEPS**2))])[None]
              + np.array([0.5, 0.5, 1, 1])[:, None] * WINDOW / STRIDE,
              "strides": np.full((1, STEPS**2), STRIDE), "sure": np.full((1, 1, STEPS**2), 20)}
    wholes = {"flat": [1, 6, -1], "zero": [0], "one": [1], "three": [3], "parts": [4, 2]}
    if layout == "topk":
        floats["anchors"] = (np.stack([across.ravel(), down.ravel()] * 2)[None]
                             + np.array([0, 0, 1, 1])[:, None] * WINDOW / STRIDE)
    node = helper.make_node
    nodes = [node("AveragePool", ["images"], ["shares"], kernel_shape=[WINDOW] * 2, strides=[STRIDE] * 2),
             node("Identity", ["biases"], ["same biases"]),
             node("Conv", ["shares", "weights", "same biases"], ["maps"], kernel_shape=[1, 1]),
             node("Reshape", ["maps", "flat"], ["raw"]),
             node("Shape", ["raw"], ["shape"]),
             node("Gather", ["shape", "one"], ["channels"]),
             node("Div", ["channels", "three"], ["classes"]),
             node("Slice", ["raw", "zero", "classes", "one"], ["logits"]),
             node("Slice", ["raw", "classes", "channels", "one"], ["shifts"]),
             node("Sub", ["anchors", "shifts"], ["cells"]),
             node("Mul", ["cells", "strides"], ["boxes"]),
             node("Sigmoid", ["logits"], ["scores"])]
    if in_rows:
        nodes += [node("Slice", ["shifts", "zero", "one", "one"], ["nothing"]),
                  node("Add", ["nothing", "sure"], ["certain"]),
                  node("Sigmoid", ["certain"], ["anything"]),
                  node("Concat", ["boxes", "anything", "scores"], ["columns"], axis=1),
                  node("Transpose", ["columns"], ["output0"], perm=[0, 2, 1])]
    elif layout == "topk":
        nodes += [node("Concat", ["boxes", "scores"], ["columns"], axis=1),
                  node("Transpose", ["columns"], ["rows"], perm=[0, 2, 1]),
                  node("Split", ["rows", "parts"], ["corners", "each class"], axis=-1),
                  node("ReduceMax", ["each class"], ["best"], axes=[-1], keepdims=0),
                  node("TopK", ["best", "three"], ["output0", "chosen"], axis=-1)]
    else:
        nodes += [node("Concat", ["boxes", "scores"], ["output0"], axis=1)]
    constants = [numpy_helper.from_array(np.array(values, kind), name)
                 for table, kind in ((floats, "float32"), (wholes, "int64")) for name, values in dict(table).items()]
    shape = {"rows": [1, STEPS**2, 7], "topk": [1, 3]}.get(layout, [1, 6, STEPS**2])
    graph = helper.make_graph(nodes, "squares", [helper.make_tensor_value_info("images", 1, [1, 3, SIDE, SIDE])],
                              [helper.make_tensor_value_info("output0", 1, shape)], constants)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13 if layout == "topk" else 12)])
    helper.set_model_props(model, {"names": "{0: 'red', 1: 'blue'}", "task": "obb" if layout == "obb" else "detect"})
    onnx.checker.check_model(model, True)
    if layout == "topk":
        model.opset_import[0].version = 20
    return model


if __name__ == "__main__":
    onnx.save(network("".join(sys.argv[2:])), sys.argv[1])
