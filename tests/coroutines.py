import asyncio
from concurrent.futures import ThreadPoolExecutor


def awaited(coroutine):
    """In place of `asyncio.run`: the browser tests leave an event loop running in this thread."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, coroutine).result()
