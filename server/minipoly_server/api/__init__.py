"""The HTTP interface: REST routes, the WebSocket endpoint, the web page, and the limits on them all."""
