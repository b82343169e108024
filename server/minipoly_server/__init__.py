"""The minipoly server. Its modules are private: programs use its commands, routes and messages."""
