import re
import signal
import subprocess
import sys

from tests.support.servers import patched_server
from tests.support.waiting import eventually

GARBAGE_THAT_OUTLIVES_ITS_YOUTH = """
import asyncio, gc, sys, weakref
from minipoly_server import process

class Knot:
    def __init__(self):
        self.itself = self

async def freed(reference):
    while reference():
        await asyncio.sleep(0.01)

async def main():
    process.tune()
    old = Knot()
    await freed(weakref.ref(Knot()))
    reference = weakref.ref(old)
    del old
    await freed(weakref.ref(Knot()))
    print("kept" if reference() else "freed")
    connections = [asyncio.create_task(asyncio.sleep(60)) for _ in range(10)]
    for _ in range(2):
        growth.append([object() for _ in range(2 * sys.getallocatedblocks())])
        await freed(weakref.ref(Knot()))
        print("kept" if reference() else "freed")

growth = []
asyncio.run(main())
"""


def test_young_garbage_is_collected_by_the_clock_and_old_garbage_when_memory_doubles_without_more_connections():
    done = subprocess.run([sys.executable, "-c", GARBAGE_THAT_OUTLIVES_ITS_YOUTH], capture_output=True, timeout=60)
    assert done.stdout.split() == [b"kept", b"kept", b"freed"], done.stderr


def census(server):
    earlier = len(server.log)
    server.process.send_signal(signal.SIGUSR1)
    return eventually(lambda: re.search(r"alive: \[(.*)]", server.log[earlier:]))[1]


def test_a_room_and_its_connections_are_freed_without_a_collection(tmp_path):
    with patched_server("tests.durability.census", tmp_path / "games.db") as server:
        code, tokens = server.started("classic", settings={"live": True}, turn_seconds=60)
        server.stop()  # Or the joins would keep the room awake for a while.
        server.start()
        with server.socket(code, tokens[0], controls=True) as ada, server.socket(code) as spectator:
            ada.send(type="choose", menu=ada.first["state"]["menu"]["id"], option="roll")
            spectator.receive("update")
            assert census(server) == "Classic Match MeteredConnection Room ServerProtocol Socket"
            spectator.connection.socket.sendall(b"not a frame")
            eventually(lambda: spectator.connection.protocol.close_rcvd)
        eventually(lambda: census(server) == "")
