"""Run as a module, this is a real server that may open only 1,024 files, as on many machines."""

import resource

from minipoly_server.cli import main

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))
    main()
