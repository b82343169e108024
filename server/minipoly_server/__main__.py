from minipoly_server.cli import main

main()
