-- owner_id is the id, within the log, of the campaign, a character or an NPC. body is JSON as sent.
CREATE TABLE metadata (
    campaign_id {uuid} NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    owner_id    {uuid} NOT NULL,
    namespace   TEXT NOT NULL,
    body        {bytes} NOT NULL,
    PRIMARY KEY (campaign_id, owner_id, namespace)
);
