"""The chat bot that the manual builds, run from the page's text against a real server."""

import re
import subprocess
import sys
from itertools import count

import pytest

from tests.domain.games.dungeon_world.adventurers import PICKS, SCORES
from tests.support.api import Client
from tests.support.manual import printed_by, promised, shown
from tests.support.metrics import measured
from tests.support.programs import needs
from tests.support.servers import environment

BOT = shown("docs/bot.md", "python")
# For each game: a character, an attack, and a move that needs a stat to be named.
GAMES = {
    "blorbs": ({}, "Exchange Blows", "stat roll, stat: Grace"),
    "stonetop": ({}, "clash", "defy danger, stat: STR"),
    "dungeon-world": (
        {"class_": "thief", "attributes": SCORES, "picks": PICKS["thief"]},
        "hack and slash",
        "defy danger, stat: dex",
    ),
}


class Chat:
    """A table whose people have no tokens. Each line that is said is a new message."""

    def __init__(self, server, game, folder):
        self.server, self.gm, self._ids = server, server.owner.found(game), count(1)
        self.character, self.attack, self.roll = GAMES[game]
        code = self.gm.post("invites", role="viewer", delegate=True)["code"]
        self._token = Client(server.http, None).post("/v1/invites/accept", code=code)["token"]
        self._program = folder / "bot.py"
        self._program.write_text(BOT, encoding="utf-8")
        self.pip, self.bram = (self.gm.create(n, **self.character) for n in ("Pip", "Bram O'Hara"))
        for name, role, plays in (("ann", "player", ["Pip"]), ("gil", "gm", [])):
            self.gm.post(
                "members", name=name.title(), role=role, external_id=name, characters=plays
            )

    def say(self, *lines, message_id=None):
        """What a new process of the bot answers, so that it can have kept nothing."""
        run = subprocess.run(
            [sys.executable, "-I", "-S", "-X", "utf8", self._program],
            input="".join(f"{message_id or next(self._ids)} {line}\n" for line in lines),
            env=environment(
                CAMPAIGN=self.server.url + self.gm.path, BOT_TOKEN=self._token, no_proxy="*"
            ),
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
        assert (run.returncode, run.stderr) == (0, "")
        return run.stdout.splitlines()


@pytest.fixture
def chat(request, sqlite_server, tmp_path):
    return Chat(sqlite_server, getattr(request, "param", "blorbs"), tmp_path)


in_each_game = pytest.mark.parametrize("chat", GAMES, indirect=True)


def aloud(replies):
    return [each for each in replies if not each.startswith("(to ")]


@needs("bash", "curl", "jq", "python3")
def test_the_page_prints_what_it_says(sqlite_server, tmp_path):
    (tmp_path / "bot.py").write_text(BOT, encoding="utf-8")
    script, token = shown("docs/bot.md", "sh"), sqlite_server.owner.host().token

    assert printed_by(script, tmp_path, SCRIBE=sqlite_server.url, TOKEN=token) == promised(script)


def test_it_is_about_a_hundred_lines():
    assert len([line for line in BOT.splitlines() if line.strip()]) <= 110


@in_each_game
def test_an_attack_is_one_request_and_is_logged_as_the_speakers(chat):
    goose = chat.gm.post("npcs", name="The Mill Goose", health=20)["result"]["id"]
    pike = chat.pip.gain(name="Nan's Pike", harm=2)

    def requests():
        total = "scribe_request_seconds_count"
        return measured(chat.server, total) - measured(chat.server, total, operation="get_metrics")

    before = requests()
    replies = chat.say(f"ann !roll {chat.attack}, target: the mill goose, weapon: nans pike")

    assert requests() - before == 1
    [rolled] = chat.gm.items("events", type="RolledMove")
    assert replies[0] == rolled["text"]
    assert (rolled["character_id"], rolled["actor"]["name"]) == (chat.pip.id, "Ann")
    assert (rolled["data"]["target"]["id"], rolled["data"]["weapon"]) == (goose, pike)
    assert rolled["via"] is not None


@pytest.mark.slow
@in_each_game
def test_an_evening_of_every_command(chat):
    chat.gm.post("sessions", title="The weir")
    full = chat.pip.sheet["health"]["max"]

    rolled, *_ = chat.say(f"ann !roll {chat.roll}, dice: 6 6, modifier: +1")
    assert re.match(r"Pip rolled 1[45] ", rolled)
    assert (
        f"{full - 2}/{full} health"
        in chat.say("gil !harm 2, as: pip, piercing: 9", "ann !sheet")[-1]
    )
    undone = chat.say("gil !undo", "gil !sheet pip")
    assert f"{full}/{full} health" in undone[-1]
    assert undone[-2].startswith('Gil undid "Pip ')
    assert chat.say("gil !undo") == ["(to gil) You have nothing to undo."]
    assert re.search(r"\b[1-8]\b", chat.say("ann !roll d8")[0])

    chat.gm.post("sessions/current/end")
    short = chat.gm.request("GET", "sessions/1/recap?length=short&format=markdown").text
    assert chat.say("ann !recap") == chat.say("ann !recap 1") == [*filter(None, short.splitlines())]
    assert "The weir" in short


@pytest.mark.slow
def test_a_message_that_is_delivered_twice_is_played_once(chat):
    chat.say("gil !harm 1, as: Pip")
    rolls = [chat.say("ann !roll take cover", message_id="roll") for _ in range(2)]
    chat.say("gil !harm 1, as: bram ohara")
    for _ in range(2):
        chat.say("gil !undo", message_id="undo")

    assert rolls[0] == rolls[1]
    assert len(chat.gm.items("plays")) == len(chat.gm.items("commands", undone="true")) == 1


def test_untidy_chat_gets_a_whispered_reason_and_changes_nothing(chat):
    chat.gm.post("npcs", name="Cultist", count=2, health=4)
    rats = [chat.gm.post("npcs", name="Rat")["result"]["id"] for _ in range(2)]
    head = chat.gm.head
    answers = {
        "ann !rol take cover": "Try !roll, !choose",
        "ann !roll take covr": "Did you mean take-cover?",
        "ann !ROLL": "Choose from stat-roll, ",
        "ann !roll 2d": "Unknown move '2d'",
        "ann !roll 2d6+": "Write dice like",
        "ann !roll take cover, taget: rat": "Unknown input 'taget'",
        "ann !roll take cover, modifier: lots": "Expected a whole number",
        "ann !roll take cover, target:": "/target: ",
        "ann !roll exchange blows, target: cultist": "Did you mean Cultist 1 or Cultist 2?",
        "ann !roll exchange blows, target: rat": f"Rat (npc {rats[0]}) or Rat (npc {rats[1]})",
        "ann !roll exchange blows, weapon: 7": "None is named '7'",
        "ann !roll take cover, as: Bram O\u2019Hara": "Only that character's player or a GM",
        "ann !harm": "Write dice like",
        "ann !harm 2, npc: cultist 2": "Only a GM",
        "ann !harm 2, as: pip/death?": "Did you mean",
        "ann !sheet ../members": "no such character",
        "ann !sheet 🦆": "None is named '🦆'",
        "ann !choose 1": "You have nothing to choose.",
        "ann !recap": "None has been started.",
        "ann !recap last week": "no such session",
        "gil !sheet": "Gil plays none",
        "zed !roll take cover": "external id",
    }

    replies = chat.say("ann did anyone bring snacks!", "ann ", *answers)

    assert len(replies) == len(answers)
    for (line, expected), reply in zip(answers.items(), replies, strict=True):
        assert reply.startswith(f"(to {line[:3]}) "), line
        assert expected in reply, line
    assert chat.gm.head == head


def test_a_forgotten_weapon_is_pointed_out_to_the_speaker(chat):
    chat.pip.gain("walking-stick")

    assert chat.say("ann !roll exchange blows, dice: 1 1")[-1] == (
        "(to ann) Exchange Blows used no weapon, though Pip has Walking Stick."
    )


@pytest.mark.slow
def test_a_secret_npc_never_reaches_the_table(chat):
    guesses = [f"ann !roll exchange blows, target: {name}" for name in ("heron", "herron")]
    before = chat.say(*guesses)
    chat.gm.post("npcs", name="Heron", health=9, damage="1d4", visibility="gm")

    assert chat.say(*guesses) == before
    replies = chat.say(
        "gil !roll exchange blows, as: bram ohara, target: herron",
        "gil !roll exchange blows, as: bram ohara, target: heron, dice: 4 4",
        "gil !choose objective, terrible-harm",
        "gil !harm 2, npc: heron",
        "gil !undo",
        "gil !harm 1, as: pip, from: heron",
        "gil !roll take cover, as: pip, target: heron, dice: 6 6",
        "gil !undo",
        "gil !roll 1d20, visibility: gm",
    )

    assert len([each for each in replies if "Heron" in each]) >= 5
    assert aloud(replies)
    assert not re.search("Heron|d20", "\n".join(aloud(replies)))
