"""Who may chat, and the events that chat makes."""

from minipoly_server.matches.hosting import NO_SEAT
from minipoly_server.matches.match import Match
from minipoly_server.matches.names import check_name_is_free
from minipoly_shared.actions import Chat
from minipoly_shared.errors import ErrorCode, Refusal, invalid_field
from minipoly_shared.events import Event, make_event
from minipoly_shared.i18n import msg

KINDS = frozenset({"chat", "guest_chat"})
CARRIED_LINES = 30  # A hosted rematch begins with this many of the latest.

ONLY_WATCHING = msg("Spectators can only watch; join the game to act.")
MUTED = msg("The host has muted you.")


def say(match: Match, seat: int | None, chat: Chat) -> Event:
    hosting = match.progress.hosting
    if seat == NO_SEAT:
        return make_event("guest_chat", msg("The host: {said}", said=chat.text), {"said": chat.text})
    if seat is not None:
        occupant = match.progress.occupants[seat]
        if occupant.muted:
            raise Refusal(ErrorCode.NOT_NOW, MUTED)
        line: Event = {"kind": "chat", "seat": seat, "text": chat.text}
        return {**line, "name": occupant.name} if hosting else line  # A host can give the seat to someone else.
    if not (hosting and hosting.spectator_chat):
        raise Refusal(ErrorCode.NOT_A_PLAYER, ONLY_WATCHING)
    if chat.name is None:
        raise invalid_field("name", msg("This is required."))
    check_name_is_free(match, chat.name)
    text = msg("{name} (watching): {said}", name=chat.name, said=chat.text)
    return make_event("guest_chat", text, {"name": chat.name, "said": chat.text})


def repeated(event: Event) -> Event:
    """A line of a hosted game's chat as another game of the series has it, where the speaker's seat may be empty."""
    if event["kind"] != "chat":
        return event
    name, said = event["name"], event["text"]
    return make_event("guest_chat", msg("{name}: {said}", name=name, said=said), {"name": name, "said": said})


def remember(match: Match, events: list[Event]) -> None:
    """Notes which updates have chat, so that a rematch can find them."""
    if (hosting := match.progress.hosting) and events[0]["kind"] in KINDS:
        hosting.chat = [*hosting.chat, match.seq + 1][-CARRIED_LINES:]
