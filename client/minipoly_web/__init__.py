"""The static files of the browser client."""
