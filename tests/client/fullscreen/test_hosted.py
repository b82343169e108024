"""A guest at a hosted table."""

from tests.client.fullscreen.player import playing, seated


async def test_the_waiting_room_keeps_the_seats_and_the_rules_in_view(server):
    code, tokens = server.hosted("classic", seats=["human"] * 4)
    async with seated(server, code, tokens[1]) as bo:
        await bo.sees("2 seats are free. The usual rules.", "Ada is the host")
        server.act(code, tokens[0], type="control", id="house_rules", args={"salary": 50}).raise_for_status()
        server.act(code, tokens[0], type="control", id="fill:expert").raise_for_status()
        await bo.sees("1 seat is free. Salary: 50.")


async def test_a_guest_who_came_from_the_main_menu_is_told_why_they_are_back_at_it(server):
    code, tokens = server.hosted(guests=())
    async with playing(name="Bo") as bo:
        await bo.picks("Join a game")
        await bo.enters(f"{server.url}/g/{code}")
        await bo.picks("Take a free seat")
        await bo.enters("Bo")
        await bo.sees("Bo joins the game.")
        server.act(code, tokens[0], type="control", id="remove:1").raise_for_status()
        await bo.sees("Play with friends", "The host removes Bo. You no longer have a seat in this game.")


async def test_a_line_of_chat_that_is_refused_comes_back_to_be_sent_again(server):
    code, tokens = server.hosted()
    server.act(code, tokens[0], type="control", id="mute:1").raise_for_status()
    async with seated(server, code, tokens[1]) as bo:
        await bo.press("c")
        await bo.enters("Sorry")
        await bo.until(lambda: bo.screen.game.refused_line and bo.app.focused.value == "Sorry")
        server.act(code, tokens[0], type="control", id="unmute:1").raise_for_status()
        await bo.press("!", "enter")
        await bo.sees("Bo: Sorry!")


async def test_a_full_waiting_room_still_shows_the_chat(server):
    code, tokens = server.hosted("classic", seats=["human"] * 8)
    async with seated(server, code, tokens[1]) as bo:
        for name in ("Cy", "Di", "Ed", "Flo", "Gus", "Hal"):
            token = server.join(code, name)
        server.act(code, token, type="chat", text="Wait for me").raise_for_status()
        await bo.sees("Hal: Wait for me", "Ada away host", f"/g/{code}")
