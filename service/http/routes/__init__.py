"""Every route, by subject. A route is a few lines: decode, run the command, return."""

from service.http.routes import (
    audit,
    bonds,
    campaigns,
    characters,
    copies,
    delivery,
    gear,
    growth,
    health,
    history,
    members,
    plays,
    recaps,
    rulesets,
    server,
    sessions,
    users,
    world,
)

SUBJECTS = [
    module.routes
    for module in (
        campaigns, characters, plays, health, gear, growth, bonds, sessions, world, history,
        audit, copies, recaps, delivery, rulesets, members, users, server,
    )
]  # fmt: skip
OPERATIONS = [operation for routes in SUBJECTS for operation in routes.operations]
