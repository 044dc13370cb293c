"""The limit on how much of a list is held at once: a page, or a stretch of a stream's backlog."""

from service.store.records import encode

MAX_PAGE = 4 * 1024 * 1024


class Room:
    """It takes a first item of any size, so that a reader can always get past that item."""

    def __init__(self) -> None:
        self._used = 0

    @property
    def is_full(self) -> bool:
        return self._used >= MAX_PAGE

    def takes(self, item: object) -> bool:
        if self.is_full:
            return False
        is_first = not self._used
        self._used += len(encode(item))
        return is_first or self._used <= MAX_PAGE
