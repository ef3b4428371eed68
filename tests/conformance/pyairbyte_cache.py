"""Has PyAirbyte load a cache. It runs in PyAirbyte's own environment, and is also the source that PyAirbyte reads.

The working folder holds `messages.json`: the protocol messages for each of a source's commands.
"""

import json
import shlex
import sys
from pathlib import Path


def answer(command):
    for message in json.loads(Path("messages.json").read_text("utf-8"))[command]:
        print(json.dumps(message))


def load():
    import airbyte

    program = Path("source.sh").absolute()
    program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, __file__])} "$1"\n')
    program.chmod(0o700)
    source = airbyte.get_source("source-fixture", {}, streams="*", local_executable=program)
    source.read(airbyte.DuckDBCache(db_path="cache.duckdb"), write_strategy="append")


if __name__ == "__main__":
    answer(sys.argv[1]) if sys.argv[1:] else load()
