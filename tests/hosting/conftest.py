from tests.postgres_fixtures import own_postgres, postgres, postgres_url  # noqa: F401
