"""Games written for a test: the files in `tests/domain/games/homebrew/`, or a few lines of YAML."""

from pathlib import Path
from textwrap import dedent

from tests.support.campaign import found

FILES = Path(__file__).parents[1] / "domain" / "games" / "homebrew"
_BARE = "id: bare\nname: Bare\n"
_STATS = "stats: [{id: grit, name: Grit, min: -2, max: 3}, {id: wits, name: Wits}]\n"


def from_file(name):
    """The GM of a new campaign."""
    return found((FILES / f"{name}.yaml").read_text())


def bare(lines=""):
    """A game that has only these lines and, unless they list others, the stats Grit and Wits."""
    lines = dedent(lines)
    return _BARE + ("" if "\nstats:" in f"\n{lines}" else _STATS) + lines


def recruit(seat, name="Ada", stats=None, **fields):
    """A character with 0 in every stat that is not given."""
    zeroes = {each["id"]: 0 for each in seat.rules["stats"] if not each["derived"]}
    return seat.create(name, stats=zeroes | (stats or {}), **fields)


def table(lines="", **fields):
    """The GM of a `bare` game, and two characters. The fields are the first one's."""
    gm = found(bare(lines))
    shared = {"class_": fields["class_"]} if "class_" in fields else {}
    return gm, recruit(gm, "Ada", **fields), recruit(gm, "Bo", **shared)


def value(hero, attribute):
    return hero.sheet["attributes"][attribute]


def pool(seat, attribute):
    return seat.overview["attributes"][attribute]


def told(result):
    return [event["text"] for event in result.receipt["events"]]


def warned(result):
    return [warning["text"] for warning in result.receipt["warnings"]]
