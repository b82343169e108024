import subprocess
import sys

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
    growth = [object() for _ in range(2 * sys.getallocatedblocks())]
    await freed(reference)
    print("freed")

asyncio.run(main())
"""


def test_young_garbage_is_collected_by_the_clock_and_old_garbage_when_memory_has_doubled():
    done = subprocess.run([sys.executable, "-c", GARBAGE_THAT_OUTLIVES_ITS_YOUTH], capture_output=True, timeout=60)
    assert done.stdout.split() == [b"kept", b"freed"], done.stderr
