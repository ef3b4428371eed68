"""Writing text into Markdown."""

import re

from compat.errors import printable


def escape_markdown(text: str) -> str:
    """Text that stays text in Markdown. A plain name in backticks stays code, and `snake_case` needs no escapes."""
    special = r"(`[\w.]+`)|[\\`*\[\]|~#$!]|(?<![^\W_])_|_(?![^\W_])|[<>&]|:(?=//)|(?<=www)\."
    entities = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
    return re.sub(special, lambda found: found[1] or entities.get(found[0], f"\\{found[0]}"), printable(text))
