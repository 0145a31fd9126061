"""The two WebSockets: a page's requests and news, and a browser's microphone."""

import asyncio
from contextlib import suppress

from fastapi.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.errors import CompanionError
from companion.web.handler import reply
from companion.web.host import Host
from companion.web.hub import Page, encoded

PATIENCE = 10.0
"""Seconds that a page may leave its messages unread before it is dropped."""

_TRY_AGAIN_LATER = 1013
_REFUSED = 1008
_LONGEST_DEVICE = 64


async def serve_page(socket: WebSocket, host: Host) -> None:
    query = socket.query_params
    page = Page(socket.state.phone, query.get("device", "")[:_LONGEST_DEVICE], "screen" in query)
    await socket.accept()
    if not host.hub.has_room_for(page):
        await socket.close(_TRY_AGAIN_LATER, "Too many pages are open. Close one.")
        return
    host.hub.join(page)
    work = (_write(socket, page), _read(socket, page, host), page.dismissed.wait())
    tasks = [asyncio.create_task(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        host.part_with(page)


async def _write(socket: WebSocket, page: Page) -> None:
    # Starlette raises RuntimeError for a socket that has closed in the meantime.
    with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
        while True:
            text = await page.next_message()
            async with asyncio.timeout(PATIENCE):
                await socket.send_text(text)


async def _read(socket: WebSocket, page: Page, host: Host) -> None:
    """Each request gets one reply, in order, and after the state that it led to."""
    while (message := await socket.receive())["type"] == "websocket.receive":
        text = message.get("text") or message.get("bytes") or ""
        answer = await run_in_threadpool(reply, host, page, text)
        await host.hub.refresh()
        page.post("reply", encoded("reply", answer))
        await page.caught_up()


async def serve_microphone(socket: WebSocket, host: Host, rate: int) -> None:
    await socket.accept()
    try:
        pushed = await run_in_threadpool(host.audio_input.connect_browser, rate)
    except CompanionError as error:
        await socket.close(_REFUSED, str(error)[:100])
        return
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            pushed.push(message.get("bytes") or b"")
    finally:
        host.audio_input.disconnect_browser(pushed)
