"""Every operation, in a router for each subject. A new router is listed here."""

from service.http.routes import (
    attributes,
    audit,
    batches,
    bonds,
    campaigns,
    characters,
    copies,
    delivery,
    gear,
    growth,
    harm,
    history,
    members,
    metadata,
    plays,
    recaps,
    rulesets,
    search,
    server,
    sessions,
    users,
    world,
)

ROUTERS = [
    module.router
    for module in (
        campaigns, characters, attributes, plays, harm, gear, growth, bonds, sessions, world,
        search, history, audit, copies, recaps, delivery, rulesets, metadata, members,
        users, server,
    )
]  # fmt: skip
ROUTERS.insert(
    ROUTERS.index(history.router),
    batches.router_over(each for router in ROUTERS for each in router.operations),
)
OPERATIONS = [operation for router in ROUTERS for operation in router.operations]
