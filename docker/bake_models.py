"""Fill an image's cache: the spaCy pipeline, the base model, and the text model that a new workspace starts with."""

import shutil

from guestlens.flows.runtime import prefect_session
from guestlens.settings.workspace import Workspace
from guestlens.store import downloads

shutil.copytree(downloads.base_model(Workspace.model_fields["base_model"].default), Workspace().base_model)
with prefect_session():
    from guestlens.flows.train import resolve_encoder

    resolve_encoder()
