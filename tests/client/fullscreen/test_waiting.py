"""The other player is slow, or the line is down."""

from tests.client.fullscreen.player import choices_made, menu_of, seated


async def test_a_drop_is_shown_and_a_choice_made_meanwhile_lands_once(own_server):
    code, tokens = own_server.started()
    async with seated(own_server, code, tokens[0]) as ada:
        own_server.kill()
        await ada.sees("Your seat is saved. Reconnecting")
        await ada.press("enter", "enter")
        own_server.start()
        await ada.sees("Ada rolls", " left")
        assert "Reconnecting" not in ada.text
    assert len(choices_made(own_server, code)) == 1


async def test_someone_kept_waiting_sees_the_countdown_and_who_is_away(server):
    code, tokens = server.started(turn_seconds=3600)
    async with seated(server, code, tokens[1]) as bo:
        await bo.sees("Ada's turn", "min left", "away", "Ada is not connected")
        with server.socket(code, tokens[0]), server.socket(code):
            await bo.sees("1 watching")
            await bo.until(lambda: "away" not in bo.text)


async def test_after_the_deadline_one_key_hurries(server):
    code, tokens = server.started(turn_seconds=1)
    async with seated(server, code, tokens[1]) as bo:
        await bo.sees("time is up", "h Hurry Ada")
        await bo.press("h")
        await bo.until(lambda: bo.state.player(0).autopilot)


async def test_one_key_takes_a_seat_back_from_the_autopilot(server):
    code, tokens = server.started()
    server.act(code, tokens[1], type="autopilot", on=True)
    async with seated(server, code, tokens[1]) as bo:
        await bo.sees("The computer is playing for you", "a Take")
        await bo.press("a")
        await bo.until(lambda: not bo.state.player(1).autopilot)


async def test_the_bell_rings_once_when_the_turn_arrives_unless_it_is_off(server):
    for bell, expected in ((True, 1), (False, 0)):
        code, tokens = server.started()
        async with seated(server, code, tokens[1], bell=bell) as bo:
            rings = []
            bo.app.bell = lambda rings=rings: rings.append("ding")
            while menu_of(server, code)["seat"] == 0:
                server.move(code, tokens)
            server.act(code, tokens[0], type="chat", text="Over to you")
            await bo.sees("YOUR TURN", "Over to you")
        assert len(rings) == expected
