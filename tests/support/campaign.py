"""A campaign in memory, for testing the rules as given, when, then.

    gm = found("blorbs")                               # given earlier commands
    pip = gm.create("Pip")
    pip.given(MarkedXP(amount=7, xp=7, source="table", reason=None))        # or events,

    play = pip.move("take-cover", 1, 2)                # when this command,

    assert play.types == ["RolledMove", "MarkedXP"]    # then these events,
    assert pip.sheet["xp"] == 8                        # this sheet,
    with refused("character-active"):                  # or this refusal.
        pip.respawn()

A command is the domain's own decision. Its events are stored as bytes and replayed, and it fails
unless that gives the state that it decided. Whatever is read is a plain dict, as the API sends it.

Who may use a route is the route's business and is not checked here: a player can `correct`.
To add a command, add a line to `Seat` or `Hero`; `Command` says how it gets its arguments.
"""

from contextlib import contextmanager
from functools import partial
from inspect import signature
from uuid import UUID

import msgspec
import pytest

from domain.campaign import recaps, setup
from domain.campaign.state import Session
from domain.character import carried, changes, creation, debilities, gear, health, resources
from domain.character.state import Character
from domain.history.envelope import ResultRef
from domain.kernel.aggregate import Aggregate
from domain.kernel.codes import Code
from domain.kernel.refusals import Refusal
from domain.kernel.values import Request
from domain.procedures import (
    adoption,
    attributes,
    bonds,
    corrections,
    free_rolls,
    giving,
    harm,
    joining,
    legacies,
    levels,
    removal,
    scenes,
    sessions,
)
from domain.procedures.moves import answering, holds, making, noting
from domain.procedures.moving_in import importing
from domain.world import clocks, notes, npcs, threads
from projections.moves import Supposing, view_moves
from projections.recap.markup import as_markdown
from tests.support.api import BLORBS_STATS, SIX_STATS
from tests.support.memory_service import MemoryCampaign, ruleset

_USUAL_CHARACTER = {
    "blorbs": {"class_": "tamer", "stats": BLORBS_STATS, "moves": ["pack-mentality"]},
    "sword": {"stats": dict.fromkeys(SIX_STATS, 0)},
    "stonetop": {"class_": "heavy", "stats": SIX_STATS},
}
_SUPPOSING_NOTHING = {"target": None, "stat": None, "situations": (), "modifier": 0, "mode": None}


def found(game="blorbs", name="A campaign", **fields):
    """The GM of a new campaign. `game` is a bundled game's id, or the YAML of a homebrew."""
    campaign = MemoryCampaign(ruleset(game))
    gm = Seat(campaign, campaign.founder)
    gm.create_campaign(name=name, ruleset=campaign.head.rules.id, **fields)
    return gm


def restored(bodies):
    """A GM of the campaign whose log is these stored events."""
    campaign = MemoryCampaign(None)
    campaign.restore(bodies)
    return Seat(campaign, campaign.founder)


@contextmanager
def refused(code, saying=""):
    """The block ends in this refusal. A refused command records nothing."""
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.slug == code, f"{caught.value.slug}: {caught.value.detail}"
    assert saying in caught.value.detail


class Result(dict):
    """What a command made or changed, such as a play or a sheet, and what it recorded.

    `events` are the domain's own values and `types` their names. `receipt` is as the API sends it.
    """

    def __init__(self, receipt, entries):
        self.receipt = _sent(receipt)
        super().__init__(self.receipt["result"])
        self.events = [entry.data for entry in entries]
        self.warnings = [each["code"] for each in self.receipt["warnings"]]
        self.types = [entry.type for entry in entries]


def _is_a(base, annotation):
    return isinstance(annotation, type) and issubclass(annotation, base)


