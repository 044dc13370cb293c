-- Flags are 0 or 1, since SQLite has no other booleans and its rows are copied to PostgreSQL.
ALTER TABLE members ADD COLUMN external_id TEXT;
ALTER TABLE members ADD COLUMN delegate INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN tokenless INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX members_by_external_id ON members (campaign_id, external_id)
    WHERE external_id IS NOT NULL;

ALTER TABLE invites ADD COLUMN delegate INTEGER NOT NULL DEFAULT 0;
ALTER TABLE invites ADD COLUMN uses INTEGER NOT NULL DEFAULT 1;

-- Set on a ticket that a delegate got for a member: user_id is that member, token_id the delegate's.
ALTER TABLE stream_tickets ADD COLUMN external_id TEXT;

-- What lets a retry of accepting an invite have the first answer. hash is of the code and the key.
CREATE TABLE acceptances (
    hash        {bytes} PRIMARY KEY,
    campaign_id {uuid} NOT NULL,
    user_id     {uuid} NOT NULL,
    fingerprint {bytes} NOT NULL,
    salt        {bytes} NOT NULL,
    expires     {time} NOT NULL,
    FOREIGN KEY (campaign_id, user_id) REFERENCES members ON DELETE CASCADE
);
CREATE INDEX acceptances_by_member ON acceptances (campaign_id, user_id);
