"""Small mappings, written for one test."""

from textwrap import dedent

PACKAGE = "package: {name: shop, hub: example/shop, versions: {from: 1.0.0, below: 2.0.0}}\n"


def write_mapping(parent, streams, contract, rules):
    """A mapping folder from the YAML under `streams`, that under the contract's `tables`, and the whole rules."""
    folder = parent / "shop"
    folder.mkdir(exist_ok=True)
    heading = "format: 1\nconnector: source-shop\nversion: 1.0.0\n"
    (folder / "streams.yml").write_text(heading + _under("streams", streams))
    (folder / "contract.yml").write_text("format: 1\n" + PACKAGE + _under("tables", contract))
    (folder / "rules.yml").write_text("format: 1\n" + dedent(rules).lstrip("\n"))
    return folder


def _under(key, text):
    return f"{key}:\n" + "".join(f"  {line}\n" for line in dedent(text).strip().splitlines())
