"""What storing an update costs the address that caused it, and the operator's rules about it."""

from minipoly_server.costs.account import current_account
from minipoly_server.matches import chat
from minipoly_server.matches.match import Match
from minipoly_shared.errors import ErrorCode, Refusal
from minipoly_shared.events import Event
from minipoly_shared.i18n import msg

SPARE_UPDATES = 500  # For joins and controls, in a game whose chat is full.


def charge_for_update(match: Match, events: list[Event]) -> None:
    """Raises a Refusal if it may not be stored. A board move always may: the store charges for its bytes."""
    if events[0]["kind"] == "choice":
        return
    account = current_account()
    is_chat = any(event["kind"] in chat.KINDS for event in events)
    if is_chat and not account.policy.chat:
        raise Refusal(ErrorCode.FORBIDDEN, msg("Chat is turned off on this server."))
    account.other_updates.spend(msg("chat lines, joins and controls from your address"))
    if is_chat or match.game.status == match.stored_status != "playing":
        most = account.limits.chat_lines_per_game
        if match.progress.idle_updates >= (most if is_chat else most + SPARE_UPDATES):
            reason = msg("This game has reached its limit of {most} chat lines and changes of seats.", most=int(most))
            raise Refusal(ErrorCode.NOT_NOW, reason)
        match.progress.idle_updates += 1
