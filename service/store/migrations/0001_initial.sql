-- {uuid}, {time} and {bytes} become each store's own types.

CREATE TABLE users (
    id      {uuid} PRIMARY KEY,
    name    TEXT NOT NULL,
    kind    TEXT NOT NULL CHECK (kind IN ('owner', 'host', 'guest')),
    created {time} NOT NULL
);
CREATE UNIQUE INDEX one_owner ON users (kind) WHERE kind = 'owner';

CREATE TABLE tokens (
    id      {uuid} PRIMARY KEY,
    user_id {uuid} NOT NULL REFERENCES users,
    hash    {bytes} NOT NULL UNIQUE,
    label   TEXT,
    -- Set on the tokens that a start of the server replaces.
    purpose TEXT,
    created {time} NOT NULL
);
CREATE INDEX tokens_by_user ON tokens (user_id);

CREATE TABLE rulesets (
    owner_id {uuid} NOT NULL REFERENCES users,
    id       TEXT NOT NULL,
    version  INTEGER NOT NULL,
    body     {bytes} NOT NULL,
    PRIMARY KEY (owner_id, id, version)
);

-- revision moves with every append and every change of members, so one compare-and-swap
-- confirms both what a command was decided on and who was allowed to send it.
CREATE TABLE campaigns (
    id                 {uuid} PRIMARY KEY,
    revision           BIGINT NOT NULL,
    head               BIGINT NOT NULL,
    head_hash          {bytes} NOT NULL,
    projection_version INTEGER NOT NULL,
    -- A fork appends nothing, so its name is here. It stands for any name set up to alias_seq.
    alias              TEXT,
    alias_seq          BIGINT
);

CREATE TABLE members (
    campaign_id {uuid} NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id     {uuid} NOT NULL REFERENCES users,
    role        TEXT NOT NULL CHECK (role IN ('gm', 'player', 'viewer')),
    PRIMARY KEY (campaign_id, user_id)
);
CREATE INDEX members_by_user ON members (user_id, campaign_id);

CREATE TABLE seats (
    campaign_id  {uuid} NOT NULL,
    character_id {uuid} NOT NULL,
    user_id      {uuid} NOT NULL,
    PRIMARY KEY (campaign_id, character_id),
    FOREIGN KEY (campaign_id, user_id) REFERENCES members ON DELETE CASCADE
);

CREATE TABLE invites (
    id          {uuid} PRIMARY KEY,
    campaign_id {uuid} NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    code_hash   {bytes} NOT NULL UNIQUE,
    role        TEXT NOT NULL,
    replaces    {uuid},
    created_by  {uuid} NOT NULL REFERENCES users,
    expires     {time} NOT NULL
);
CREATE INDEX invites_by_campaign ON invites (campaign_id, id);

CREATE TABLE membership_changes (
    campaign_id {uuid} NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id          {uuid} NOT NULL,
    body        {bytes} NOT NULL,
    PRIMARY KEY (campaign_id, id)
);

-- The tables below are written by every command, so they pay for no foreign keys:
-- the swap on campaigns already proves that the campaign is there.

-- body is the record and hash its chain. The other columns are copies from body, for lookups.
CREATE TABLE events (
    campaign_id  {uuid} NOT NULL,
    seq          BIGINT NOT NULL,
    aggregate_id {uuid} NOT NULL,
    type         TEXT NOT NULL,
    thread       TEXT,
    -- On the first event of each command only.
    command_id   {uuid},
    hash         {bytes} NOT NULL,
    body         {bytes} NOT NULL,
    PRIMARY KEY (campaign_id, seq)
);
CREATE INDEX events_by_aggregate ON events (campaign_id, aggregate_id, seq);
CREATE INDEX events_by_type ON events (campaign_id, type, seq);
CREATE INDEX events_by_thread ON events (campaign_id, thread, seq) WHERE thread IS NOT NULL;
CREATE UNIQUE INDEX events_by_command ON events (campaign_id, command_id)
    WHERE command_id IS NOT NULL;

CREATE TABLE sheets (
    campaign_id  {uuid} NOT NULL,
    character_id {uuid} NOT NULL,
    body         {bytes} NOT NULL,
    PRIMARY KEY (campaign_id, character_id)
);

CREATE TABLE snapshots (
    campaign_id  {uuid} NOT NULL,
    aggregate_id {uuid} NOT NULL,
    seq          BIGINT NOT NULL,
    kind         TEXT NOT NULL,
    body         {bytes} NOT NULL,
    PRIMARY KEY (campaign_id, aggregate_id, seq)
);
CREATE INDEX snapshots_by_seq ON snapshots (campaign_id, seq);

CREATE TABLE idempotency_keys (
    user_id     {uuid} NOT NULL,
    key         TEXT NOT NULL,
    campaign_id {uuid} NOT NULL,
    body        {bytes} NOT NULL,
    PRIMARY KEY (user_id, key)
);
CREATE INDEX idempotency_keys_by_campaign ON idempotency_keys (campaign_id);
