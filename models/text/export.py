"""From a fine-tuned network to the int8 ONNX graph that CPUs run."""

import logging
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.optimizer import optimize_model
from torch import Tensor, nn

from guestlens.models.text.network import Network


class _OneSentence(nn.Module):
    """Without padding there is no mask to apply."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        return self.network(ids)


def export(network: Network, target: Path, int8: bool = True) -> None:
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        plain = Path(scratch) / "plain.onnx" if int8 else target
        torch.onnx.export(
            _OneSentence(network.cpu()).eval(),
            (torch.ones(1, 8, dtype=torch.long),),
            str(plain),
            input_names=["ids"],
            output_names=["classes", "words", "states"],
            dynamic_axes={name: {1: "tokens"} for name in ("ids", "words", "states")},
            opset_version=17,
            dynamo=False,
        )
        if int8:
            _quantize(plain, target)


def _quantize(plain: Path, target: Path) -> None:
    logging.disable(logging.WARNING)  # both tools give advice through the root logger
    try:
        fusions = FusionOptions("bert")
        fusions.enable_skip_layer_norm = False  # on a CPU, the fused step takes three times as long as its parts
        optimizer = optimize_model(str(plain), opt_level=0, optimization_options=fusions)
        optimizer.save_model_to_file(str(plain))
        fused = optimizer.model
        heads = [node.name for node in fused.graph.node if "/body/" not in node.name and node.op_type == "MatMul"]
        quantize_dynamic(
            plain,
            target,
            op_types_to_quantize=["MatMul", "Attention"],
            nodes_to_exclude=heads,
            per_channel=True,
            reduce_range=True,  # full-range weights overflow on processors without VNNI
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": 1},
        )
    finally:
        logging.disable(logging.NOTSET)