class Decision:
    """A decision as a method, which gives a `Result` of the kind `result`.

    Keyword arguments are the fields of the request. Positional ones, after the hero on a `Hero`,
    fill the decision's other parameters in order, and are loaded if it takes an aggregate or a
    session. A decision that takes plain values gets them by name from the `request` given here.
    """

    def __init__(self, decision, request=None, result="sheet", name=None):
        self._decision, self._result, self._name = decision, result, name
        _, *self._parameters = signature(decision).parameters.values()
        taken = (each.annotation for each in self._parameters if _is_a(Request, each.annotation))
        self._request = request or next(taken, Request)

    def __set_name__(self, owner, name):
        self._name = self._name or name

    def __get__(self, sender, owner):
        if isinstance(sender, Hero):
            return partial(self.send, sender.seat, sender)
        return partial(self.send, sender)

    def send(self, seat, /, *subjects, **fields):
        request, subjects = _decoded(fields, self._request), [_id_of(each) for each in subjects]
        others = [each for each in self._parameters if each.annotation is not self._request]
        given = list(zip(others[: len(subjects)], subjects, strict=True))

        def decide(work):
            arguments = self._from_request(request)
            for each, subject in given:
                arguments[each.name] = _loaded(seat.campaign, work, each.annotation, subject)
            made = self._decision(work, **arguments)
            return ResultRef(kind=self._result, key=str(self._key(subjects, made) or ""))

        plays = [UUID(subject) for parameter, subject in given if parameter.name == "play_id"]
        plays.append(getattr(request, "play", None))
        return Result(*seat.campaign.run(seat.user, self._name, decide, plays))

    def _from_request(self, request):
        fields = msgspec.structs.asdict(request)
        whole = {
            each.name: request for each in self._parameters if each.annotation is type(request)
        }
        return whole or {
            each.name: fields[each.name] for each in self._parameters if each.name in fields
        }

    def _key(self, subjects, made):
        """Whose sheet is shown, or else what the command made or was sent to."""
        if subjects and self._result == "sheet":
            return subjects[0]
        return subjects[-1] if subjects and not isinstance(made, UUID) else made


