"""A log that takes many transactions to copy or erase, and what is left of such work."""

from tests.support.exports import lengthened

# Rows of a log that is no campaign's.
HIDDEN_ROWS = " UNION ALL ".join(
    f"SELECT 1 FROM {table} WHERE campaign_id NOT IN (SELECT id FROM campaigns)"
    for table in ("events", "snapshots", "sheets", "checkpoints", "idempotency_keys", "unfinished")
)


def long_export(host, events):
    gm = host.found(name="Short")
    gm.create("Pip").post("xp", amount=1)
    export = lengthened(gm.export(), events)
    gm.delete(confirm="Short")
    return export
