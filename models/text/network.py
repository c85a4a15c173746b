"""The multi-task encoder. One pass gives a sentence's step, negativity, intention and incidents, and each word's
aspect, tone and issue."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from guestlens.models.text.manifest import Manifest
from guestlens.schemas.aspects import AspectTree, Leaf
from guestlens.schemas.tags import LEAVES, NEGATIVE, SENTENCE_HEADS


class Logits(NamedTuple):
    classes: Tensor  # the sentence heads, side by side
    words: Tensor  # token x (each leaf, ANY_OPINION, NEGATIVE, STRONG)
    issues: Tensor  # token x (each issue of each leaf)
    states: Tensor

    def heads(self) -> list[Tensor]:
        """Each sentence head's log probabilities."""
        return [head.log_softmax(-1) for head in self.classes.split(SENTENCE_HEADS, -1)]

    def leaves(self, mask: Tensor) -> Tensor:
        """The log probability that some word praises, and that some word faults, each leaf."""
        tone = self.words[..., NEGATIVE]
        sign = functional.logsigmoid(torch.stack([-tone, tone], -1))
        joint = functional.logsigmoid(self.words[..., LEAVES, None]) + sign[..., None, :]
        return joint.masked_fill(mask[..., None, None] == 0, -1e4).amax(1)


class Network(nn.Module):
    """Opinions are read word by word, which finds their evidence and lets all aspects share one sense of tone."""

    def __init__(self, body: Any, tokenizer: Any, manifest: Manifest) -> None:
        super().__init__()
        self.body, self.tokenizer, self.manifest = body, tokenizer, manifest
        self.issues_of = manifest.issue_outputs()
        width = body.config.hidden_size
        self.classes = nn.Linear(width, sum(SENTENCE_HEADS))
        self.attention = nn.Linear(width, len(SENTENCE_HEADS))
        self.words = nn.Linear(width, len(manifest.leaves) + 3)
        self.issues = nn.Linear(width, self.issues_of[-1].stop)

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Logits:
        """`vectors` are the tokens' rows of the word table."""
        states = self.body(inputs_embeds=vectors, attention_mask=mask).last_hidden_state
        padding = 0 if mask is None else 1 - mask[..., None]
        attention = (self.attention(states) - 1e4 * padding).softmax(1)
        head_of = [head for head, size in enumerate(SENTENCE_HEADS) for _ in range(size)]
        classes = (self.classes(states) * attention[..., head_of]).sum(1)
        return Logits(classes.float(), self.words(states).float(), self.issues(states).float(), states)

    def read(self, ids: Tensor, mask: Tensor | None = None) -> Logits:
        return self(self.body.get_input_embeddings()(ids), mask)

    @torch.no_grad()
    def start_from_names(self, trees: Mapping[str, AspectTree]) -> None:
        """Point each leaf's and issue's weights at its description, so that rare ones are learned in few steps."""
        described: dict[int, Leaf] = {}
        for tree in trees.values():
            described |= {number: tree.leaves[aspect] for aspect, number in self.manifest.outputs(tree).items()}
        leaves = [described[number] for number in range(len(self.manifest.leaves))]
        self.words.weight[LEAVES] = self._directions([leaf.description or leaf.name for leaf in leaves])
        self.words.bias[LEAVES] = -4.0
        for leaf, trained, outputs in zip(leaves, self.manifest.leaves, self.issues_of, strict=True):
            names = [leaf.issues.get(issue, leaf).name for issue in trained.issues]
            self.issues.weight[outputs] = self._directions(names)
        self.attention.weight.zero_()

    @torch.no_grad()
    def copy_outputs(self, other: "Network") -> None:
        """Take over the outputs of another network on the same body. This one's own come after them."""
        self.classes, self.attention = other.classes, other.attention
        words = [*range(len(other.manifest.leaves)), *range(-3, 0)]
        issues = [
            ours.start + offset
            for ours, theirs in zip(self.issues_of, other.issues_of, strict=False)
            for offset in range(theirs.stop - theirs.start)
        ]
        for ours, theirs, outputs in (self.words, other.words, words), (self.issues, other.issues, issues):
            ours.weight[outputs], ours.bias[outputs] = theirs.weight, theirs.bias

    def _directions(self, phrases: Sequence[str]) -> Tensor:
        """Unit vectors that tell these phrases from each other."""
        self.body.eval()
        encoded = (torch.tensor([each.ids]) for each in self.tokenizer.encode_batch(phrases))
        meanings = torch.cat([self.body(input_ids=ids).last_hidden_state.mean(1) for ids in encoded])
        return functional.normalize(meanings - meanings.mean(0))
