"""Phrases that sentences of several subjects share."""

from domain.kernel.actors import Party


def aimed(preposition: str, party: Party | None) -> str:
    return f" {preposition} {party.label}" if party else ""


def at(place: str | None) -> str:
    return f" at {place}" if place else ""
