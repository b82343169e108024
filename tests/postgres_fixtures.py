"""Fixtures for the folders whose tests need PostgreSQL."""

import pytest

from tests.postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    """Many tests share it, so none may stop it."""
    with Postgres(fsync="off") as postgres:
        yield postgres


@pytest.fixture
def postgres_url(postgres):
    """A database that minipoly has not used."""
    postgres.sql(postgres.url(), "DROP SCHEMA IF EXISTS minipoly CASCADE")
    return postgres.url()


@pytest.fixture
def own_postgres():
    with Postgres(fsync="off") as postgres:
        yield postgres
