"""Fill an image's cache: the spaCy pipeline, the base model, and the text model that a new workspace starts with."""

import shutil

from guestlens.models.text.shipped import BASE, BASE_REVISION
from guestlens.settings.workspace import Workspace
from guestlens.store import downloads
from guestlens.tasks.text_models import text_model

shutil.copytree(downloads.base_model(BASE, BASE_REVISION), Workspace().base_model)
downloads.spacy_pipeline()
text_model()
