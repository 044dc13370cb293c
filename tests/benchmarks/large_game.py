"""Does a whole published game cost more time, or more memory, than a small one?"""

import json
import statistics
from functools import partial

import uvloop

from tests.benchmarks.growth import milliseconds
from tests.benchmarks.load import on_every_connection, request
from tests.benchmarks.report import Figure, peak_megabytes
from tests.domain.games.dungeon_world.adventurers import PICKS, SCORES
from tests.support.api import BLORBS_STATS
from tests.support.servers import Process

ROUNDS = 5
REPEATS = 41
CAMPAIGNS = 1_000
# Under a tenth of the rules as JSON, so even a copy of their bytes for each campaign misses it.
MOST_KILOBYTES_MORE = 30

_TAMER = {"class": "tamer", "stats": BLORBS_STATS, "moves": ["diplomacy"]}
FIGHTER = {"class": "fighter", "attributes": SCORES, "picks": PICKS["fighter"]}
_WIZARD = {"class": "wizard", "attributes": SCORES, "picks": PICKS["wizard"]}
_WIZARDS_LEVELS = {
    "prodigy": {"spell": "telepathy", "prodigy": "magic-missile"},
    "arcane-ward": {"spell": "fireball"},
    "logical": {"spell": "sleep"},
    "counterspell": {"spell": "cage"},
}
_FIGHTERS_LEVELS = ("merciless", "iron-hide", "scent-of-blood", "seeing-red")


def seated(server, ruleset, character):
    """A player's character, in a session and a scene of a campaign of its own."""
    gm = server.owner.found(ruleset)
    hero = gm.invite().create(**character)
    gm.post("sessions")
    gm.post("scenes", place="The mill", downtime=True)
    return gm, hero


def foe(gm):
    return gm.post("npcs", name="A foe", health=10_000)["result"]["id"]


def axe_of(fighter):
    [axe] = (each["id"] for each in fighter.sheet["gear"] if each["item"] == "signature-weapon")
    return axe


def players(server):
    """For each, the character and a move. Both adventurers are at level 5, and deal damage."""
    _, tamer = seated(server, "blorbs", _TAMER)
    wizards_gm, wizard = seated(server, "dungeon-world", _WIZARD)
    for move, picks in _WIZARDS_LEVELS.items():
        wizard.level_up("advanced-move", move=move, picks={"ability": "intelligence"} | picks)
    spells = ["magic-missile", "fireball", "invisibility", "alarm", "telepathy"]
    wizard.move("prepare-spells", inputs={"spells": spells})
    fighters_gm, fighter = seated(server, "dungeon-world", FIGHTER)
    for move in _FIGHTERS_LEVELS:
        fighter.level_up("advanced-move", move=move, picks={"ability": "constitution"})
    blow = {"target": foe(fighters_gm), "weapon": axe_of(fighter)}
    # Each is a hit that leaves no choice pending, so the last finds what the first did.
    return {
        "Blorbs": (tamer, partial(tamer.move, "take-cover", 6, 6)),
        "a wizard": (wizard, partial(wizard.move, "magic-missile", 6, 6, target=foe(wizards_gm))),
        "a fighter": (fighter, partial(fighter.move, "hack-and-slash", 3, 3, **blow)),
    }


def one_round(everyone):
    """Median times, taken in turns so that noise falls on all alike. A list follows a move."""
    times = {}
    for _ in range(REPEATS):
        for who, (hero, move) in everyone.items():
            times.setdefault(("a move", who), []).append(milliseconds(move))
            listing = milliseconds(partial(list_moves, hero))
            times.setdefault(("the list of moves", who), []).append(listing)
    return {key: statistics.median(each) for key, each in times.items()}


def list_moves(hero):
    hero.request("GET", "moves", params={"limit": 1000}).raise_for_status()


def time_figures(store, empty):
    with empty() as settings, Process(settings) as server:
        everyone = players(server)
        _warming_up, *rounds = (one_round(everyone) for _ in range(1 + ROUNDS))
    for what, who in sorted(rounds[0]):
        name = f"{what}, {who}, {store}"
        yield Figure.median(name, [each[what, who] for each in rounds], "ms")
        if who != "Blorbs":
            ratios = [each[what, who] / each[what, "Blorbs"] for each in rounds]
            yield Figure.median(f"{name} ÷ Blorbs", ratios, "times", at_most=3)


async def post_all(server, posts):
    """The address of what each made."""
    waiting, made = iter(posts), []

    async def work(connection):
        for path, body in waiting:
            answer = await connection.send(request("POST", path, server.owner.token, body))
            made.append(f"{path}/{json.loads(answer)['result']['id']}")

    await on_every_connection(server.url, work)
    return made


def peaks(empty, ruleset, character, move):
    """Megabytes after a move in each campaign: in the server that founded them, and in the next."""
    with empty() as settings:
        with Process(settings) as server:
            founding = [("/v1/campaigns", {"name": "One", "ruleset": ruleset})] * CAMPAIGNS
            campaigns = uvloop.run(post_all(server, founding))
            joining = [(f"{each}/characters", {"name": "Pip"} | character) for each in campaigns]
            heroes = uvloop.run(post_all(server, joining))
            moves = [(f"{each}/moves/{move}", None) for each in heroes]
            uvloop.run(post_all(server, moves))
            founded = peak_megabytes(server.process.pid)
        with Process(settings) as server:
            uvloop.run(post_all(server, moves))
            return {"founded": founded, "restarted": peak_megabytes(server.process.pid)}


def memory_figures(store, empty):
    small = peaks(empty, "blorbs", _TAMER, "take-cover")
    large = peaks(empty, "dungeon-world", FIGHTER, "spout-lore")
    for when in small:
        name = f"{CAMPAIGNS:,} campaigns {when}"
        more = (large[when] - small[when]) * 1000 / CAMPAIGNS
        yield Figure(f"{name}, Blorbs, {store}", small[when], "MB")
        yield Figure(f"{name}, Dungeon World, {store}", large[when], "MB")
        yield Figure(f"{name}, {store}: more for each", more, "kB", at_most=MOST_KILOBYTES_MORE)


def measure(stores):
    return [
        figure
        for figures in (time_figures, memory_figures)
        for store, empty in stores.items()
        for figure in figures(store, empty)
    ]
