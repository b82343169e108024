"""From the main menu to the result, by keys alone."""

from minipoly_client.fullscreen.new_game import Row
from minipoly_client.net.links import Link
from minipoly_client.saved import records, seats
from tests.client.fullscreen.player import playing, seated


def control(player, label):
    return next(row.children[1] for row in player.app.screen.query(Row) if label in row.children[0].content.plain)


async def open_form(player):
    await player.picks("New game")
    await player.sees("Round limit", "Seat 2")


async def play_to_the_end(player):
    """Takes the first option of every menu."""
    while True:
        menu = await player.until(lambda: player.table and (player.table.own_menu or player.state.result))
        if player.state.result:
            return
        await player.press("1")
        await player.until(lambda menu=menu: not player.state.menu or player.state.menu.id != menu.id)


async def test_a_game_against_the_computer_needs_no_server_and_ends_in_a_chart_a_verdict_and_a_rematch():
    async with playing() as ada:
        await open_form(ada)
        control(ada, "Round limit").value = "4"
        control(ada, "Computers").value = 0.0
        await ada.press("enter")
        await ada.sees("Type your name first")
        ada.rattles(*"Ada", "enter")
        await play_to_the_end(ada)
        await ada.sees(ada.state.result.text[:30], "The dice check out", f"round {ada.state.round}", "┤")
        assert ada.state.player(0).name == "Ada"
        first = ada.table.game.code

        await ada.picks("Rematch")
        await ada.until(lambda: ada.table and ada.table.game.code != first)
        await ada.sees("YOUR TURN", "round 1 of 4")
        await ada.press("q")
        await ada.picks("Resume")
        await ada.picks("as Ada")
        await ada.sees("YOUR TURN", "round 1 of 4")


async def test_two_people_share_one_keyboard(server):
    async with playing(server=server.url, name="Ada") as both:
        await open_form(both)
        await both.press("down", "down", "right")
        await both.sees("Someone here", "Player 2")
        control(both, "Name").value = "ada"
        control(both, "Round limit").value = "2"
        await both.press("enter")
        await both.sees("is taken")
        control(both, "Name").value = "Bo"
        await both.press("enter")
        await both.sees("Ada's turn")
        await play_to_the_end(both)
        assert [player.name for player in both.state.players] == ["Ada", "Bo"]
        assert both.table.game.turn_seconds == 0


async def test_the_form_mixes_seats_takes_a_board_file_and_keeps_its_values_after_a_refusal(server, tmp_path):
    board = tmp_path / "board.toml"
    async with playing(server=server.url, name="Ada") as ada:
        await open_form(ada)
        await ada.press("left", "down", "down", "down", "right", "right")
        await ada.sees("Board file", "Seat 4")
        control(ada, "Seat 3").value = "expert"
        control(ada, "Seat 4").value = "friend"
        control(ada, "Auctions").value = "off"
        control(ada, "Board file").value = str(board)
        await ada.press("enter")
        await ada.sees("Cannot read")

        board.write_text(server.http.get("/rulesets/classic/board").text.replace("Acorn Row", "Our Lane"))
        await ada.press("enter")
        await ada.sees("Invite your friends")
        game = ada.table.game
        assert [seat.kind for seat in game.seats] == ["human", "computer", "expert", "human"]
        assert game.settings["auctions"] is False
        await ada.sees("s Start")
        await ada.press("s")
        await ada.sees("Our Lane", "YOUR TURN")


async def test_two_here_and_a_friend_keep_their_clock_and_give_up_their_seats_one_by_one(server):
    async with playing(server=server.url, name="Ada") as both:
        await open_form(both)
        both.rattles("left", "down", "down", "right", "down", "right")
        await both.sees("Seat 3")
        control(both, "Seat 3").value = "friend"
        await both.press("enter")
        await both.sees("Invite your friends")
        assert both.table.game.turn_seconds == 60
        await both.press("m")
        await both.sees("Player 2: Give up my seat")
        await both.picks("Ada: Give up my seat")
        await both.press("enter")  # The list has more than nine entries.
        await both.until(lambda: both.table.seats == [1])
    assert [[seat.name for seat in game.seats] for game in seats.load().games] == [["Player 2"]]


async def test_a_mistake_is_told_in_plain_words_under_its_field(server, tmp_path):
    async def start_and_see(problem, under):
        await ada.press("enter")
        await ada.sees(problem)
        lines = ada.text.splitlines()
        assert under in lines[next(y for y, line in enumerate(lines) if problem in line) - 1]

    (tmp_path / "board.toml").write_text("#" * 84_000)
    async with playing(server=server.url, name="A" * 38) as ada:
        await open_form(ada)
        await start_and_see("A name can have up to 24", under="Your name")
        control(ada, "Your name").value = "Ada"
        control(ada, "Cash target").value = "5"
        await start_and_see("must be", under="Cash target")
        assert "cash_" not in ada.text
        control(ada, "Game").action_turn(-1)
        await ada.sees("Board file")
        control(ada, "Board file").value = str(tmp_path / "board.toml")
        await start_and_see("A board file can have up to", under="Board file")


async def test_a_spectator_sees_the_result_and_follows_the_rematch(server):
    code, tokens = server.started(settings={"round_limit": 1})
    async with playing("watch", f"{server.url}/g/{code}") as spectator:
        await spectator.sees("Waiting for", "Ada")
        server.finish(code, tokens)
        await spectator.sees("The dice check out")
        server.act(code, tokens[0], type="rematch")
        await spectator.picks("Watch the rematch")
        await spectator.sees("Waiting for 2 more players")


async def test_join_ends_with_its_game_and_leaves_the_result_in_the_terminal(server):
    code, tokens = server.started()
    async with seated(server, code, tokens[0]) as ada:
        await ada.press("m")
        await ada.picks("Resign")
        await ada.sees("for good")
        await ada.picks("Resign")
        await ada.sees("Rematch")  # Which renumbers the list.
        await ada.picks("Leave the table")
        await ada.until(lambda: ada.app.return_code is not None)
    assert (ada.app.return_code, ada.app.return_value) == (0, "Bo wins: Ada resigned.")
    assert seats.load().games[0].finished


async def test_a_saved_record_replays_both_ways_on_the_same_screen(server, tmp_path):
    code, tokens = server.started(settings={"round_limit": 3})
    server.finish(code, tokens)
    record = await records.fetch(Link(server.url, code))
    records.save(record, tmp_path / "game.json")
    async with playing("replay", str(tmp_path / "game.json")) as viewer:
        await viewer.sees("Farmhouse", "Step 2 of")
        await viewer.press("right", "right", "left")
        await viewer.sees("Step 3 of", "Ada rolls")
        assert viewer.state == record.updates[2].state
        await viewer.press("end", "right")
        await viewer.sees("The dice check out")
