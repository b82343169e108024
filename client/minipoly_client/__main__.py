from minipoly_client.cli import main

main()
