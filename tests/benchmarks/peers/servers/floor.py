"""The least that a FastAPI game server can do for a move. Usage: python floor.py PORT"""

import json
import random
import sys
from collections import defaultdict
from dataclasses import dataclass, field

import uvicorn
from fastapi import FastAPI, WebSocket
from pydantic_core import to_json
from toy import State, apply_move, new_state


@dataclass
class Room:
    state: State = field(default_factory=new_state)
    sockets: set[WebSocket] = field(default_factory=set)


rooms: defaultdict[str, Room] = defaultdict(Room)
app = FastAPI(telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False})


@app.websocket("/rooms/{name}")
async def play(socket: WebSocket, name: str, seat: int | None = None) -> None:
    await socket.accept()
    room = rooms[name]
    room.sockets.add(socket)
    try:
        await socket.send_text(to_json(room.state).decode())
        async for frame in socket.iter_text():
            if json.loads(frame)["type"] != "roll" or seat != room.state["turn"]:
                await socket.close(1008, "illegal move")
                return
            apply_move(room.state, random.randint(1, 6))
            update = to_json(room.state).decode()
            for listener in tuple(room.sockets):
                await listener.send_text(update)
    finally:
        room.sockets.remove(socket)
        if not room.sockets:
            del rooms[name]


if __name__ == "__main__":
    uvicorn.run(
        app,
        host="127.0.0.1",
        port=int(sys.argv[1]),
        loop="uvloop",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        log_level="warning",
    )
