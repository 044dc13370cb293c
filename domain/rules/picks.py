"""What a player picks on making a character, taking a move or gaining a level."""

from typing import Annotated

from msgspec import Meta

from domain.kernel.values import Count, Name, Names, Text
from domain.rules.effects import Changes
from domain.rules.terms import Expression, Id, Ids, Number, Rule

GivenPicks = Annotated[dict[Name, Names | Name], Meta(max_length=50)]


class Bundle(Rule):
    """One thing to pick that gives several: gear, class moves, and changes to the sheet."""

    id: Id
    text: Text = ""
    when: Expression | None = None
    gear: Ids = ()
    moves: Ids = ()
    effects: Changes = ()


class SheetPick(Rule):
    """`count` different things `from` a list, or fewer with `up_to`.

    A picked id gives the bundle, class move or item of that id, and goes into the attribute that
    has the pick's own id, where there are such.
    `when` and `effects` read it as `option`. A move's requirements count the level as `level`.
    """

    id: Id
    text: Text = ""
    count: Count | Expression = 1
    up_to: bool = False
    from_: Expression | Annotated[tuple[Id | Bundle, ...], Meta(max_length=500)]
    when: Expression | None = None
    level: Number | None = None
    effects: Changes = ()


SheetPicks = Annotated[tuple[SheetPick, ...], Meta(max_length=20)]
