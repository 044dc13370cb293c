"""Short ways to set a play up, and to say what it should offer and change."""

from contextlib import contextmanager

from tests.support.api import BLORBS_STATS

LONGSWORD = {
    "customized": {"base": ["sword"], "range": ["close"], "enhancements": ["hooked", "huge"]}
}


def hit(hero, move, **body):
    """A strong hit in every game, whatever the stat."""
    return hero.move(move, 5, 5, modifier=10, **body)


def miss(hero, move, **body):
    return hero.move(move, 1, 1, modifier=-10, **body)


def dice(natural):
    return natural // 2, natural - natural // 2


def listed(hero, **query):
    return {move["id"]: move for move in hero.moves(**query)}


def pick(count, options, chooser="player", least=None):
    """One pending choice, as `offers` shows it."""
    return [(chooser, count if least is None else least, count, options.split())]


def offers(play):
    return [
        (choice["chooser"], choice["min"], choice["max"], [o["id"] for o in choice["options"]])
        for choice in play["pending"]
    ]


def carried(lasts, value=0, **scope):
    """One modifier, as `brief` shows it."""
    return {"lasts": lasts} | ({"value": value} if value else {}) | scope


_USUAL = (("applies", "roll"), ("percent", 100))


def _scope(modifier):
    shown = {k: v for k, v in modifier.items() if v and k not in ("id", "label")}
    return {k.replace("class", "class_"): v for k, v in shown.items() if (k, v) not in _USUAL}


def brief(sheet):
    """The sheet without random ids or prose."""
    return sheet | {
        "health": sheet["health"]["current"],
        "masked": sheet["health"]["masked"],
        "holds": {hold["move"]: hold["amount"] for hold in sheet["holds"]},
        "modifiers": [_scope(modifier) for modifier in sheet["modifiers"]],
        "debilities": [debility["text"] for debility in sheet["debilities"]],
        "gear": [(gear["item"], gear["uses"]) for gear in sheet["gear"]],
    }


def now(hero, *fields):
    sheet = brief(hero.sheet)
    return tuple(sheet[field] for field in fields) if len(fields) > 1 else sheet[fields[0]]


@contextmanager
def watching(hero):
    """Fills a dict with the new value of every field of the sheet that the block changed."""
    before, changed = brief(hero.sheet), {}
    yield changed
    changed.update({k: v for k, v in brief(hero.sheet).items() if v != before[k]})


def uses(hero, item):
    return [left for kind, left in now(hero, "gear") if kind == item]


def blorb(gm, *moves, name="Pip", **stats):
    """A Tamer with these moves as well, and 0 in every stat not given."""
    hero = gm.create(name)
    hero.correct(add_moves=moves, stats=dict.fromkeys(BLORBS_STATS, 0) | stats)
    return hero


def bond(hero, other, text="We go back a long way."):
    return hero.write_bond(with_=other, text=text)["id"]


def npc(gm, health=20, **body):
    return gm.add_npc(name="Ogre", health=health, **body)["id"]


def npc_health(gm, npc_id):
    return gm.npc(npc_id)["health"]


def scene(gm, place, *cast, **body):
    named = {"characters": cast} if cast else {}
    return gm.start_scene(place=place, **named, **body)["id"]


def amend(gm, play, **body):
    return gm.amend_move(play, reason="A slip", **body)


def result_of(play):
    return play["roll"]["total"], play["roll"]["band"]


def move_ids(gm):
    return {move["id"] for move in gm.rules["moves"]}
