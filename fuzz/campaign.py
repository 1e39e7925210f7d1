"""Fuzz one reader with atheris, for some seconds of CPU time.

It goes on past a failure, and keeps the shortest input for each kind in `.fuzz/READER/failures.json`.
"""

import ast
import json
import os
import random
import signal
import sys
import time
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["scopegate"]):
    from fuzz.readers import READERS, SAMPLES

ROOT = Path(__file__).parent.parent
LONGEST_INPUT = 600
MOST_SEEDS = 1_000
PUMPED_CHARACTERS = 6_000
PUMPED_SHARE = 0.5  # of the time
SUSPECT_SECONDS = 0.01
HANG_SECONDS = 2


class Hang(BaseException):
    """A reader has run for too long. No `except Exception` in it can swallow this."""


class Campaign:
    def __init__(self, name, seconds):
        self.name, self.reader, self.seconds = name, READERS[name], seconds
        self.folder = ROOT / ".fuzz" / name
        self.failures, self.runs, self.pumped_seconds = {}, 0, 0.0
        self.started = time.process_time()

    def seed(self):
        """Start from the strings of the reader's tests. The first byte of an input picks the variant."""
        files = [file for glob in self.reader.seeds.split() for file in (ROOT / "tests").glob(glob)]
        nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text())))
        strings = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
        texts = [text for text in strings if len(text) > 8] + SAMPLES.get(self.name, [])
        seeds = [(number, text) for text in texts for number in range(len(self.reader.variants))]
        corpus = self.folder / "corpus"
        corpus.mkdir(parents=True, exist_ok=True)
        for index, (number, text) in enumerate(random.sample(seeds, min(len(seeds), MOST_SEEDS))):
            (corpus / f"seed-{index}").write_bytes(bytes([number]) + text.encode(errors="replace"))
        return corpus

    def test(self, data):
        spent = time.process_time() - self.started
        if spent > self.seconds:
            self.finish(spent)
        if data:
            self.runs += 1
            variant, text = self.reader.variants[data[0] % len(self.reader.variants)], data[1:].decode(errors="replace")
            self.time_of(variant, (text, "", ""), 0)
            if text and self.pumped_seconds < PUMPED_SHARE * spent:
                self.pump(variant, text)

    def pump(self, variant, text):
        """Repeat a slice of the text, and see whether four times as much of it takes over ten times as long."""
        started = time.process_time()
        start = random.randrange(len(text))
        end = start + random.choice((1, 1, 2, 3, 5, 8, 20, 60))
        parts = text[:start], text[start:end], text[end:]
        times = PUMPED_CHARACTERS // len(parts[1])
        short = self.time_of(variant, parts, times)
        longer = (self.time_of(variant, parts, 4 * times, limit=HANG_SECONDS + 10 * short) for _ in range(2))
        if short > SUSPECT_SECONDS and all(seconds > 10 * short for seconds in longer):
            self.time_of(variant, parts, 16 * times, limit=8 * short)  # cut short, to learn where the time goes
        self.pumped_seconds += time.process_time() - started

    def time_of(self, variant, parts, times, limit=HANG_SECONDS):
        """Read a text with its middle part repeated. Returns the CPU seconds, or 0 after a failure."""
        started = time.process_time()
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, limit)
            try:
                self.reader.run(variant, parts[0] + parts[1] * times + parts[2])
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        except (Exception, Hang) as error:
            self.record(error, {"variant": variant, "parts": parts, "times": times})
            return 0
        return time.process_time() - started

    def record(self, error, case):
        frames = traceback.extract_tb(error.__traceback__)
        place = [frame for frame in frames if frame.filename.startswith(str(ROOT / "scopegate"))] or frames
        is_hang = isinstance(error.__cause__ or error, Hang)  # one that passes through C code arrives as a SystemError
        if is_hang and place[-1].filename.endswith("code/parsing.py"):
            return  # several grammars are known to be slow on some text, and the gate has a limit for that
        kind = f"{type(error).__name__} at {os.path.relpath(place[-1].filename, ROOT)}:{place[-1].lineno}"
        if kind not in self.failures or len(repr(case)) < len(repr(self.failures[kind])):
            self.failures[kind] = case
            self.save()

    def save(self):
        (self.folder / "failures.json").write_text(json.dumps(self.failures, indent=1))

    def finish(self, spent):
        self.save()
        print(f"{self.name}: {spent:.0f} s of CPU, {self.runs:,} inputs, {len(self.failures)} kinds of failure")
        print("".join(f"  {kind}\n" for kind in self.failures), end="", flush=True)
        os._exit(bool(self.failures))  # libFuzzer has no way to end by CPU time


def _hang(_, frame):
    if any("importlib" in each.f_code.co_filename for each, _ in traceback.walk_stack(frame)):
        signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)  # instrumenting a module is no fault of the input
    else:
        raise Hang


def main(name, seconds):
    campaign = Campaign(name, int(seconds))
    signal.signal(signal.SIGVTALRM, _hang)
    corpus = campaign.seed()
    os.dup2(os.open(campaign.folder / "log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    options = [f"-max_len={LONGEST_INPUT}", "-verbosity=0", f"-artifact_prefix={campaign.folder}/"]
    atheris.Setup([name, str(corpus), *options], campaign.test)
    with atheris.instrument_imports(include=["scopegate"]):  # much of scopegate is imported when it is first used
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
