"""A sheet's fields: their bounds, and those that follow from others, as status does from health."""

from collections.abc import Hashable, Iterator
from typing import Any

from msgspec.structs import replace

from domain.campaign.sessions import SessionEnded
from domain.character import changes, derived
from domain.character.advancement import LeveledUp
from domain.character.build import Build, Correction, Step, build_from, with_stat_moved
from domain.character.changes import ChangedAttribute
from domain.character.corrections import CorrectedSheet
from domain.character.gear import LostGear, UsedGear
from domain.character.health import Healed, SufferedHarm
from domain.character.legacy import Respawned, SavedLegacy
from domain.character.play_events import Declared, RolledMove
from domain.character.state import CharacterState, Gear
from domain.history.retraction.fields import Fields, Transition, differing
from domain.kernel.edits import ABSENT, By, Edits, Like, To, edited, parts_of, value_at
from domain.kernel.event import Event
from domain.kernel.lookup import swapped, without
from domain.kernel.values import Status, within
from domain.rules.attributes import AttributeValue, Plain
from domain.rules.ruleset import Ruleset


class SheetFields(Fields[CharacterState]):
    BALANCES = ("xp", "barter")

    def edits(self, change: Transition) -> Edits:
        """Not those of stats and advancements, which follow from the build's steps."""
        every = super().edits(change).items()
        return {path: edit for path, edit in every if path[0] not in ("stats", "advancements")}

    def compared(self, logged: CharacterState | None) -> Any:
        return logged and replace(logged, meters=dict(logged.meters), build=None)

    def prepared(self, told: CharacterState | None, change: Transition) -> Any:
        assert told is not None, "no creation is retracted"
        event, rules = change.entry.data, self.rules
        if isinstance(event, ChangedAttribute):
            value = self.attribute_in(told, event)
            told = replace(event, value=value, harm=told.harm).apply(told)
        meters = {
            key: derived.attribute(told, rules, meter)
            for key, _ in {*change.after.meters} - {*change.before.meters}
            if (meter := rules.attributes_of["character"].get(key))
        }
        return replace(told, meters=dict(told.meters) | meters)

    def settled(
        self, told: CharacterState | None, edited: Any, change: Transition, edits: Edits
    ) -> CharacterState:
        assert told is not None
        state = replace(edited, meters=tuple(sorted(dict(edited.meters).items())))
        state = _with_build(self.rules, state, change)
        if isinstance(harm := edits.get(("harm",)), To) and harm.value:
            # What was set is the health, which under another maximum is another harm.
            health = derived.health(change.after, self.rules)
            state = replace(state, harm=derived.max_health(state, self.rules) - health)
        if isinstance(event := change.entry.data, UsedGear):
            used = value_at(state, ("gear", event.gear.id))
            if used is not ABSENT and (used.quantity != event.gear.quantity or used.quantity > 1):
                state = replace(state, gear=swapped(state.gear, _recounted(used)))
        for moment in _moments(change):
            state = self._after(moment, state, change.after)
        state = self.bounded(state, change.after)
        return replace(state, status=self._status(told, state, change, edits))

    def bounded(self, told: CharacterState, logged: CharacterState | None) -> CharacterState:
        gear = (_recounted(each) if (each.uses or 0) < 0 else each for each in told.gear)
        proposal = told.proposal
        told = replace(
            told,
            harm=within(told.harm, 0, derived.max_health(told, self.rules)),
            masked=max(0, told.masked),
            harm_to_roll=max(0, told.harm_to_roll),
            deaths=max(int(told.status == "dead"), told.deaths),
            saved_level=min(told.saved_level, told.level),
            gear=tuple(each for each in gear if each.quantity > 0),
            holds=tuple(each for each in told.holds if each.amount > 0),
            proposal=proposal if proposal and proposal.bond in told.bonds else None,
        )
        own = self.rules.attributes_of["character"]
        meters = tuple(
            (key, derived.attribute(told, self.rules, own[key]) if key in own else level)
            for key, level in told.meters
        )
        values = {key: self._within_bounds(told, key) for key in differing(told, logged)}
        return replace(told, meters=meters, attributes=told.attributes | values)

    def handed_over(self, told: CharacterState | None, change: Transition) -> dict[Hashable, Any]:
        event = change.entry.data
        if not isinstance(event, LostGear) or event.to is None:
            return {}
        had = value_at(told, ("gear", (event.kept or event.gear).id))
        given = event.gear if event.kept else had
        return {event.gear.id: had if had is ABSENT else replace(given, worn=True)}

    def outliving(
        self, event: Event[Any], told: CharacterState, logged: CharacterState | None
    ) -> CharacterState:
        if logged is None or not isinstance(event, SessionEnded):
            return told
        return replace(self._after("session", told, logged), proposal=None)

    def went_otherwise(
        self, change: Transition, before: CharacterState, after: CharacterState
    ) -> bool:
        event, was, became = change.entry.data, change.before, change.after
        if after.level - before.level != became.level - was.level:
            return isinstance(event, Respawned) and after.level < became.level
        if was.status != became.status or before.status != after.status:
            otherwise = (was.status, became.status) != (before.status, after.status)
            return otherwise and not isinstance(event, Healed | CorrectedSheet)
        if not isinstance(event, Declared):
            return False
        used: set[object] = {event.move, event.weapon}
        if isinstance(event, RolledMove):
            used |= {event.stat, *(term.label for term in event.roll.modifiers)}
        lost = set(self._advantages(was)) - set(self._advantages(before))
        return was.status != before.status or any(name in used for name, _ in lost)

    def restated(
        self, change: Transition, before: CharacterState, after: CharacterState
    ) -> dict[str, Any]:
        event = change.entry.data
        health, was = (derived.health(each, self.rules) for each in (after, before))
        told: dict[str, Any] = {"status": after.status, "health": health}
        told |= {"xp": max(0, after.xp), "barter": max(0, after.barter)}
        match event:
            case SufferedHarm():
                told["lost"] = was - health
            case Healed():
                told["amount"] = health - was
            case LeveledUp():
                told |= {"level": after.level, "advancement": after.build.advancements[-1]}
            case SavedLegacy():
                told |= {"level": after.saved_level, "previous_level": before.saved_level}
            case Respawned():
                lost = before.build.advancements[len(after.build.advancements) :]
                told |= {"level": after.level, "previous_level": before.level}
                told |= {"xp_lost": max(0, before.xp), "lost": lost[::-1]}
            case ChangedAttribute():
                return super().restated(change, before, after)
        return {name: value for name, value in told.items() if name in event.__struct_fields__}

    def attribute_in(self, told: CharacterState, event: Any) -> Plain:
        rule = self.rules.attributes_of["pair" if event.with_ else "character"].get(event.attribute)
        return changes.value_on(told, self.rules, rule, event.with_) if rule else None

    def _advantages(self, state: CharacterState) -> Iterator[tuple[object, object]]:
        """What a roll can draw on, each under the name that the roll would record."""
        yield from state.build.stats.items()
        yield from ((move, None) for move in derived.moves(state, self.rules))
        yield from ((each.id, None) for each in state.gear)
        yield from ((each.label, each.id) for each in state.modifiers)
        yield from ((each.text, each.id) for each in state.debilities)

    def _within_bounds(self, state: CharacterState, key: str) -> AttributeValue:
        rules = self.rules
        if (rule := rules.attributes_of["pair"].get(key)) and derived.has(state, rule):
            others = derived.others_in(state, rule)
            return {other: derived.towards(state, rules, rule, other) for other in others}
        rule = rules.attributes_of["character"].get(key)
        return derived.attribute(state, rules, rule) if rule else state.attributes[key]

    def _after(self, moment: str, told: CharacterState, logged: CharacterState) -> CharacterState:
        """Whatever lasts only until this moment is as the log has it, and ends when that does."""
        lists = {
            name: tuple(
                entry
                for key, entry in (parts_of(getattr(told, name)) or {}).items()
                if entry.until != moment or value_at(logged, (name, key)) is not ABSENT
            )
            for name in ("modifiers", "holds", "markers")
        }
        reset = {rule.id for rule in self.rules.attributes if rule.resets == moment}
        attributes = {key: each for key, each in told.attributes.items() if key not in reset} | {
            key: each for key, each in logged.attributes.items() if key in reset
        }
        return replace(told, attributes=attributes, **lists)

    def _status(
        self, told: CharacterState, state: CharacterState, change: Transition, edits: Edits
    ) -> Status:
        """It follows health, unless something else set it."""
        rule, status = self.rules.health_rule, edits.get(("status",))
        if rule is None or not state.living:
            return state.status
        was, health = (derived.health(each, self.rules) for each in (told, state))
        fallen: Status = "dying" if rule.at_zero == "dying" else state.status
        if isinstance(status, Like):
            harm = edits[("harm",)]
            if isinstance(harm, By) and harm.amount >= 0:
                return fallen if harm.amount and not health else state.status
            return "active"
        if health and not derived.health(change.after, self.rules):
            return "active" if status or not was else state.status
        if status is None and bool(health) != bool(was):
            return "active" if health else fallen
        revived_too_soon = state.status == "active" and derived.health(change.after, self.rules)
        return fallen if not health and revived_too_soon else state.status


