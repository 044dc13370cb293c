"""Changes of membership, which are in no log, as the audit lists them."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from msgspec.structs import replace

from domain.kernel.lookalikes import passes_for_gm
from projections.audit import Flag
from projections.words import counted
from service.accounts.members import Action, Member, MembershipChange

_SENTENCES: dict[Action, str] = {
    "founded": "{actor} became the first GM.",
    "invited": "{actor} made an invite for a {role}{replacing}.",
    "invite-revoked": "{actor} revoked an invite for a {role}.",
    "joined": "{member} joined as a {role}.",
    "changed": "{actor} made {member} a {role}, playing {characters}.",
    "left": "{member} left.",
    "removed": "{actor} removed {member}.",
    "replaced": "{actor} took over the seat of {member}.",
    "seated": "{actor} seated {member} as a {role}, with no token.",
    "renamed": "{actor} changed {whose} name{old} to {member}{alike}.",
    "external-id-changed": "{actor} changed the external id of {member}.",
    "delegate-granted": "{actor} let {member} act for other members.",
    "delegate-revoked": "{actor} stopped {member} acting for other members.",
}


def membership_flags(changes: Iterable[MembershipChange]) -> Iterator[Flag]:
    """From all of a campaign's, in order. Which session each was in is for the log to say."""
    members: dict[UUID, Member] = {}
    for change in changes:
        # Whoever is not a member yet acts in the role that they are taking.
        actor, member = members.get(change.actor.id), change.member
        role = actor.role if actor else change.role if change.action != "replaced" else None
        yield Flag(
            kind="membership",
            seq=change.seq,
            time=change.time,
            actor=replace(change.actor, as_gm=role == "gm"),
            via=change.via,
            session=None,
            characters=member.characters if member else (),
            text=_in_words(change, members),
        )
        if member and change.action in ("left", "removed", "replaced"):
            members.pop(member.user.id, None)
        elif member:
            members[member.user.id] = member


def _in_words(change: MembershipChange, before: dict[UUID, Member]) -> str:
    member = change.member
    name, is_own = (member.user.name, member.user.id == change.actor.id) if member else ("", False)
    was = before.get(member.user.id) if member else None
    gms = (each.user.name for each in before.values() if each.role == "gm")
    alike = change.role != "gm" and passes_for_gm(name, gms)
    return _SENTENCES[change.action].format(
        actor=change.actor.name + (f", through {change.via.name}," if change.via else ""),
        role="GM" if change.role == "gm" else change.role,
        member=name,
        replacing=f", to replace {name}" if member else "",
        characters=counted(len(member.characters) if member else 0, "character"),
        whose="their" if is_own else "a member's",
        old=f" from {was.user.name}" if was and not is_own else "",
        alike=", which could be taken for a GM's" if alike else "",
    )
