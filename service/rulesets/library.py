"""The rulesets that a user can name: the bundled games, their own, and their campaigns'."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from domain.history.envelope import canonical
from domain.kernel.codes import Code
from domain.kernel.lookup import find_id, normalise
from domain.kernel.refusals import Refusal, require_room
from domain.kernel.values import MAX_NUMBER
from domain.rules.ruleset import Ruleset
from service.pacing import computed
from service.repository.loading import decode_rules
from service.rulesets.bundled import BundledGame, bundled, earlier_versions
from service.rulesets.reading import Draft
from service.store.database import Database, DuplicateKey


def require_own_id(draft: Draft, rules: Ruleset) -> None:
    if rules.id in bundled():
        detail = f"'{rules.id}' is a bundled game. Pick another id, with `extends: {rules.id}`."
        raise draft.fault("id", detail)


class Reference(NamedTuple):
    """`id`, or `id@version`."""

    id: str
    version: str | None

    @classmethod
    def parse(cls, typed: str) -> "Reference":
        name, _, version = typed.partition("@")
        return cls(normalise(name), version.strip() or None)


class Shelved(NamedTuple):
    """A version that is on hand, or is read from its files or its owner's uploads when wanted."""

    id: str
    version: int
    source: Ruleset | BundledGame | UUID


def every_bundled_version() -> list[Shelved]:
    newest = [Shelved(name, game.version, game) for name, game in bundled().games.items()]
    return newest + Shelf.of(earlier_versions()).entries


class Shelf:
    def __init__(self, database: Database | None, entries: Iterable[Shelved]) -> None:
        self._database = database
        self.entries = list(entries)

    @classmethod
    def of(cls, rulesets: Iterable[Ruleset]) -> "Shelf":
        return cls(None, (Shelved(rules.id, rules.version, rules) for rules in rulesets))

    def versions(self, ruleset_id: str) -> list[int]:
        return sorted({entry.version for entry in self.entries if entry.id == ruleset_id})

    async def get(self, typed: str) -> Ruleset:
        wanted = Reference.parse(typed)
        found = find_id(
            wanted.id, dict.fromkeys(entry.id for entry in self.entries), Code.UNKNOWN_RULESET
        )
        versions = [str(version) for version in self.versions(found)]
        version = wanted.version or versions[-1]
        if version not in versions:
            detail = f"There is no such version of {found}. It has: {', '.join(versions)}."
            raise Refusal(Code.UNKNOWN_RULESET, detail)
        entry = next(e for e in self.entries if (e.id, str(e.version)) == (found, version))
        if isinstance(entry.source, Ruleset):
            return entry.source
        if isinstance(entry.source, BundledGame):
            return entry.source.loaded or await computed(entry.source.rules)
        assert self._database is not None
        sql = "SELECT body FROM rulesets WHERE owner_id = $1 AND id = $2 AND version = $3"
        [[body]] = await self._database.fetch(sql, entry.source, entry.id, entry.version)
        return decode_rules(body)

    async def resolve(self, draft: Draft) -> Ruleset:
        if draft.extends is None:
            return await computed(draft.resolve)
        own_id, named = draft.own.get("id"), Reference.parse(draft.extends)
        if named.id == own_id and named.version is None:
            detail = "A ruleset cannot extend itself. To build on an earlier version, write id@1."
            raise draft.fault("extends", detail)
        try:
            parent = await self.get(draft.extends)
        except Refusal as refusal:
            raise draft.fault("extends", refusal.detail) from None
        if parent.id != own_id and own_id in await self._ancestors(parent):
            raise draft.fault("extends", f"That is a loop: {parent.id} builds on {own_id}.")
        return await computed(partial(draft.resolve, parent))

    async def _ancestors(self, rules: Ruleset) -> list[str]:
        lineage: list[str] = []
        while rules.extends and rules.extends not in lineage:
            lineage.append(rules.extends)
            try:
                rules = await self.get(rules.extends)
            except Refusal:
                break
        return [Reference.parse(each).id for each in lineage]


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def shelf(self, owners: Iterable[UUID], in_use: Iterable[Ruleset] = ()) -> Shelf:
        """Where two offer the same id and version, the earlier owner's is the one meant."""
        entries = every_bundled_version()
        for owner in owners:
            sql = "SELECT id, version FROM rulesets WHERE owner_id = $1 ORDER BY id, version"
            entries += [Shelved(r[0], r[1], owner) for r in await self._database.fetch(sql, owner)]
        return Shelf(self._database, entries + Shelf.of(in_use).entries)

    async def upload(self, owner: UUID, draft: Draft, shelf: Shelf) -> tuple[Ruleset, bool]:
        """The ruleset as stored, and whether it is new. Without a `version` it takes the next."""
        rules = await shelf.resolve(draft)
        require_own_id(draft, rules)
        while True:
            own = await self.shelf([owner])
            rules = await _numbered(draft, rules, own)
            if rules.version in own.versions(rules.id):
                return rules, False
            require_room(
                own.entries[len(every_bundled_version()) :], "ruleset versions for this user"
            )
            # If another upload takes the number first, look again.
            with suppress(DuplicateKey):
                sql = "INSERT INTO rulesets VALUES ($1, $2, $3, $4)"
                await self._database.execute(sql, owner, rules.id, rules.version, canonical(rules))
                return rules, True


async def _numbered(draft: Draft, rules: Ruleset, own: Shelf) -> Ruleset:
    """Under a version that is free, or that holds these very rules already."""
    versions = own.versions(rules.id)
    if versions and "version" not in draft.own:
        newest = await own.get(rules.id)
        if replace(rules, version=newest.version) == newest:
            return newest
        if newest.version == MAX_NUMBER:
            detail = f"Version {MAX_NUMBER} exists, and is the last. Pick another id."
            raise draft.fault("version", detail)
        return replace(rules, version=newest.version + 1)
    if rules.version in versions and await own.get(f"{rules.id}@{rules.version}") != rules:
        detail = f"Version {rules.version} exists, and never changes. Raise `version` or drop it."
        raise draft.fault("version", detail)
    return rules
