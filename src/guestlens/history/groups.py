"""Groups of things that are linked in pairs."""

from collections.abc import Iterable


def connected(pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    """From each linked number to the lowest that it is linked to, however indirectly."""
    parents: dict[int, int] = {}

    def root(member: int) -> int:
        while (parent := parents.setdefault(member, member)) != member:
            parents[member] = parents[parent]
            member = parent
        return member

    for pair in pairs:
        low, high = sorted(map(root, pair))
        parents[high] = low
    return {member: root(member) for member in list(parents)}
