"""The tuned peer of `annotate`, as one of its worker processes runs it."""

import warnings
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import spacy
from tokenizers import Tokenizer

BATCH = 32


def export(base: str, folder: Path) -> None:
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.fusion_options import FusionOptions
    from onnxruntime.transformers.optimizer import optimize_model
    from transformers import AutoModel

    class States(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.body = AutoModel.from_pretrained(base, attn_implementation="eager")

        def forward(self, ids, mask):
            return self.body(input_ids=ids, attention_mask=mask).last_hidden_state

    plain, example, names = str(folder / "plain.onnx"), torch.ones(2, 8, dtype=torch.long), ["ids", "mask"]
    axes = {name: {0: "rows", 1: "tokens"} for name in names}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            States().eval(), (example, example), plain, input_names=names, dynamic_axes=axes, dynamo=False
        )
    fusions = FusionOptions("bert")
    fusions.enable_skip_layer_norm = False  # slower on a CPU than its parts
    optimize_model(plain, num_heads=12, hidden_size=384, opt_level=0, optimization_options=fusions).save_model_to_file(
        plain
    )
    quantize_dynamic(plain, folder / "int8.onnx", extra_options={"DefaultTensorType": 1})


@cache
def loaded(pipeline: str, base: str, folder: Path):
    splitter = spacy.blank("xx")
    splitter.add_pipe("sentencizer")
    tokenizer = Tokenizer.from_file(f"{base}/tokenizer.json")
    tokenizer.enable_truncation(256)
    tokenizer.enable_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / "int8.onnx", options)
    return spacy.load(pipeline, exclude=["ner"]), splitter, tokenizer, session


def annotate(texts: list[tuple[str, str]], *models) -> None:
    """`texts` are pairs of a language and a text."""
    english, splitter, tokenizer, session = loaded(*models)
    documents = [
        *english.pipe(text for language, text in texts if language == "en"),
        *splitter.pipe(text for language, text in texts if language != "en"),
    ]
    sentences = [sentence.text for document in documents for sentence in document.sents]
    sentences.sort(key=lambda sentence: len(tokenizer.encode(sentence)))
    for start in range(0, len(sentences), BATCH):
        batch = tokenizer.encode_batch(sentences[start : start + BATCH])
        ids, mask = np.array([each.ids for each in batch]), np.array([each.attention_mask for each in batch])
        session.run(None, {"ids": ids, "mask": mask})
