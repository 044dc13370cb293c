"""The paths that most routes are under."""

CAMPAIGN = "/v1/campaigns/{campaign}"
CHARACTER = CAMPAIGN + "/characters/{character}"
NPC = CAMPAIGN + "/npcs/{npc}"
CLOCK = CAMPAIGN + "/clocks/{clock}"
NOTE = CAMPAIGN + "/notes/{note}"
THREAD = CAMPAIGN + "/threads/{thread}"
