"""References to registered models."""

from pydantic import BaseModel


class EncoderVersion(BaseModel):
    """One immutable version of the text model, with its files at hand in `folder`."""

    version: int
    digest: str
    folder: str
    metrics: dict[str, float] = {}

    def identity(self) -> str:
        """What a cache key holds: the same model is the same wherever it lies and however it is numbered."""
        return self.digest
