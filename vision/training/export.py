"""Writes the nets as the reader loads them: eight-bit ONNX that takes OpenCV's pictures."""

import copy
import logging
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantFormat, QuantType, quantize_static
from torch import nn
from torch.nn import functional

from vision.geometry import Array
from vision.training.nets import Classifier, Detector


class _Samples:
    def __init__(self, pictures: Array) -> None:
        planes = pictures.transpose(0, 3, 1, 2).astype(np.float32)
        self._batches = iter(np.array_split(planes, max(1, len(planes) // 16)))

    def get_next(self) -> dict[str, Array] | None:
        batch = next(self._batches, None)
        return None if batch is None else {"planes": batch}


def _quantised(net: nn.Module, samples: Array, free: dict[int, str], path: Path) -> onnx.ModelProto:
    _, height, width, channels = samples.shape
    logging.disable(logging.WARNING)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(net.eval(), (torch.zeros(1, channels, height, width),), path,
                          input_names=["planes"], dynamic_axes={"planes": free},
                          opset_version=17, dynamo=False)  # fmt: skip
        graph = onnx.load(path).graph
        # Only the convolutions and their residual sums: the small layers round them stay exact.
        heavy = [n.name for n in graph.node if "layers" in n.name and n.op_type != "Constant"]
        quantize_static(
            path,
            path,
            _Samples(samples),
            quant_format=QuantFormat.QOperator,
            op_types_to_quantize=["Conv", "Add", "Relu"],
            nodes_to_quantize=heavy,
            per_channel=True,
            reduce_range=True,  # Seven-bit weights: eight overflow on x86 without VNNI.
            activation_type=QuantType.QUInt8,
            weight_type=QuantType.QInt8,
        )
    logging.disable(logging.NOTSET)
    return onnx.load(path)


def _save(model: onnx.ModelProto, first: list[onnx.NodeProto], channels: int, path: Path) -> None:
    graph = model.graph
    shape: list[str | int] = ["batch", "height", "width", channels]
    graph.input[0].CopyFrom(helper.make_tensor_value_info("pixels", onnx.TensorProto.UINT8, shape))
    for node in reversed(first):
        graph.node.insert(0, node)
    del graph.value_info[:]
    onnx.save(onnx.utils.Extractor(onnx.shape_inference.infer_shapes(model)).extract_model(
        ["pixels"], [output.name for output in graph.output]), path)  # fmt: skip


def export_detector(detector: Detector, tiles: Array, path: Path) -> None:
    """It takes a fourth, ignored channel, because ONNX Runtime's quick kernel needs fours."""
    detector = copy.deepcopy(detector)
    stem = detector.get_submodule("layers.0.0")
    stem.weight = nn.Parameter(functional.pad(stem.get_parameter("weight"), (0, 0, 0, 0, 0, 1)))
    samples = np.pad(tiles, ((0, 0), (0, 0), (0, 0), (0, 1)))
    samples[0, 0, 0, 3] = 255
    model = _quantised(detector, samples, {0: "batch", 2: "height", 3: "width"}, path)
    # Scaling pixels and then quantising them gives the pixels back, so leave both steps out.
    entry = next(node for node in model.graph.node if node.op_type == "QuantizeLinear")
    values = {weights.name: numpy_helper.to_array(weights) for weights in model.graph.initializer}
    if not np.allclose([values[name] for name in entry.input[1:]], [1 / 64, 128]):
        raise RuntimeError("the detector's input is no longer its pixels, quantised")
    turn = helper.make_node("Transpose", ["pixels"], list(entry.output), perm=[0, 3, 1, 2])
    model.graph.node.remove(entry)
    _save(model, [turn], 4, path)


def export_classifier(classifier: Classifier, crops: Array, path: Path) -> None:
    model = _quantised(copy.deepcopy(classifier), crops, {0: "batch"}, path)
    turn = helper.make_node("Transpose", ["pixels"], ["turned"], perm=[0, 3, 1, 2])
    widen = helper.make_node("Cast", ["turned"], ["planes"], to=onnx.TensorProto.FLOAT)
    _save(model, [turn, widen], 3, path)
