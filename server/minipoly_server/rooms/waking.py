"""Each awake game is charged to the address that woke it, until it sleeps again."""

from minipoly_server.costs.account import Account
from minipoly_server.costs.allowance import too_many
from minipoly_server.rooms.room import Room
from minipoly_shared.i18n import msg


class AwakeGames:
    def __init__(self) -> None:
        self._payers: dict[Room, tuple[Account, int]] = {}  # With the bytes that each was charged.
        self._without_people: dict[Room, Account] = {}

    def charge(self, room: Room, account: Account) -> None:
        """For a room that has been loaded, unless someone already pays for it. Raises a Refusal past a share."""
        if room not in self._payers:
            if account.awake_bytes >= account.limits.awake_bytes:
                raise too_many(msg("games in use from your address"))
            account.awake_bytes += room.size
            self._payers[room] = account, room.size
        if room not in self._without_people and room.match and _plays_by_itself(room):
            self.check_computer_games(account)
            self._without_people[room] = account

    def release(self, room: Room) -> None:
        self._without_people.pop(room, None)
        if charged := self._payers.pop(room, None):
            account, size = charged
            account.awake_bytes -= size

    def check_computer_games(self, account: Account) -> None:
        """Raises a Refusal unless the address may have one more game without people."""
        payers = [payer for room, payer in self._without_people.items() if _plays_by_itself(room)]
        if payers.count(account) >= account.limits.computer_games_per_address:
            raise too_many(msg("games with only computers in them from your address"))
        if len(payers) >= account.limits.computer_games:
            raise too_many(msg("games with only computers in them"))


def _plays_by_itself(room: Room) -> bool:
    """A match that is being loaded again is taken to."""
    if (match := room.match) is None:
        return True
    return match.game.status == "playing" and not any(each.token_hash for each in match.progress.occupants.values())
