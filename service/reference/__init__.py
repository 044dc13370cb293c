"""The generated reference: the OpenAPI document, the ruleset schema, events and error codes."""
