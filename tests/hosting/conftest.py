import pytest

from tests.hosting.stack import caddy_program, compose_command


@pytest.fixture(scope="session")
def proxy_programs():
    """Caddy and Compose, installed if need be."""
    caddy_program()
    compose_command()
