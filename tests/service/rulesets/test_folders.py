"""A ruleset that is a folder of files."""

import pytest
from click.testing import CliRunner

from service.cli.rules import check
from service.rulesets.bundled import BadFolder, Bundled

GAME = "id: tiny\nversion: 3\nname: Tiny\nstats: [{id: grit, name: Grit}]\ntables: {cost: {a: 1}}\n"
DIG = "moves:\n  - {id: dig, name: Dig, roll: {stats: [grit]}}\n"


def written(tmp_path, **files):
    (tmp_path / "tiny").mkdir()
    for name, text in files.items():
        (tmp_path / "tiny" / f"{name}.yaml").write_text(text)
    return Bundled(tmp_path)


def test_lists_are_joined_in_the_order_of_the_files_and_mappings_are_merged(tmp_path):
    more = "tables: {cost: {b: 2}}\n" + DIG.replace("dig", "run")

    rules = written(tmp_path, game=GAME, b=more, a=DIG)["tiny"]

    assert [move.id for move in rules.moves] == ["stat-roll", "dig", "run"]
    assert rules.tables == {"cost": {"a": 1, "b": 2}}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"\n{DIG.replace('dig', 'run').replace('grit', 'grat')}", "3: /moves/0/roll/stats/0: "),
        (DIG, "2: /moves/0/id: 'dig' is listed twice"),
        ("\nname: Other\n", "2: /name: An earlier file gives this"),
        ("tables:\n  cost:\n    b: much\n", "3: /tables/cost/b: "),
        ("moves:\n\t- a\n", "2: This line is indented with a tab"),
        ("- a\n", "1: Each file is a mapping"),
    ],
)
def test_a_fault_names_its_file_and_line(tmp_path, text, fault):
    with pytest.raises(BadFolder, match=rf"b\.yaml:{fault}"):
        written(tmp_path, game=GAME, a=DIG, b=text)["tiny"]


def test_a_game_is_listed_with_its_version_before_it_is_read(tmp_path):
    games = written(tmp_path, game=GAME, a="not: [valid")

    assert "tiny" in games
    assert (games.games["tiny"].version, games.games["tiny"].loaded) == (3, None)


def test_the_check_command_takes_a_folder(tmp_path):
    written(tmp_path, game=GAME, a=DIG)
    valid = CliRunner().invoke(check, [str(tmp_path / "tiny")])
    (tmp_path / "tiny" / "b.yaml").write_text(DIG)
    repeated = CliRunner().invoke(check, [str(tmp_path / "tiny")])
    empty = CliRunner().invoke(check, [str(tmp_path)])

    assert "Tiny (tiny@3) is valid: 1 stat, 2 moves." in valid.stdout
    assert (repeated.exit_code, empty.exit_code) == (1, 1)
    assert "b.yaml:2: /moves/0/id" in repeated.stderr
    assert "game.yaml: There is no such file." in empty.stderr
