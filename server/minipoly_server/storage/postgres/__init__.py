"""The PostgreSQL engine. Only `url` can be imported without asyncpg, which is an optional dependency."""
