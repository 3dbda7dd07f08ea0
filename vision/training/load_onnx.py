"""Loads exported weights back into a net, so that training can go on from the shipped ones."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from vision.geometry import Array

# Batch norm makes a filter's size immaterial, but for how far one step turns it.
_FILTER_SPREAD = 0.07
_NEW_LAYER_GAIN = 0.05


@dataclass(frozen=True)
class _Convolution:
    """One exported convolution, turned back from eight bits into floats."""

    weights: Tensor
    bias: Tensor
    stride: int

    def fits(self, layer: nn.Conv2d) -> bool:
        return bool(len(self.weights) == layer.out_channels and self.stride == layer.stride[0])


def _convolutions(graph: onnx.GraphProto, values: dict[str, Array]) -> Iterator[_Convolution]:
    for node in graph.node:
        if node.op_type == "QLinearConv":
            input_scale = values[node.input[1]]
            weights = values[node.input[3]]
            weight_scales = values[node.input[4]]
            bias = values[node.input[8]]
            yield _Convolution(
                torch.tensor(weights * weight_scales[:, None, None, None]),
                torch.tensor((bias * weight_scales * input_scale).astype(np.float32)),
                helper.get_node_attr_value(node, "strides")[0],
            )


def _unfold(exported: _Convolution, layer: nn.Conv2d, norm: nn.BatchNorm2d) -> None:
    """Split an exported convolution into the layer and batch norm that export folded together.

    The batch norm is set during the next forward pass, from the values that then reach it.
    """
    weights = exported.weights[:, : layer.in_channels]
    gain = weights.square().mean((1, 2, 3)).sqrt().clamp(min=1e-8) / _FILTER_SPREAD
    layer.weight.copy_(weights / gain[:, None, None, None])

    def measure(_: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.get_buffer("running_mean").copy_(mean)
        norm.get_buffer("running_var").copy_(variance)
        norm.weight.copy_(gain * (variance + norm.eps).sqrt())
        norm.bias.copy_(gain * mean + exported.bias)
        hook.remove()

    hook = norm.register_forward_pre_hook(measure)


def _load_dense(
    graph: onnx.GraphProto, values: dict[str, Array], layer: nn.Linear, norm: nn.BatchNorm1d
) -> None:
    """Load the classifier's one hidden dense layer, and its batch norm."""
    dense_node = next(node for node in graph.node if node.op_type == "MatMul")
    norm_node = next(node for node in graph.node if node.op_type == "BatchNormalization")
    layer.weight.copy_(torch.tensor(values[dense_node.input[1]]).T)
    for tensor, name in zip(norm.state_dict().values(), norm_node.input[1:], strict=False):
        tensor.copy_(torch.tensor(values[name]))


def load_exported_weights(net: nn.Module, path: Path, samples: Tensor) -> None:
    """Set a net's weights from an ONNX file. `samples` are typical inputs, for its batch norms.

    A residual block that the file lacks starts by adding next to nothing.
    """
    graph = onnx.load(path).graph
    values = {weights.name: numpy_helper.to_array(weights) for weights in graph.initializer}
    exported = deque(_convolutions(graph, values))
    with torch.no_grad():
        # The classifier's output layers are exported as floats, under their own names.
        # Rows that the file lacks are new letters, and start at random.
        for name, tensor in net.state_dict().items():
            if name in values and not name.startswith("layers"):
                tensor[: len(values[name])] = torch.tensor(values[name])
        # A layer without a bias is followed by its batch norm.
        for layer, following in pairwise(net.modules()):
            if isinstance(layer, nn.Linear) and layer.bias is None:
                _load_dense(graph, values, layer, following)
            elif not isinstance(layer, nn.Conv2d):
                continue
            elif not exported[0].fits(layer):
                following.weight.fill_(_NEW_LAYER_GAIN)
            elif layer.bias is None:
                _unfold(exported.popleft(), layer, following)
            else:
                head = exported.popleft()
                layer.weight.copy_(head.weights)
                layer.bias.copy_(head.bias)
        net.eval()
        net(samples)
    net.train()
