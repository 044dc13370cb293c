"""The generated reference: the OpenAPI document, the ruleset schema and the event list."""
