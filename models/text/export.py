"""From a fine-tuned network to the files that CPUs run: an int8 ONNX graph, and the word table beside it."""

import logging
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.optimizer import optimize_model
from torch import Tensor, nn

from guestlens.models.text.encoder import GRAPH, TOKENIZER, WORD_TABLE
from guestlens.models.text.manifest import MANIFEST
from guestlens.models.text.network import Network
from guestlens.models.text.weights import quantized

_PLAIN_ATTENTION = "bert", "roberta", "xlm-roberta"


class _OneSentence(nn.Module):
    """Without padding there is no mask to apply."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, vectors: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network(vectors))


class _Attention(torch.autograd.Function):
    """Traced as ONNX Runtime's one attention step, in place of some forty small ones that it fails to recognise."""

    @staticmethod
    def forward(context: Any, states: Tensor, weight: Tensor, bias: Tensor, heads: int) -> Tensor:
        return states.clone()  # the trace needs only the shape

    @staticmethod
    def symbolic(graph: Any, states: Any, weight: Any, bias: Any, heads: int) -> Any:
        return graph.op("com.microsoft::Attention", states, weight, bias, num_heads_i=heads).setType(states.type())


class _FusedAttention(nn.Module):
    def __init__(self, attention: Any) -> None:
        super().__init__()
        parts = attention.query, attention.key, attention.value
        self.weight = nn.Parameter(torch.cat([part.weight for part in parts]).T.contiguous())
        self.bias = nn.Parameter(torch.cat([part.bias for part in parts]))
        self.heads = attention.num_attention_heads

    def forward(self, states: Tensor, *unused: Any, **others: Any) -> tuple[Tensor, None]:
        return _Attention.apply(states, self.weight, self.bias, self.heads), None


def export(network: Network, folder: Path, int8: bool = True) -> None:
    """Write what `Encoder` loads. The network is of no further use."""
    folder.mkdir(parents=True, exist_ok=True)
    network.cpu()
    if network.body.config.model_type in _PLAIN_ATTENTION:
        for layer in network.body.encoder.layer:
            layer.attention.self = _FusedAttention(layer.attention.self)
    levels, scale = quantized(network.body.get_input_embeddings().weight, 127)
    table = np.empty(len(levels), [("scale", np.float32), ("levels", np.int8, levels.shape[1])])
    table["scale"], table["levels"] = scale, levels
    np.save(folder / WORD_TABLE, table)
    network.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    (folder / MANIFEST).write_text(network.manifest.model_dump_json(), encoding="utf-8")
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        plain = Path(scratch) / "plain.onnx" if int8 else folder / GRAPH
        torch.onnx.export(
            _OneSentence(network).eval(),
            (torch.ones(1, 8, levels.shape[1]),),
            str(plain),
            input_names=["vectors"],
            output_names=["classes", "words", "issues", "states"],
            dynamic_axes={name: {1: "tokens"} for name in ("vectors", "words", "issues", "states")},
            opset_version=17,
            dynamo=False,
        )
        if int8:
            _quantize(plain, folder / GRAPH)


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
