"""Loading a connector: its mapping, the user's settings and their catalog."""

from collections.abc import Mapping
from pathlib import Path

from compat.bundle import bundled
from compat.errors import error, similar
from compat.mapping.catalog import Catalog, read_catalog
from compat.mapping.folder import read_mapping
from compat.mapping.model import validate
from compat.mapping.overrides import apply_overrides
from compat.mapping.settings import Config, Layout, Settings, path_of, read_config
from compat.mapping.text import span_of
from compat.plan.history import Known
from compat.plan.planner import plan
from compat.plan.table import Connector


def load(
    connector: str | Path,
    *,
    config: str | Path | Config | None = None,
    schema: str | None = None,
    database: str | None = None,
    prefix: str | None = None,
    layout: Layout | None = None,
    catalog: str | Path | Catalog | None = None,
    history_schema: str | None = None,
    options: Mapping[str, object] | None = None,
) -> Connector:
    """Loads a bundled connector, or a mapping folder. Arguments win over `config`, a `compat.yml`."""
    mapping = read_mapping(connector)
    config = read_config(config) if isinstance(config, str | Path) else config
    if config and mapping.name not in config.connectors:
        for name in config.connectors.keys() - set(bundled()):
            if (hint := similar(name, [mapping.name])) and "similar" in hint:
                raise error("unknown-connector", f"there is no connector `{name}`", span_of(name), hint)
    settings = config.settings(mapping.name) if config else Settings()
    given = {
        "schema": schema,
        "database": database,
        "prefix": prefix,
        "layout": layout,
        "history_schema": history_schema,
    }
    flags = validate(Settings, {name: value for name, value in given.items() if value is not None})
    changes = {name: getattr(flags, name) for name in flags.model_fields_set}
    changes["options"] = settings.options | {name: str(value) for name, value in (options or {}).items()}
    settings = settings.model_copy(update=changes)
    if catalog is None and settings.catalog:
        catalog = path_of(settings.catalog)
    if isinstance(catalog, str | Path):
        catalog = read_catalog(catalog)
    return plan(apply_overrides(mapping, settings), settings, config=config, catalog=catalog)


def replan(
    connector: Connector,
    *,
    settings: Settings | None = None,
    catalog: Catalog | None = None,
    history: Known | None = None,
) -> Connector:
    """The same connector for other settings, or with more known about the user's tables."""
    return plan(
        connector.mapping,
        settings or connector.settings,
        config=connector.config,
        catalog=catalog or connector.catalog,
        history=connector.history if history is None else history,
    )


def loaded(connector: str | Path | Connector) -> Connector:
    return connector if isinstance(connector, Connector) else load(connector)