class Seat:
    """One member of a campaign: the commands that they send, and what they can see."""

    create_campaign = Decision(setup.create_campaign, result="campaign")
    create_character = Decision(joining.create_character)
    import_character = Decision(importing.import_character)
    start_session = Decision(sessions.start_session, result="session")
    edit_session = Decision(sessions.edit_session, result="session")
    end_session = Decision(sessions.end_session, result="session")
    publish_recap = Decision(recaps.publish_recap, result="recap")
    start_scene = Decision(scenes.start_scene, result="scene")
    edit_scene = Decision(scenes.edit_scene, result="scene")
    join_scene = Decision(scenes.join_scene, result="scene")
    change_attribute = Decision(
        attributes.change_shared_attribute, result="campaign", name="change_campaign_attribute"
    )
    answer_choice = Decision(answering.answer_choice, result="play")
    amend_move = Decision(making.amend_move, result="play", name="amend_play")
    edit_play = Decision(noting.edit_play, result="play")
    roll_dice = Decision(free_rolls.roll_dice, result="roll")
    add_npc = Decision(npcs.add_npc, result="npc")
    edit_npc = Decision(npcs.edit_npc, result="npc")
    strike_npc = Decision(harm.strike_npc, result="npc", name="harm_npc")
    remove_npc = Decision(npcs.remove_npc, result="npc")
    add_clock = Decision(clocks.add_clock, result="clock")
    edit_clock = Decision(clocks.edit_clock, result="clock")
    remove_clock = Decision(clocks.remove_clock, result="clock")
    add_note = Decision(notes.add_note, result="note")
    edit_note = Decision(notes.edit_note, result="note")
    remove_note = Decision(notes.remove_note, result="note")
    add_thread = Decision(threads.add_thread, result="thread")
    edit_thread = Decision(threads.edit_thread, result="thread")
    remove_thread = Decision(threads.remove_thread, result="thread")

    def __init__(self, campaign, user):
        self.campaign, self.user = campaign, user

    def edit_campaign(self, **fields):
        command = Decision(setup.edit_campaign, result="campaign", name="edit_campaign")
        return command.send(self, self.campaign.head.name, **fields)

    def adopt_ruleset(self, game):
        def adopt(work):
            adoption.adopt_ruleset(work, ruleset(game))

        return Decision(adopt, result="ruleset", name="adopt_ruleset").send(self)

    def change_npc_attribute(self, npc, attribute, **fields):
        def change(work, npc: npcs.Npc, request: attributes.ChangeAttribute):
            attributes.change_npc_attribute(work, npc, attribute, request)

        return Decision(change, result="npc", name="change_npc_attribute").send(self, npc, **fields)

    def edit_recap(self, session, **fields):
        command = Decision(self.campaign.edit_recap, result="recap", name="edit_recap")
        return command.send(self, session, **fields)

    def rewind(self, **fields):
        return Decision(self.campaign.rewind, result="rewind", name="rewind").send(self, **fields)

    def undo(self, result, **fields):
        command = Decision(self.campaign.undo, result="rewind", name="undo_command")
        return command.send(self, result.receipt["command_id"], **fields)

    # Setting a test up.

    def given(self, *events):
        """These happened to the campaign itself, whatever the rules would have said."""
        decision = partial(_record, aggregate=None, events=events)
        return Decision(decision, result="campaign", name="given").send(self)

    def load_dice(self, *faces):
        """What the server rolls next."""
        self.campaign.chance.loaded += faces

    def invite(self, role="player", name="A guest"):
        return Seat(self.campaign, self.campaign.admit(name, role))

    def create(self, name="Pip", **fields):
        """A character of the game's usual sort, but for what is given. A player's is their own."""
        rules = self.campaign.head.rules
        usual = _USUAL_CHARACTER.get((rules.extends or rules.id).partition("@")[0], {})
        return Hero(self, self.create_character(name=name, **usual | fields)["id"])

    def move_in(self, **sheet):
        return Hero(self, self.import_character(**sheet)["id"])

    def acting_for(self, hero):
        return Hero(self, _id_of(hero))

    def choose(self, play, *options, **fields):
        return self.answer_choice(play, options=options, **fields)

    # Reading.

    @property
    def actor(self):
        return self.campaign.head.actor(self.user)

    @property
    def head(self):
        return self.campaign.head.seq

    @property
    def game(self):
        return self.campaign.head.rules.id

    @property
    def rules(self):
        return _sent(self.campaign.head.rules)

    @property
    def overview(self):
        return _sent(self.campaign.overview(self.actor))

    @property
    def events(self):
        return _sent(self.campaign.events(self.actor))

    @property
    def pending(self):
        return _sent(self.campaign.pending(self.actor))

    def session(self, number):
        return _sent(self.campaign.session_view(number))

    def play(self, play):
        return _sent(self.campaign.play(self.actor, _uuid(play)))

    def npc(self, npc):
        return _sent(self.campaign.thing(self.actor, npcs.Npc, _uuid(npc)))

    def clock(self, clock):
        return _sent(self.campaign.thing(self.actor, clocks.Clock, _uuid(clock)))

    def note(self, note):
        return _sent(self.campaign.thing(self.actor, notes.Note, _uuid(note)))

    def thread(self, thread):
        return _sent(self.campaign.thing(self.actor, threads.Thread, _uuid(thread)))

    def search(self, q, *kinds):
        return _sent(self.campaign.search(self.actor, q, kinds))

    def recap(self, session=None, of=None, **options):
        """Of one session, `of` one character, or else of the whole story."""
        return _sent(self.campaign.recap(session, of and _uuid(of), **options))

    def markdown_recap(self, session=None, of=None, **options):
        return as_markdown(self.campaign.recap(session, of and _uuid(of), **options))


