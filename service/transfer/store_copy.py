"""Copying a whole store, accounts included, from SQLite to PostgreSQL."""

from service.accounts.users import has_users
from service.repository.rebuilding import Progress
from service.store.database import Database, Queries, StoreError
from service.store.schema import tables
from service.store.tables import campaigns
from service.transfer.verifying import verify_stored

_ROWS_PER_WRITE = 500


async def copy_store(source: Database, target: Database, advance: Progress = int) -> dict[str, int]:
    """Returns the rows copied, by table. `advance` counts each event three times: as the source
    is verified, as it is copied, and as the target is verified.

    One transaction on each side: nothing can be written to the source meanwhile, and a copy
    that does not verify leaves the target empty.
    """
    async with source.transaction() as old, target.transaction() as new:
        await new.execute(new.dialect.schema_lock)
        if await has_users(new):
            raise StoreError("That database is in use by a Scribe already. Give an empty one.")
        await _verify(old, advance)
        copied = {
            table: await _copy_table(old, new, table, advance if table == "events" else int)
            for table in tables()
        }
        await new.execute(new.dialect.after_bulk_load)
        await _verify(new, advance)
    return copied


async def _verify(store: Queries, advance: Progress) -> None:
    for campaign_id in await campaigns.heads(store):
        for flaw in (await verify_stored(store, campaign_id, None, advance)).problems:
            raise StoreError(
                f"Nothing was copied, since campaign {campaign_id} does not verify. {flaw.detail}"
            )


async def _copy_table(old: Queries, new: Queries, table: str, advance: Progress) -> int:
    # The same migrations made both tables, so their columns are in the same order.
    sql, after = f"SELECT rowid, * FROM {table} WHERE rowid > $1 ORDER BY rowid LIMIT $2", 0
    while rows := await old.fetch(sql, after, _ROWS_PER_WRITE):
        marks = ", ".join(f"${n}" for n in range(1, len(rows[0])))
        await new.execute_many(f"INSERT INTO {table} VALUES ({marks})", (row[1:] for row in rows))
        after = rows[-1][0]
        advance(len(rows))
    [[had]], [[has]] = [await each.fetch(f"SELECT count(*) FROM {table}") for each in (old, new)]
    if had != has:
        raise StoreError(f"Nothing was copied, since {has} of the {had} rows of {table} arrived.")
    return int(has)
