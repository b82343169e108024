"""`minipoly-sim`: plays many games through the server's rules, without a server, and reports on them."""
