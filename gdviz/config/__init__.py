"""YAML or Python keywords to frozen, validated clips."""

from gdviz.config.load import Config, build_settings, load_config
from gdviz.config.manual import reference
from gdviz.config.models import Settings
from gdviz.config.schema import json_schema

__all__ = ["Config", "Settings", "build_settings", "json_schema", "load_config", "reference"]
