"""What GitHub refuses in a check run, including the rules that its published schema leaves out."""

RUN_KEYS = {
    "name",
    "details_url",
    "external_id",
    "status",
    "started_at",
    "conclusion",
    "completed_at",
    "output",
    "actions",
}
CONCLUSIONS = {"action_required", "cancelled", "failure", "neutral", "success", "skipped", "timed_out"}
ANNOTATION_KEYS = {"path", "start_line", "end_line", "annotation_level", "message"}
BUTTON_LENGTHS = {"label": 20, "identifier": 20, "description": 40}


def problems(fields, creating):
    if wrong := list(_keys("check run", fields, {"name", "head_sha"} if creating else set(), RUN_KEYS)):
        yield from wrong
        return
    if fields.get("status", "queued") not in ("queued", "in_progress", "completed"):
        yield "status is not included in the list"
    if fields.get("conclusion", "success") not in CONCLUSIONS:
        yield "conclusion is not included in the list"
    if "conclusion" not in fields and (fields.get("status") == "completed" or "completed_at" in fields):
        yield "conclusion is required for a completed run"
    if not isinstance(fields.get("external_id", ""), str):
        yield "external_id must be a string"
    if "output" in fields:
        yield from _output(fields["output"])
    if len(fields.get("actions", [])) > 3:
        yield "no more than 3 actions are allowed"
    for button in fields.get("actions", []):
        yield from _keys("action", button, set(BUTTON_LENGTHS), set())
        for key, limit in BUTTON_LENGTHS.items():
            if len(button.get(key, "")) > limit:
                yield f"action {key} is longer than {limit} characters"


def _keys(what, fields, required, optional):
    yield from (f"{what}: {key} wasn't supplied" for key in required - set(fields))
    yield from (f"{what}: {key} is not a permitted key" for key in set(fields) - required - optional)
    yield from (f"{what}: {key} is null" for key, value in fields.items() if value is None)


def _bytes(fields, keys, limit):
    for key in keys:
        if len((fields.get(key) or "").encode(errors="surrogatepass")) > limit:
            yield f"{key} exceeds a maximum bytesize of {limit}"


def _output(output):
    yield from _keys("output", output, {"title", "summary"}, {"text", "annotations", "images"})
    yield from _bytes(output, ("summary", "text"), 65535)
    if len(output.get("annotations", [])) > 50:
        yield "no more than 50 annotations are allowed"
    for annotation in output.get("annotations", []):
        optional = {"start_column", "end_column", "title", "raw_details"}
        yield from list(_keys("annotation", annotation, ANNOTATION_KEYS, optional)) or _annotation(annotation)


def _annotation(annotation):
    yield from _bytes(annotation, ("message", "raw_details"), 64 * 1024)
    start, end = annotation["start_line"], annotation["end_line"]
    columns = [annotation[key] for key in ("start_column", "end_column") if key in annotation]
    if not 1 <= start <= end or any(column < 1 for column in columns):
        yield "annotation lines and columns start at 1 and run forwards"
    if columns and start != end:
        yield "annotation columns need start_line and end_line to be equal"
    if annotation["annotation_level"] not in ("notice", "warning", "failure"):
        yield "annotation_level is not included in the list"
    if len(annotation.get("title", "")) > 255:
        yield "annotation title is longer than 255 characters"
    if not annotation["path"] or not annotation["message"]:
        yield "annotation path and message can't be blank"
    if any(ord(letter) > 0xFFFF for key in ("title", "message", "raw_details") for letter in annotation.get(key, "")):
        yield "annotation doesn't accept 4-byte Unicode"
