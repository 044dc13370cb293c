-- The post that a webhook has open in a Discord forum, so that a recap's parts stay together.
ALTER TABLE webhooks ADD COLUMN thread TEXT;
