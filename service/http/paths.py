"""The paths that most routes are under."""

CAMPAIGN = "/v1/campaigns/{campaign}"
CHARACTER = CAMPAIGN + "/characters/{character}"
