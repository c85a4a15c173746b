"""A Prefect server that lives as long as one command. It prints its port, and stops when its stdin closes.

Prefect's own temporary server has no login, loses task records at exit, and outlives a killed parent.
"""

import socket
import sys
from threading import Thread

if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)  # requests wait in the socket's queue until the server is up

    import uvicorn
    from prefect.server.api.server import create_app

    server = uvicorn.Server(uvicorn.Config(create_app(ephemeral=True, final=True), log_level="error"))

    def stop_with_parent() -> None:
        sys.stdin.read()
        server.should_exit = True

    Thread(target=stop_with_parent, daemon=True).start()
    server.run([listener])
