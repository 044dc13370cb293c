"""Dice and new ids, which tests and the sample campaign replace."""

import secrets
import time
from random import getrandbits
from uuid import UUID

from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.unit_of_work import Chance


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
        raise Refusal(Code.DRY_RUN_NEEDS_DICE, detail)
