"""A user's own aspect tree, kept with its chain under the digest of its content."""

import hashlib

from guestlens.store.disk import write_private
from guestlens.store.layout import chain_folder


def tree_name(tree: bytes) -> str:
    return f"tree-{hashlib.sha256(tree).hexdigest()[:12]}.yaml"


def keep_tree(chain: str, tree: bytes) -> None:
    chain_folder(chain).mkdir(parents=True, exist_ok=True)
    write_private(chain_folder(chain) / tree_name(tree), tree)


def is_tree_intact(chain: str, domain: str) -> bool:
    """A shipped domain has no file here."""
    if not domain.endswith(".yaml"):
        return True
    file = chain_folder(chain) / domain
    return file.is_file() and tree_name(file.read_bytes()) == domain
