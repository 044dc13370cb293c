"""The clock and the dice: all that a command takes from outside the log."""

import secrets
import time
from collections.abc import Callable
from datetime import UTC, datetime
from random import getrandbits
from uuid import UUID

from domain.refusals import Refusal
from domain.table import Chance

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


def new_id() -> UUID:
    """A version 7 UUID: they sort by time, which keeps lists in order and indexes compact.

    An id is no secret and admits nobody, so it does without the system's slower randomness.
    """
    milliseconds, nanoseconds = divmod(time.time_ns(), 1_000_000)
    fraction = nanoseconds * 4096 // 1_000_000
    return UUID(int=milliseconds << 80 | 7 << 76 | fraction << 64 | 2 << 62 | getrandbits(62))


class SystemChance:
    def die(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1

    def new_id(self) -> UUID:
        return new_id()


class NoDice:
    """For dry runs: a roll that could be previewed could be retried until it pleased."""

    def __init__(self, chance: Chance) -> None:
        self.new_id = chance.new_id

    def die(self, sides: int) -> int:
        detail = "A dry run never rolls the server's dice. Enter dice, or drop `dry_run`."
        raise Refusal("dry-run-needs-dice", detail)
