"""`scribe rules check`."""

import json

import pytest
import yaml
from click.testing import CliRunner

from service.cli.rules import rules
from tests.service.rulesets.files import LOWLIGHT, SPRING_TIDE, TINY
from tests.support.servers import ROOT


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode("utf-16"))
        return CliRunner().invoke(rules, ["check", *files], catch_exceptions=False)

    return run


def test_the_bundled_games_pass():
    games = map(str, ROOT.glob("domain/rules/games/*.yaml"))

    result = CliRunner().invoke(rules, ["check", *games])

    assert (result.exit_code, result.stdout.count("is valid")) == (0, 3)


def test_a_file_may_extend_one_listed_before_it_but_not_after(check):
    parent = json.dumps(yaml.safe_load(LOWLIGHT), indent="\t")

    assert check({"a.JSON": parent, "b.yml": SPRING_TIDE}).exit_code == 0
    assert "b.yml:3: /extends: Unknown" in check({"b.yml": SPRING_TIDE, "a.JSON": parent}).stderr


def test_each_fault_has_a_line_of_its_own_and_later_files_are_still_checked(check):
    result = check({"a.yaml": TINY + "one: 1\ntwo: 2", "b.json": "{\n,", "c.yaml": TINY})

    assert result.exit_code == 1
    assert [line.split(" ")[:2] for line in result.stderr.splitlines()] == [
        ["a.yaml:4:", "/one:"],
        ["a.yaml:5:", "/two:"],
        ["b.json:2:", "This"],
    ]
    assert result.stdout == "c.yaml: Tiny (tiny@1) is valid: 1 stat, 1 move.\n"


def test_what_an_upload_would_refuse_is_refused(check):
    assert "is a bundled game" in check({"a.yaml": TINY.replace("tiny", "blorbs")}).stderr
    assert "at most 1 MiB" in check({"a.yaml": TINY + "#" * 1024 * 1024}).stderr
