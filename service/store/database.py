"""What a store must do. Queries are written once, with `$1` parameters, and run on both."""

from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol, TypeVar

import msgspec

T = TypeVar("T")
Row = Sequence[Any]


class StoreError(Exception):
    """The store cannot be used. The message is one line that names the cause."""


class StoreUnavailable(StoreError):
    """It may work again later: the server is down, the disk is full, the file is locked."""


class DuplicateKey(Exception):
    pass


class Dialect(Protocol):
    """The few places where SQLite and PostgreSQL differ."""

    @property
    def types(self) -> Mapping[str, str]: ...

    @property
    def has_writable_ctes(self) -> bool: ...

    @property
    def for_update(self) -> str: ...

    @property
    def schema_lock(self) -> str: ...

    @property
    def before_bulk_write(self) -> str:
        """Opens each transaction of a long run of them."""

    @property
    def after_bulk_load(self) -> str: ...

    @property
    def table_names(self) -> str:
        """Selects the names that a new table cannot take."""

    def one_of(self, parameter: str) -> str:
        """Follows a column, to test it against a list passed as one parameter."""

    def rows_in(self, parameter: str, **types: str) -> str:
        """Selects the rows in a parameter made by `as_json`: these columns, and `place` from 0."""


class Queries(Protocol):
    @property
    def dialect(self) -> Dialect: ...

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]: ...

    async def execute(self, sql: str, *args: Any) -> None: ...

    async def execute_many(self, sql: str, rows: Iterable[Row]) -> None: ...

    async def load(self, table: str, rows: Sequence[Row]) -> None:
        """Inserts a batch of whole, new rows in the store's quickest way."""


Work = Callable[[Queries], Coroutine[Any, Any, T]]


class Database(Queries, Protocol):
    def transaction(self) -> AbstractAsyncContextManager[Queries]: ...

    async def transact(self, work: Work[T]) -> T:
        """A quicker `transaction`, for `work` that awaits nothing but its own statements."""

    def hurry(self, patience: float) -> None:
        """From now on, give up within that many seconds on a store that hangs."""

    async def close(self) -> None: ...


def as_json(rows: Sequence[Row]) -> str:
    """Far cheaper to send than a parameter, or an array element, for each value."""
    return msgspec.json.encode(rows).decode()


async def fetch_one(queries: Queries, sql: str, *args: Any) -> Row | None:
    rows = await queries.fetch(sql, *args)
    return rows[0] if rows else None
