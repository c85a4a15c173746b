"""References to registered models, and to a way of reading text."""

from pydantic import BaseModel

from guestlens.schemas.aspects import AspectTree


class EncoderVersion(BaseModel):
    """One immutable version of the text model, with its files at hand in `folder`."""

    version: int
    digest: str
    folder: str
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
    scorer: str

    def identity(self) -> list[object]:
        """The words that find a leaf count. Its department, say, doesn't."""
        leaves = {aspect: [x.name, x.description, x.seeds] for aspect, x in self.tree.leaves.items()}
        return [self.pipeline_digest, self.encoder.identity(), leaves, self.scorer]
