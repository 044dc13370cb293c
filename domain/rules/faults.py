"""A fault in a document, and where it is."""

from domain.kernel.values import Value

Path = tuple[str | int, ...]


class Fault(Value):
    path: Path
    detail: str
