"""A scripted model on loopback. It speaks the streaming APIs of Anthropic, OpenAI and Google, a step a turn."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

STOP = "I have finished."


class Tool(NamedTuple):
    """A step that calls a tool. `input` is its arguments, or the text for a freeform tool. Any other step is words."""

    name: str
    input: dict | str


class Model:
    """Plays `steps`, and then says STOP. A step may be a function of the request. `turns` keeps those requests."""

    def __init__(self, steps):
        self.steps, self.turns = list(steps), []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,)).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def step_for(self, request):
        if not request.get("tools"):  # agents also ask for titles and summaries
            return STOP
        self.turns.append(request)
        step = self.steps.pop(0) if self.steps else STOP
        return step(request) if callable(step) else step


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        speak = next((speak for end, speak in _APIS.items() if self.path.split("?")[0].endswith(end)), None)
        if not speak:
            self.send_error(404)
            return
        model = self.server.model
        step = model.step_for(json.loads(body))
        stream = "".join(map(_event, speak(step, f"call_{len(model.turns)}"))).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(stream)))
        self.end_headers()
        self.wfile.write(stream)

    def log_message(self, *_):
        pass


def _event(data):
    if isinstance(data, str):
        return f"data: {data}\n\n"
    name = f"event: {data['type']}\n" if "type" in data else ""
    return f"{name}data: {json.dumps(data)}\n\n"


def _messages(step, id):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{id}", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    if isinstance(step, Tool):
        block, reason = {"type": "tool_use", "id": f"toolu_{id}", "name": step.name, "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step.input)}
    else:
        block, delta, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": step}, "end_turn"
    yield {"type": "message_start", "message": message | {"usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def _responses(step, id):
    if not isinstance(step, Tool):
        item = {"type": "message", "id": id, "role": "assistant", "content": [{"type": "output_text", "text": step}]}
    elif isinstance(step.input, str):
        item = {"type": "custom_tool_call", "call_id": id, "name": step.name, "input": step.input}
    else:
        item = {"type": "function_call", "call_id": id, "name": step.name, "arguments": json.dumps(step.input)}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    yield {"type": "response.created", "response": {"id": id}}
    yield {"type": "response.output_item.added", "output_index": 0, "item": item}
    yield {"type": "response.output_item.done", "output_index": 0, "item": item}
    yield {
        "type": "response.completed",
        "response": {"id": id, "status": "completed", "output": [item], "usage": usage},
    }


def _completions(step, id):
    if isinstance(step, Tool):
        function = {"name": step.name, "arguments": json.dumps(step.input)}
        delta, reason = {"tool_calls": [{"index": 0, "id": id, "type": "function", "function": function}]}, "tool_calls"
    else:
        delta, reason = {"content": step}, "stop"
    yield {"id": id, "choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]}
    yield {"id": id, "choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}
    yield "[DONE]"


def _generate_content(step, _):
    part = {"functionCall": {"name": step.name, "args": step.input}} if isinstance(step, Tool) else {"text": step}
    yield {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


_APIS = {
    "/v1/messages": _messages,
    "/v1/responses": _responses,
    "/v1/chat/completions": _completions,
    ":streamGenerateContent": _generate_content,
}
