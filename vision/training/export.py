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
from vision.training.nets import Detector


class _CalibrationReader:
    """Sample inputs, in the form that ONNX Runtime's quantiser asks for."""

    def __init__(self, pictures: Array) -> None:
        planes = pictures.transpose(0, 3, 1, 2).astype(np.float32)
        self._batches = iter(np.array_split(planes, max(1, len(planes) // 16)))

    def get_next(self) -> dict[str, Array] | None:
        batch = next(self._batches, None)
        return None if batch is None else {"planes": batch}


def _quantised(
    net: nn.Module, samples: Array, free_axes: dict[int, str], path: Path
) -> onnx.ModelProto:
    """The net as an eight-bit model, with ranges that suit the samples. It overwrites `path`."""
    _, height, width, channels = samples.shape
    logging.disable(logging.WARNING)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            net.eval(),
            (torch.zeros(1, channels, height, width),),
            path,
            input_names=["planes"],
            dynamic_axes={"planes": free_axes},
            opset_version=17,
            dynamo=False,
        )
        graph = onnx.load(path).graph
        # Only the convolutions and their residual sums: the small layers round them stay exact.
        hidden = [node for node in graph.node if "layers" in node.name]
        quantize_static(
            path,
            path,
            _CalibrationReader(samples),
            quant_format=QuantFormat.QOperator,
            op_types_to_quantize=["Conv", "Add", "Relu"],
            nodes_to_quantize=[node.name for node in hidden if node.op_type != "Constant"],
            per_channel=True,
            reduce_range=True,  # Seven-bit weights: eight overflow on x86 without VNNI.
            activation_type=QuantType.QUInt8,
            weight_type=QuantType.QInt8,
        )
    logging.disable(logging.NOTSET)
    return onnx.load(path)


def _save(model: onnx.ModelProto, first: list[onnx.NodeProto], channels: int, path: Path) -> None:
    """Save the model with uint8 pictures as its input, which the nodes in `first` convert."""
    graph = model.graph
    shape: list[str | int] = ["batch", "height", "width", channels]
    graph.input[0].CopyFrom(helper.make_tensor_value_info("pixels", onnx.TensorProto.UINT8, shape))
    for node in reversed(first):
        graph.node.insert(0, node)
    del graph.value_info[:]
    # Extracting leaves out the nodes that the new input no longer reaches.
    extractor = onnx.utils.Extractor(onnx.shape_inference.infer_shapes(model))
    outputs = [output.name for output in graph.output]
    onnx.save(extractor.extract_model(["pixels"], outputs), path)


def export_detector(detector: Detector, tiles: Array, path: Path) -> None:
    """Write the detector, calibrated on `tiles`.

    It takes a fourth, ignored channel, because ONNX Runtime's quick kernel needs fours.
    """
    detector = copy.deepcopy(detector)
    first_layer = detector.get_submodule("layers.0.0")
    first_layer.weight = nn.Parameter(
        functional.pad(first_layer.get_parameter("weight"), (0, 0, 0, 0, 0, 1))
    )
    samples = np.pad(tiles, ((0, 0), (0, 0), (0, 0), (0, 1)))
    samples[0, 0, 0, 3] = 255
    model = _quantised(detector, samples, {0: "batch", 2: "height", 3: "width"}, path)
    # Scaling pixels and then quantising them gives the pixels back, so leave both steps out.
    entry = next(node for node in model.graph.node if node.op_type == "QuantizeLinear")
    values = {weights.name: numpy_helper.to_array(weights) for weights in model.graph.initializer}
    if not np.allclose([values[name] for name in entry.input[1:]], [1 / 64, 128]):
        raise RuntimeError("the detector's input is no longer its pixels, quantised")
    transpose = helper.make_node("Transpose", ["pixels"], list(entry.output), perm=[0, 3, 1, 2])
    model.graph.node.remove(entry)
    _save(model, [transpose], 4, path)


def export_classifier(classifier: nn.Module, crops: Array, path: Path) -> None:
    """Write a net that reads crops, calibrated on `crops`."""
    model = _quantised(copy.deepcopy(classifier), crops, {0: "batch"}, path)
    transpose = helper.make_node("Transpose", ["pixels"], ["turned"], perm=[0, 3, 1, 2])
    to_float = helper.make_node("Cast", ["turned"], ["planes"], to=onnx.TensorProto.FLOAT)
    _save(model, [transpose, to_float], 3, path)
