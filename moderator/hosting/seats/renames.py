"""Follows players whose accounts have changed their names."""

from collections.abc import Sequence

from sqlalchemy import select

from moderator.hosting import journal
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.outgoing import unsettled
from moderator.hosting.seats import enrolment, entrants, holders
from moderator.hosting.seats.entrants import Entrant
from moderator.hosting.threads.side_threads import VOTES
from moderator.hosting.voting import counts, nicknames
from scrapers.forum import Account
from state.tables import LIVE, Entry, Player


def follow(desk: Desk, reads: Sequence[journal.Read]) -> None:
    """Only public posts are heeded: a name learnt in private would show who has written there."""
    kept = desk.side_thread(VOTES)
    public = (read for read in reads if read.side_thread in (None, kept and kept.thread))
    names = {post.author.id: post.author.name for read in public for post, _ in read.posts}
    for entrant in entrants.everyone(desk):
        if (name := names.get(entrant.account_id, entrant.name)) != entrant.name:
            _call(desk, entrant, name)


def rename(desk: Desk, entrant: Entrant, new: str) -> list[tuple[Entry, Entry | None]]:
    """On a host's word. Returns the open turn's posts that were taken for an outsider's.

    Each comes with the text that was last read as the player's, if any.
    """
    if desk.game.stage not in LIVE:
        raise Declined(f"{desk.game.name} is over")
    was, old = entrant.account_id, entrant.name
    entrant = desk.player(was) or entrant  # the dead may be reserves too
    namesake = desk.directory.look_up([old, new])[old].account
    account = desk.directory.account(new)
    if account == entrants.account_of(entrant):
        raise Declined(f"{old} is called that already")
    if account.id != was:
        _vet(desk, entrant, account, is_name_taken=namesake is not None)
        _change_account(desk, entrant, account)
    journal.record_command(desk, f"seat rename {old} to {account.name}")
    _call(desk, entrant, account.name)
    if waiting := entrants.reserve(desk, was):
        waiting.account_id, waiting.name = account.id, account.name
    if account.id == was or not (isinstance(entrant, Player) and entrant.seat):
        return []
    entrants.tell(desk, entrant, "renamed")
    return _missed(desk, entrant)


def _vet(desk: Desk, entrant: Entrant, account: Account, *, is_name_taken: bool) -> None:
    """Where the id is the name, nothing but the host's word links the two."""
    if entrant.account_id != entrant.name or account.id != account.name:
        raise Declined(
            f"{account.name} is another account than {entrant.name}'s; to give it the seat, use: "
            + ("seat replace" if desk.game.stage == "playing" else "seat drop, and seat add")
        )
    if bar := enrolment.bar(desk, account):
        raise Declined(bar)
    if entrants.find(desk, account.id):
        raise Declined(f"{account.name} is on the list too; if that is one person, drop one name")
    if is_name_taken:
        desk.by.confirm(
            f"The forum still has a member called {entrant.name}, who will get nothing more. "
            f"Is {account.name} the person who signed up as {entrant.name}?"
        )


def _change_account(desk: Desk, entrant: Entrant, account: Account) -> None:
    unsent = unsettled().filter_by(game_id=desk.game.id)
    # They say that their reader is not playing.
    for notice in desk.session.scalars(unsent.filter_by(recipient_id=account.id, label="notice")):
        notice.status = "dropped"
    for message in desk.session.scalars(unsent.filter_by(recipient_id=entrant.account_id)).all():
        message.recipient_id, message.recipient_name = account.id, account.name
        message.failures = 0
        if message.status == "failed":
            message.status = "waiting"
    if isinstance(entrant, Player) and entrant.seat:
        holders.pass_on(desk, entrant, account, renamed=True)
    else:
        entrant.account_id = account.id


def _call(desk: Desk, entrant: Entrant, name: str) -> None:
    old = entrant.name
    if isinstance(entrant, Player):
        nicknames.rename(entrant, name)
    else:
        entrant.name = name
    if desk.game.stage == "signups":
        entrants.post(desk)
    elif desk.game.stage == "playing" and isinstance(entrant, Player):
        desk.post("new name", desk.render("desk/new_name", old=old, new=name))
        if desk.ruleset.has_votes:
            counts.revise(desk)


def _missed(desk: Desk, player: Player) -> list[tuple[Entry, Entry | None]]:
    query = select(Entry).where(
        Entry.game_id == desk.game.id,
        Entry.kind.in_(["post", "edit", "deletion"]),
        Entry.time >= deadlines.began(desk),
        Entry.author_id.in_(holders.accounts(player)),
    )
    *earlier, _ = holders.tenures(player)
    read: dict[tuple[str | None, str], Entry] = {}
    missed: dict[tuple[str | None, str], Entry] = {}
    for entry in desk.session.scalars(query.order_by(Entry.time, Entry.id)):
        if any(tenure.covers(entry) for tenure in earlier):
            read[entry.thread, entry.key] = entry
        elif entry.author_id == player.account_id:
            missed[entry.thread, entry.key] = entry
    return [(entry, read.get(post)) for post, entry in missed.items()]
