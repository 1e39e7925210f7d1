"""The HTTP server on its own thread: routing, the request log, injected faults and the contract."""

import asyncio
import contextlib
import json
import threading
import traceback
from dataclasses import dataclass, field

from aiohttp import web

from . import git_http, graph, pages
from .call import GITHUB, Call, Refusal
from .rest import ROUTES


@dataclass
class Request:
    kind: str  # rest, graphql, git or web
    method: str
    path: str  # without the Enterprise prefix
    query: dict
    headers: object = field(repr=False)
    json: object = field(default=None, repr=False)
    status: int | None = None
    injected: bool = False

    def __str__(self):
        return f"{self.method} {self.path}"


class Server:
    def __init__(self, github):
        self.github = github
        self._loop = asyncio.new_event_loop()
        self._runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=0.1)
        self._thread = threading.Thread(target=self._loop.run_forever, name="standin", daemon=True)
        self._thread.start()
        self._run(self._start())
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    def stop(self):
        self._run(self._finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _start(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()

    async def _finish(self):
        await self._runner.cleanup()
        held_up = asyncio.all_tasks() - {asyncio.current_task()}
        for task in held_up:
            task.cancel()
        await asyncio.gather(*held_up, return_exceptions=True)
        await self._loop.shutdown_default_executor()

    def _application(self):
        application = web.Application(client_max_size=64 << 20)
        application[GITHUB] = self.github
        add = application.router.add_route
        prefix, graphql_path = ("/api/v3", "/api/graphql") if self.github.enterprise else ("", "/graphql")
        for method, path, view in ROUTES:
            add(method, prefix + path, self._handler("rest", self._api(view, prefix)))
        add("POST", graphql_path, self._handler("graphql", self._api(graph.answer, prefix)))
        for kind, routes in (("git", git_http.routes), ("web", pages.routes)):
            for route in routes:
                add(route.method, route.path, self._handler(kind, route.handler))
        add("*", "/{anything:.*}", self._handler("rest", self._unknown))
        return application

    async def _unknown(self, request):
        raise Refusal(404, f"Not Found: the stand-in has no route for {request.method} {request.path}")

    def _api(self, view, prefix):
        async def serve(request):
            call = Call(request, await request.read())
            response = call.respond(view(call))
            if self.github.contract:
                self.github.violations += self._breaches(call, response, prefix)
            return response

        return serve

    def _breaches(self, call, response, prefix):
        request, contract = call.request, self.github.contract
        if request.match_info.route.resource.canonical.endswith("/graphql"):
            return contract.check_query(call.json["query"])
        template = request.match_info.route.resource.canonical.removeprefix(prefix)
        answer = json.loads(response.body) if response.content_type == "application/json" else None
        return contract.check_call(request.method, template, call.query, call.json, response.status, answer)

    def _handler(self, kind, serve):
        async def handle(request):
            entry = Request(
                kind, request.method, request.path.removeprefix("/api/v3"), dict(request.query), request.headers
            )
            if request.content_type == "application/json":
                with contextlib.suppress(ConnectionError, ValueError):  # `serve` meets the same, and answers it
                    entry.json = json.loads(await request.read())
            self.github.requests.append(entry)
            fault = self.github.faults.take(str(entry))
            if fault:
                await asyncio.sleep(fault.delay)
                await asyncio.to_thread(fault.hook or (lambda: None))
            entry.injected = bool(fault) and fault.status is not None
            if not entry.injected or fault.landed:
                response = await self._answer(serve, request)
            if entry.injected:
                if fault.status == 0 and request.transport:
                    request.transport.abort()
                response = fault.response() if fault.status else web.Response(status=500)
            entry.status = response.status
            return response

        return handle

    async def _answer(self, serve, request):
        try:
            return await serve(request)
        except Refusal as refusal:
            return refusal.response()
        except ConnectionError:
            return web.Response(status=499)  # the client went away
        except Exception:
            self.github.violations.append(f"the stand-in crashed on {request.path}: {traceback.format_exc()}")
            raise
