import pytest

from gdviz.config.keys import clip_keys
from gdviz.config.registries import SCENES

CHOOSERS = {key.name: key for scene in SCENES.values() for key in scene.settings.declared().values() if key.components}


@pytest.mark.parametrize("name", CHOOSERS)
def test_no_components_key_is_missed_by_importing_less(name):
    registry = CHOOSERS[name].components
    assert registry.keys_declared() == [key for component in registry.values() for key in component.keys]
    assert {key.name for key in registry.keys_declared()} <= clip_keys().keys()
