-- What a report has worked out from the log up to seq. Reads write these, and any may be deleted.
-- basis is a seq that says what else it depends on, and code is a hash of the source that made it.
CREATE TABLE checkpoints (
    campaign_id {uuid} NOT NULL,
    name        TEXT NOT NULL,
    seq         BIGINT NOT NULL,
    basis       BIGINT NOT NULL,
    code        TEXT NOT NULL,
    body        {bytes} NOT NULL,
    PRIMARY KEY (campaign_id, name, seq)
);
