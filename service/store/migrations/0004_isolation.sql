-- A fork, an import or an erasure takes many transactions. Meanwhile its log has a row here and
-- none in campaigns, so nobody sees it. Once the lease expires, any server deletes what is left.
CREATE TABLE unfinished (
    campaign_id {uuid} PRIMARY KEY,
    holder      {uuid} NOT NULL,
    expires     {time} NOT NULL
);

-- The earliest event that has been found damaged, until a verification passes.
ALTER TABLE campaigns ADD COLUMN damaged_at BIGINT;
