"""Room in the schemas of answers for what later releases add: fields, and types of event."""

import json
import re

from service.reference.schemas import Schema, Schemas, nodes


def open_the_event_union(schemas: Schemas) -> None:
    """Names what all events share, and ends the union with a member for any newer type.

    Without that member, a generated client rejects a whole page or receipt for one new event.
    """
    components, union = schemas.components, schemas.components["Event"]
    known = union["discriminator"]["mapping"]
    shared = {}
    for type_, member in known.items():
        event = components[schemas.name_of({"$ref": member})]
        shared = event.pop("properties")
        del shared["type"], event["required"]
        event |= _event(schemas, {"type": "string", "const": type_}, shared.pop("data"))
    components["EventBase"] = {
        "title": "EventBase",
        "description": "What every event has, whatever its type.",
        "type": "object",
        "properties": shared,
    }
    newer = {"type": "string", "not": {"enum": list(known)}}
    components["UnknownEvent"] = {
        "title": "UnknownEvent",
        "description": "An event from a later release. Its `text` can be shown all the same.",
        **_event(schemas, newer, {"type": "object", "additionalProperties": True}),
    }
    union["oneOf"] = [*union["oneOf"], schemas.ref("UnknownEvent")]


def _event(schemas: Schemas, type_: Schema, data: Schema) -> Schema:
    own = {"properties": {"type": type_, "data": data}, "required": ["type", "data"]}
    return {"type": "object", "allOf": [schemas.ref("EventBase"), {"type": "object", **own}]}


def part_drafts_from_answers(schemas: Schemas) -> None:
    """An uploaded ruleset may have no unknown field, but one that is read may gain some."""
    components = schemas.components
    read = schemas.reachable(schemas.ref("Ruleset"))
    reference = re.compile(re.escape(schemas.prefix) + f'({"|".join(read)})(?=")')
    for name in schemas.reachable(schemas.ref("RulesetFile")):
        draft = json.loads(reference.sub(r"\g<0>Draft", json.dumps(components[name])))
        # What a draft leaves out may be inherited, so a client must not fill in defaults.
        for field in draft.get("properties", {}).values():
            field.pop("default", None)
        if name in read:
            for node in nodes(components[name]):
                if node.get("additionalProperties") is False:
                    del node["additionalProperties"]
            components[f"{name}Draft"] = draft | {"title": f"{name}Draft"}
        else:
            components[name] = draft
