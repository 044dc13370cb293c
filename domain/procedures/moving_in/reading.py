"""Reading a written sheet against a game, so that one refusal names all that the game lacks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import CommandWarning, WarningCode
from domain.procedures.moving_in.written import ImportCharacter
from domain.procedures.unit_of_work import CampaignUnitOfWork

T = TypeVar("T")
R = TypeVar("R")

_MOST_NAMED = 100


class Reading:
    def __init__(self, work: CampaignUnitOfWork, sheet: ImportCharacter) -> None:
        self.work, self.rules, self.sheet = work, work.rules, sheet
        self._lacking: dict[str, None] = {}

    @contextmanager
    def noting_lacks(self) -> Iterator[None]:
        """Something that the game lacks ends the block, and is refused later with the rest."""
        try:
            yield
        except Refusal as refusal:
            if not (refusal.slug.startswith("unknown-") or refusal.code is Code.NOT_IN_THIS_GAME):
                raise
            self._lacking[refusal.detail] = None
            if len(self._lacking) == _MOST_NAMED:
                self.require_nothing_lacking()

    def each(self, read: Callable[[T], R], written: Iterable[T]) -> tuple[R, ...]:
        """Those that the game has."""
        found = []
        for one in written:
            with self.noting_lacks():
                found.append(read(one))
        return tuple(found)

    def one(self, read: Callable[[str], R], written: str | None) -> R | None:
        return next(iter(self.each(read, [written] if written else ())), None)

    def require_nothing_lacking(self) -> None:
        if self._lacking:
            detail = f"{self.rules.name} lacks part of this sheet. {' '.join(self._lacking)}"
            raise Refusal(Code.GAME_LACKS, detail)

    def warn(self, code: WarningCode, text: str) -> None:
        self.work.warn(CommandWarning(code=code, text=text))