class Hero:
    """A character, in the hands of one member."""

    describe_character = Decision(creation.describe_character)
    correct_character = Decision(corrections.correct_character)
    remove_character = Decision(removal.remove_character)
    change_barter = Decision(resources.change_barter, resources.Adjust)
    change_meter = Decision(changes.change_meter)
    change_attribute = Decision(
        attributes.change_sheet_attribute, name="change_character_attribute"
    )
    mark_xp = Decision(partial(resources.mark_xp, source="table"), resources.AwardXp)
    add_modifier = Decision(carried.add_modifier)
    end_modifier = Decision(carried.end_modifier)
    make_move = Decision(making.make_move, result="play")
    spend_hold = Decision(holds.spend_hold)
    let_go = Decision(holds.let_go, name="release_hold")
    suffer_harm = Decision(harm.suffer_harm)
    heal = Decision(health.heal, health.ReceiveHealing)
    return_masked_harm = Decision(health.return_masked_harm)
    mark_debility = Decision(debilities.mark_debility)
    clear_debility = Decision(debilities.clear_debility)
    die = Decision(partial(health.become, status="dead"), health.Die)
    add_gear = Decision(gear.add_gear)
    edit_gear = Decision(gear.edit_gear)
    drop_gear = Decision(gear.drop_gear)
    use_gear = Decision(gear.use_gear)
    give_gear = Decision(giving.give_gear, giving.GiveGear)
    give_barter = Decision(giving.give_barter)
    level_up = Decision(levels.level_up)
    save_legacy = Decision(legacies.save_legacy)
    respawn = Decision(legacies.respawn)
    write_bond = Decision(bonds.write_bond, result="bond")
    rewrite_bond = Decision(bonds.rewrite_bond, result="bond")
    erase_bond = Decision(bonds.erase_bond, result="bond")
    propose_resolution = Decision(bonds.propose_resolution)
    answer_resolution = Decision(bonds.answer_resolution, bonds.AnswerResolution)

    def __init__(self, seat, character_id):
        self.seat, self.id = seat, character_id

    # Setting a test up.

    def given(self, *events):
        """These happened to the character, whatever the rules would have said."""
        return Decision(partial(_record, events=events), name="given").send(self.seat, self)

    def move(self, move, *dice, **fields):
        """The play. Without `dice`, the server rolls, if the move rolls at all."""
        return self.make_move(move, **({"dice": dice} if dice else {}), **fields)

    def gain(self, item=None, **fields):
        """The id of new gear."""
        return self.add_gear(item=item, **fields)["gear"][-1]["id"]

    def correct(self, **changes):
        return self.correct_character(reason="To set a test up", **changes)

    def advance(self, advancement, **fields):
        """Marks the XP that a level takes, and levels up."""
        self.mark_xp(amount=self.sheet["xp_to_level"])
        return self.level_up(advancement=advancement, **fields)

    # Reading.

    @property
    def sheet(self):
        return self.sheet_at(None)

    def sheet_at(self, seq):
        return _sent(self.seat.campaign.sheet(UUID(self.id), seq))

    def moves(self, **supposing):
        campaign = self.seat.campaign
        new_work = partial(campaign.new_work, self.seat.user)
        supposed = _decoded(_SUPPOSING_NOTHING | supposing, Supposing)
        return _sent(list(view_moves(new_work, UUID(self.id), campaign.href, supposed)))


def _record(work, aggregate: Character, events):
    for event in events:
        work.record(aggregate or work.campaign, event)


def _id_of(thing):
    """A hero, or anything that was read or made, stands for its id."""
    if isinstance(thing, Hero):
        return thing.id
    return thing.get("id", thing.get("number")) if isinstance(thing, dict) else thing


def _uuid(thing):
    return UUID(_id_of(thing))


def _loaded(campaign, work, annotation, subject):
    if _is_a(Aggregate, annotation):
        return work.find(annotation, UUID(subject))
    if annotation is Session:
        return campaign.session(subject)
    return msgspec.convert(subject, annotation)


def _decoded(fields, request_type):
    """Through JSON, so that a test can send only what a client could. `class_` is `class`."""
    body = {
        name.removesuffix("_"): _id_of(value) if isinstance(value, Result) else value
        for name, value in fields.items()
    }
    try:
        return msgspec.json.decode(msgspec.json.encode(body, enc_hook=_id_of), type=request_type)
    except msgspec.ValidationError as error:
        raise Refusal(Code.INVALID_REQUEST, str(error)) from None


def _sent(value):
    return msgspec.json.decode(msgspec.json.encode(value))
