"""The socket that tells a screen to redraw. It carries nothing but a version number."""

import asyncio
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from tablee.campaign.host import gate
from tablee.web.cookie import seat_in_path

POLICY_VIOLATION = 1008


async def live(socket: WebSocket) -> None:
    key = await run_in_threadpool(seat_in_path, socket)
    if key is None:
        await socket.close(POLICY_VIOLATION)
        return
    await socket.accept()
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def ring(screen: str) -> None:
        # The screen that gave the command is already redrawing.
        if screen != socket.query_params.get("screen"):
            loop.call_soon_threadsafe(changed.set)

    async def announce() -> None:
        with suppress(WebSocketDisconnect):
            while True:
                changed.clear()
                await socket.send_text(str(gate().snapshot(key.campaign).version))
                await changed.wait()

    with gate().listening(key.campaign, ring):
        announcer = asyncio.create_task(announce())
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            announcer.cancel()
