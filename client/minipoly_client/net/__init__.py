"""Talking to a server: REST, the WebSocket, and the addresses of games."""
