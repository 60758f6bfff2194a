import asyncio

from django.core.handlers.asgi import ASGIHandler

from addiction_site import admission


class StuckPages(ASGIHandler):
    async def __call__(self, scope, receive, send):
        if not scope["path"].startswith("/static/"):
            await asyncio.Future()
        await send({"status": 200})


def test_past_the_pages_at_work_a_request_is_refused_in_time_and_files_still_come(monkeypatch):
    monkeypatch.setattr(admission, "_WAIT_SECONDS", 0.01)
    door = admission.Admission(StuckPages())

    async def status_of(path):
        incoming, outgoing = asyncio.Queue(), asyncio.Queue()
        incoming.put_nowait({"type": "http.request"})
        await door({"path": path}, incoming.get, outgoing.put)
        return outgoing.get_nowait()["status"]

    async def statuses():
        stuck = [asyncio.create_task(status_of("/")) for _ in range(12)]
        await asyncio.sleep(0)
        found = [await status_of(path) for path in ("/", "/api/history", "/static/a.css")]
        assert not any(task.done() for task in stuck)
        return found

    assert asyncio.run(statuses()) == [503, 503, 200]
