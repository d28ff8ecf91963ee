"""A network between the browser and the server, on loopback, that can be slow, held or cut."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, target, delay=0.0):
        self.port, self.delay = urlsplit(target).port, delay
        self.is_up, self.writers, self.loop = True, set(), asyncio.new_event_loop()
        self.flowing = asyncio.Event()
        self.flowing.set()

    def __enter__(self):
        ready = threading.Event()
        self.thread = threading.Thread(target=self.loop.run_until_complete, args=[self._run(ready)])
        self.thread.start()
        ready.wait()
        return self

    def __exit__(self, *_):
        self.cut()
        self.loop.call_soon_threadsafe(self.closed.set)
        self.thread.join()
        self.loop.close()

    def cut(self):
        self.is_up = False
        for writer in [*self.writers]:
            self.loop.call_soon_threadsafe(writer.transport.abort)

    @contextmanager
    def paused(self):
        """As with a paused server: connections stay open, and not a byte passes either way."""
        self.loop.call_soon_threadsafe(self.flowing.clear)
        try:
            yield
        finally:
            self.loop.call_soon_threadsafe(self.flowing.set)

    async def _run(self, ready):
        self.closed = asyncio.Event()
        async with await asyncio.start_server(self._connect, "127.0.0.1") as listener:
            self.address = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
            ready.set()
            await self.closed.wait()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _connect(self, near_in, near_out):
        with suppress(OSError):
            far_in, far_out = await asyncio.open_connection("127.0.0.1", self.port)
            self.writers |= {near_out, far_out}
            if self.is_up:
                await asyncio.gather(self._carry(near_in, far_out), self._carry(far_in, near_out))
            far_out.close()
        near_out.close()

    async def _carry(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**20):
                await asyncio.sleep(self.delay)
                await self.flowing.wait()
                if writer.is_closing():
                    break
                writer.write(data)
        writer.close()
