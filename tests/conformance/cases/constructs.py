"""The cases of constructs.yml."""

from pathlib import Path

import yaml

_FILE = yaml.safe_load(Path(__file__).with_suffix(".yml").read_text("utf-8"))
STREAMS, STEPS, OPTIONS, FILES = (_FILE[part] for part in ("streams", "steps", "options", "files"))
CASES = _FILE["cases"]
RECORDS = [
    {"stream": stream, "emitted_at": 1000 * data.pop("loaded", 1), "data": data}
    for stream, records in _FILE["records"].items()
    for data in records
]
