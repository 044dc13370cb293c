import pytest


@pytest.fixture
def played(gm, pip):
    """A short campaign with a rewind and a secret in it, and text that is not ASCII."""
    gm.post("sessions", title="Première \u2028 🐸")
    pip.move("charm-creature", 6, 6)
    gm.undo(pip.post("xp", amount=3))
    gm.post("notes", text="The miller did it", visibility="gm")
    pip.post("harm", amount=2)
    return gm
