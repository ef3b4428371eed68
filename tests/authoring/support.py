"""The invented shop that the authoring tests work on."""

import json
import re
import shlex
import shutil
from pathlib import Path

from click.testing import CliRunner

from compat.cli import main
from tests.support.needs import ROOT

SHOP = Path(__file__).parent / "shop"
CATALOG, PACKAGE = SHOP / "catalog.json", SHOP / "package"


def run(command):
    """Runs a command line in this process. An exception that would be a traceback is raised."""
    return CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text, f"{path} has no {old!r}"
    Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")


def walkthrough():
    """The code blocks of the numbered steps in CONTRIBUTING.md, as language, file and text."""
    steps = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8").partition("## 1.")[2]
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", steps, re.MULTILINE | re.DOTALL)


def apply_block(language, path, text):
    if language != "diff":
        Path(path).write_text(text, encoding="utf-8")
        return
    for hunk in text.split("\n\n"):
        old, new = ("\n".join(line[1:] for line in hunk.splitlines() if line[0] == sign) for sign in "-+")
        edit(path, old, new)


def finished_shop(folder):
    """The mapping that the walk-through ends with, in a folder of its own."""
    assert run(f"new shop --catalog {CATALOG} --package {PACKAGE} --source-version 2.1.0 --out {folder}").exit_code == 0
    for language, path, text in walkthrough():
        if path:
            apply_block(language, folder / path.replace("mappings/shop/", "").replace("/shop/", "/"), text)
    return folder


def package_copy(folder):
    return Path(shutil.copytree(PACKAGE, folder))


def add_table(package, name, *columns):
    """Adds a table whose staging model selects these `name:type` columns."""
    pairs = [column.split(":") for column in columns]
    listed = ", ".join(f'{{"name": "{column}", "datatype": dbt.type_{type}()}}' for column, type in pairs)
    (package / f"macros/get_{name}_columns.sql").write_text(
        f"{{% macro get_{name}_columns() %}}{{{{ return([{listed}]) }}}}{{% endmacro %}}"
    )
    (package / f"models/staging/tmp/stg_shop__{name}_tmp.sql").write_text(
        f"select * from {{{{ source('shop', '{name}') }}}}"
    )
    (package / f"models/staging/stg_shop__{name}.sql").write_text(
        f"with fields as (select {{{{ fill_staging_columns(get_{name}_columns()) }}}} "
        f"from {{{{ ref('stg_shop__{name}_tmp') }}}}) select {', '.join(column for column, _ in pairs)} from fields"
    )
    edit(package / "models/staging/src_shop.yml", "tables: [", f"tables: [{{name: {name}}}, ")


def json_schema(shape):
    """A field's schema from its shape as streams.yml would have it."""
    if isinstance(shape, dict):
        return {"type": "object", "properties": {name: json_schema(inner) for name, inner in shape.items()}}
    if isinstance(shape, list):
        return {"type": "array", "items": json_schema(shape[0])}
    formats = {"timestamp": "date-time", "date": "date"}
    return {"type": "string", "format": formats[shape]} if shape in formats else {"type": shape}


def write_catalog(path, **streams):
    """The shop's catalog with these streams added, or these fields added to its streams. None removes a field."""
    listed = {stream["name"]: stream for stream in json.loads(CATALOG.read_text())["streams"]}
    for name, fields in streams.items():
        schema = listed.setdefault(name, {"name": name, "json_schema": {"properties": {}}})["json_schema"]
        for field, shape in fields.items():
            if shape is None:
                del schema["properties"][field]
            else:
                schema["properties"][field] = json_schema(shape)
    path.write_text(json.dumps({"streams": list(listed.values())}))
    return path
