"""A Prefect server that lives as long as one command. It prints its port, and stops when its stdin closes.

Given a port, it is the whole server, with the UI and the scheduler.
Prefect's own temporary server has no login, loses task records at exit, and outlives a killed parent.
"""

import gc
import socket
import sys
from threading import Thread

if __name__ == "__main__":
    port = int(sys.argv[1]) if sys.argv[1:] else 0
    listener = socket.create_server(("127.0.0.1", port))
    print(listener.getsockname()[1], flush=True)  # requests wait in the socket's queue until the server is up

    gc.disable()  # loading makes no garbage, and looking for some takes a fifth of the time
    import uvicorn
    from prefect.server.api.server import create_app

    app = create_app(ephemeral=not port, final=True)
    gc.freeze()
    gc.enable()
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=10))

    def stop_with_parent() -> None:
        sys.stdin.read()
        server.should_exit = True

    Thread(target=stop_with_parent, daemon=True).start()
    server.run([listener])
