import pytest

from tests.service.rulesets.files import LOWLIGHT, WREN


@pytest.fixture
def author(server):
    """A host of their own, since uploads outlive a test."""
    return server.owner.host()


@pytest.fixture
def table(author):
    """The GM of a campaign that plays Lowlight."""
    author.upload(LOWLIGHT)
    return author.found("lowlight")


@pytest.fixture
def wren(table):
    """A Lamplighter with nerve +2, wits 0 and warmth -1."""
    return table.create("Wren", **WREN)
