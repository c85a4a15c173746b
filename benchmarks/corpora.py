"""The workspace's hotel chains with their annotations."""

from guestlens.flows.runtime import prefect_session
from guestlens.models.text.trees import load_tree


def annotated_chains(chains):
    """Each chain's corpus, and the reader that annotated it."""
    with prefect_session():  # it configures Prefect, so the flows are imported after it
        from prefect import flow

        from guestlens.flows.annotate import annotated
        from guestlens.flows.train import resolve_encoder
        from guestlens.tasks.readers import make_reader
        from guestlens.tasks.selection import select_reviews

        reader = make_reader(resolve_encoder(), load_tree("hotel"), "encoder")
        read = flow(annotated)  # outside a flow, a task has nowhere to send its logs, and warns
        return {chain: read(select_reviews(chain, None), reader) for chain in chains}, reader
