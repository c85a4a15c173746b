"""References to registered models, and to a way of reading text."""

from pydantic import BaseModel

from guestlens.schemas.aspects import AspectTree


class EncoderVersion(BaseModel):
    """One immutable version of the text model, with its files at hand in `folder`."""

    version: int
    digest: str
    folder: str
    languages: list[str]
    metrics: dict[str, float] = {}

    def identity(self) -> str:
        """What a cache key holds: the same model is the same wherever it lies and however it is numbered."""
        return self.digest


class Reader(BaseModel):
    """All that decides a review's annotations, besides the code."""

    pipeline: str  # spaCy's, by name or folder
    pipeline_digest: str
    encoder: EncoderVersion
    tree: AspectTree
    shipped_seeds: dict[str, list[str]]  # of the shipped leaves that the tree's stand for
    scorer: str

    @property
    def languages(self) -> list[str]:
        return self.encoder.languages if self.scorer == "encoder" else ["en"]

    def identity(self) -> list[object]:
        """The words that find a leaf or an issue count. Its name or department doesn't."""
        leaves = {
            aspect: [leaf.seeds, {name: issue.seeds for name, issue in leaf.issues.items()}]
            for aspect, leaf in self.tree.leaves.items()
        }
        models = self.pipeline_digest, self.encoder.identity(), self.scorer
        return [models, self.tree.lineage, leaves, self.shipped_seeds]
