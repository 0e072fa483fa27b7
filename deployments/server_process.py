"""The process of a workspace's Prefect server, on loopback.

It prints its address at once and "ready" when it answers, and stops when its input is closed.
"""

import asyncio
import gc
import os
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import uvicorn

from costar.deployments.server import serving_lock
from costar.deployments.server_database import migrate

_SECONDS_TO_STOP = 5


def _listen(ports: list[int]) -> socket.socket:
    for port in ports[:-1]:
        with suppress(OSError):
            return socket.create_server(("127.0.0.1", port))
    return socket.create_server(("127.0.0.1", ports[-1]))


def _stop_with_parent(closed: threading.Event, started: threading.Event) -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    closed.set()
    if started.is_set():
        time.sleep(_SECONDS_TO_STOP)
    os._exit(0)


async def _load(home: Path, with_ui: bool) -> uvicorn.Server:
    gc.disable()  # collecting while Prefect builds its models slows the start by a third
    from prefect.server.api.server import create_app
    from prefect.server.database import provide_database_interface
    from prefect.server.services.db_vacuum import vacuum_old_flow_runs

    await migrate(home)
    if not with_ui:  # only a lasting server does this by itself
        await vacuum_old_flow_runs(db=provide_database_interface())
    app = create_app(ephemeral=not with_ui)
    gc.freeze()
    gc.enable()
    return uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="on", timeout_graceful_shutdown=1))


async def _serve(home: Path, with_ui: bool, listener: socket.socket) -> None:
    closed, started = threading.Event(), threading.Event()
    threading.Thread(target=_stop_with_parent, args=(closed, started), daemon=True).start()
    server = await _load(home, with_ui)
    serving = asyncio.create_task(server.serve([listener]))
    while not server.started and not serving.done():
        await asyncio.sleep(0.02)
    if server.started:
        started.set()
        print("ready", flush=True)
    await asyncio.wait(
        [serving, asyncio.create_task(asyncio.to_thread(closed.wait))], return_when=asyncio.FIRST_COMPLETED
    )
    server.should_exit = True
    await serving
    os._exit(0)  # tearing down Prefect's modules would keep the user waiting


def main() -> None:
    home, with_ui = Path(os.environ["PREFECT_HOME"]), os.environ["PREFECT_SERVER_UI_ENABLED"] == "True"
    listener = _listen([int(port) for port in sys.argv[1:]])
    # asyncio sets this only on sockets of its own making. Without it, each request waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    lock = serving_lock(home)
    if with_ui:
        lock.acquire(timeout=1)
        (home / "address").write_text(address)
    print(address, flush=True)
    os.environ.update(
        PREFECT_SERVER_UI_API_URL="/api",
        PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS=address,
        PREFECT_SERVER_DATABASE_MIGRATE_ON_START="false",
    )
    asyncio.run(_serve(home, with_ui, listener))


if __name__ == "__main__":
    main()
