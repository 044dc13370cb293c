from uuid import UUID

from hypothesis import given
from hypothesis import strategies as st

from domain.history.timeline import Jump, Timeline, spans_of
from domain.kernel.event import Rewound, Span
from tests.support.entries import entry, marked_xp

steps = st.lists(st.tuples(st.integers(1, 2), st.none() | st.integers(0, 40)), max_size=30)


def history(steps):
    """A log, and after each entry the live seqs, kept the obvious way: by copying."""
    log, live = [], [{1: [], 2: []}]
    for seq, (who, back) in enumerate(steps, start=1):
        if back is None or seq == 1:
            log.append(marked_xp(seq, aggregate_id=UUID(int=who)))
            live.append(live[-1] | {who: [*live[-1][who], seq]})
        else:
            to = 1 + back % (seq - 1)
            rewound = Rewound(
                to=to,
                to_version=0,
                last_seq=0,
                reason=None,
                undoes=None,
                undone=(),
                restored=(),
                sessions=(),
            )
            log.append(entry(seq, rewound, UUID(int=who)))
            live.append(live[-1] | {who: live[to][who]})
    return log, live


@given(steps, st.integers(0, 30))
def test_the_rewinds_after_a_point_tell_which_events_after_it_are_live(steps, since):
    log, live = history(steps)
    rewinds = [each for each in log[since:] if isinstance(each.data, Rewound)]
    events = [each for each in log[since:] if each not in rewinds]

    for at in range(1, len(log) + 1):
        timeline = Timeline(map(Jump.of, rewinds), at)
        expected = sorted(seq for seqs in live[at].values() for seq in seqs if seq > since)
        assert [each.seq for each in events if timeline.is_live(each)] == expected
        assert timeline.edges(UUID(int=1)) == sorted(set(timeline.edges(UUID(int=1))))


def test_consecutive_seqs_make_one_span():
    assert spans_of([7, 3, 4, 5]) == (Span(first=3, last=5), Span(first=7, last=7))
