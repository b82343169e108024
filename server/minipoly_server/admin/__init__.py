"""What the operator of a server can do. Commands change the database, and every running server follows it."""
