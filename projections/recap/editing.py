"""Laying the GM's edits over the beats."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from domain.campaign.recaps import SECRET_MARK, RecapEdits, StatementEdit
from projections.recap.beats import Beat
from projections.recap.english import finished


@dataclass(frozen=True)
class Editor:
    """`holds` says whether a rewrite may still be told.

    For the GMs' recap, `public` has the table's beats. One that differs from the table's gets an
    id of its own, which the table's recap never looks up, so no edit can carry a secret there.
    """

    edits: RecapEdits
    holds: Callable[[StatementEdit], bool]
    public: Mapping[str, Beat] | None = None

    @cached_property
    def _by_id(self) -> dict[str, StatementEdit]:
        return {each.id: each for each in self.edits.statements}

    def marked(self, beat: Beat) -> Beat:
        if self.public is None:
            return beat
        twin, own_id = self.public.get(beat.id), beat.id + SECRET_MARK
        same = twin and (twin.text, twin.gist) == (beat.text, beat.gist)
        return beat if same and own_id not in self._by_id else replace(beat, id=own_id)

    def edited(self, beats: Iterable[Beat]) -> list[Beat]:
        return [each for beat in beats if (each := self._edited(beat))]

    def _edited(self, beat: Beat) -> Beat | None:
        keys = dict.fromkeys((beat.id.removesuffix(SECRET_MARK), beat.id))
        edits = [self._by_id[key] for key in keys if key in self._by_id]
        for edit in edits:
            if edit.text and self.holds(edit):
                text = finished(edit.text)
                beat = replace(beat, text=text, gist="", written=True, rewritten=True, spare=False)
        placed = [edit for edit in edits if edit.pinned or edit.hidden]
        if not placed:
            return beat
        return None if placed[-1].hidden else replace(beat, pinned=True, spare=False)
