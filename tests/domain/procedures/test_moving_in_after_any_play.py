"""A party that is played at random, read, and imported elsewhere is the same party."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from domain.kernel.refusals import Refusal
from service.rulesets.bundled import bundled
from tests import support
from tests.compatibility.transcript import UUID
from tests.support.campaign import found
from tests.support.careers import Careers, ready_to_level
from tests.support.random_play import CAPES

GAMES = {game: game for game in bundled()} | {"capes": CAPES}
# Dungeon World's sheets take longest to play, and only the last two have legacies.
SEEDS = {"dungeon-world": 3, "blorbs": 8, "capes": 4}


def comparable(party, *, in_any_order=()):
    """Their sheets, with each id numbered in order of appearance, and without where they are."""
    sheets = [hero.sheet | {"scene_id": None, "place": None} for hero in party]
    for sheet in sheets:
        sheet |= {name: sorted(sheet[name]) for name in in_any_order}
    numbers = {hero.id: number for number, hero in enumerate(party)}
    text = re.sub(
        UUID, lambda id_: f"#{numbers.setdefault(id_[0], len(numbers))}", json.dumps(sheets)
    )
    return json.loads(text)


def outcome(hero, step, request):
    hero.seat.campaign.chance.loaded = [1]  # For any trigger that rolls.
    try:
        getattr(hero, step)(**request)
    except Refusal as refusal:
        return refusal.slug
    return "done"


def moved_party(game, seed):
    careers = Careers(GAMES[game], Random(f"{game} {seed}"))
    careers.play(70)
    gm = found(GAMES[game])
    gm.campaign.chance = careers.gm.campaign.chance  # Or both would count out the same ids.
    arrivals = {hero.id: gm.move_in(**hero.sheet) for hero in careers.rng.sample(careers.party, 3)}
    return careers, [arrivals[hero.id] for hero in careers.party]


@pytest.mark.parametrize("game", GAMES)
def test_an_imported_party_is_the_same_and_levels_saves_and_respawns_alike(game):
    done = set()
    for seed in range(SEEDS.get(game, 2) * (25 if support.THOROUGH else 1)):
        careers, moved = moved_party(game, seed)
        assert comparable(moved) == comparable(careers.party), seed

        for pair in zip(careers.party, moved, strict=True):
            for step in careers.rng.choices(["level_up", "save_legacy", "respawn"], [3, 1, 2], k=3):
                request = _prepare(careers, pair, step)
                [ending] = {outcome(hero, step, request) for hero in pair}
                # A respawn can bring back a class, and its moves then, in an order that is lost.
                now = [comparable(each, in_any_order=["moves"]) for each in (moved, careers.party)]
                assert now[0] == now[1], (seed, step)
                done |= {step} if ending == "done" else set()

    legacies = careers.rules.legacies
    assert done == {"level_up", *(("save_legacy", "respawn") if legacies else ())}


def _prepare(careers, pair, step):
    for hero in pair:
        with suppress(Refusal):
            hero.die() if step == "respawn" and careers.rules.legacies else ready_to_level(hero)
    return careers.advancement(pair[0]) if step == "level_up" else {}