def _moments(change: Transition) -> Iterator[str]:
    before, after = change.before, change.after
    if before.where.scene_id != after.where.scene_id:
        yield "scene"
    if before.harm != after.harm:
        yield "harmed" if after.harm > before.harm else "healed"
    if after.level > before.level:
        yield "level"
    if isinstance(change.entry.data, Respawned):
        yield "respawn"


def _recounted(gear: Gear) -> Gear:
    """With as many uses in all, but another of its quantity opened if one is now used up."""
    if gear.uses_left <= 0 or not gear.uses_each:
        return replace(gear, uses=gear.uses and max(0, gear.uses_left), quantity=1)
    unopened, rest = divmod(gear.uses_left - 1, gear.uses_each)
    return replace(gear, quantity=unopened + 1, uses=rest + 1)


def _with_build(rules: Ruleset, state: CharacterState, change: Transition) -> CharacterState:
    """The event's own steps on top of those told, and then whatever reaches the stats it set."""
    before, after, told = change.before.build, change.after.build, state.build
    edits: Edits = change.entry.data.intended(change.before)
    steps: list[Step] = list(told.steps)
    gear = state.gear
    if ("advancements",) in edits:
        steps = [*after.advancements, *_corrections(told)]
    elif isinstance(edits.get(("level",)), Like):
        lost = [each for each in told.advancements if each.level > state.level]
        steps = [each for each in steps if each not in lost]
        gear = without(gear, *(piece for each in lost for piece in each.gear))
    else:
        taken = after.advancements[len(before.advancements) :]
        steps += (replace(each, level=state.level) for each in taken)
    for new in _corrections(after)[len(_corrections(before)) :]:
        if new.class_ or new.add_moves or new.remove_moves:
            steps.append(replace(new, stats={}, max_health=0))
    build = build_from(told.origin, steps)
    for stat in rules.stats:
        if edit := edits.get(("stats", stat.id)):
            had = build.stats.get(stat.id, 0)
            wanted = edited(had, (), edit)
            wanted = within(wanted, stat.min, stat.max) if isinstance(edit, By) else wanted
            build = with_stat_moved(build, stat.id, wanted - had)
    state = replace(state, build=build, gear=gear)
    if after.extra_health != before.extra_health:
        more = derived.max_health(change.after, rules) - derived.max_health(state, rules)
        step = Correction(stats={}, max_health=more, class_=None, add_moves=(), remove_moves=())
        state = replace(state, build=build_from(build.origin, (*build.steps, step)))
    return state


def _corrections(build: Build) -> list[Correction]:
    return [step for step in build.steps if isinstance(step, Correction)]
