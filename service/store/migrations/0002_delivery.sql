-- A ticket ends with its token and with its membership.
CREATE TABLE stream_tickets (
    hash        {bytes} PRIMARY KEY,
    token_id    {uuid} NOT NULL REFERENCES tokens ON DELETE CASCADE,
    campaign_id {uuid} NOT NULL,
    user_id     {uuid} NOT NULL,
    expires     {time} NOT NULL,
    FOREIGN KEY (campaign_id, user_id) REFERENCES members ON DELETE CASCADE
);
CREATE INDEX stream_tickets_by_token ON stream_tickets (token_id);
CREATE INDEX stream_tickets_by_member ON stream_tickets (campaign_id, user_id);

-- The log is the outbox: a hook is owed everything after sent_seq, less sent_parts messages of
-- the next event. So a command queues its deliveries just by committing.
CREATE TABLE webhooks (
    id           {uuid} PRIMARY KEY,
    campaign_id  {uuid} NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    body         {bytes} NOT NULL,
    sent_seq     BIGINT NOT NULL,
    sent_parts   INTEGER NOT NULL,
    failures     INTEGER NOT NULL,
    failing_from {time},
    disabled     TEXT,
    -- Nobody may send before due. A sender's lease is a due time under its own id.
    due          {time} NOT NULL,
    sender       {uuid}
);
CREATE INDEX webhooks_by_campaign ON webhooks (campaign_id, id);

CREATE TABLE deliveries (
    webhook_id {uuid} NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    id         {uuid} NOT NULL,
    time       {time} NOT NULL,
    body       {bytes} NOT NULL,
    PRIMARY KEY (webhook_id, id)
);
