"""From a config's keys to its clips: merge the defaults, expand the lists, validate, name."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count, product
from math import prod
from typing import Any

from gdviz.config import checks, clip_names, cues, placeholders, sweeps, traps
from gdviz.config.faults import Faults, Place
from gdviz.config.keys import TOP_ONLY, known, known_to_any_scene, member_keys, members_key, scene_keys
from gdviz.config.labels import with_excused_labels
from gdviz.config.merging import merge
from gdviz.config.reader import TOO_MANY_CLIPS
from gdviz.config.registries import SCENES
from gdviz.config.settings import Members, Problems, Settings
from gdviz.config.tree import Keys
from gdviz.core import limits
from gdviz.core.key import Key
from gdviz.core.kinds import Misread, choice
from gdviz.core.messages import shown


@dataclass(frozen=True)
class TypedClip:
    """A clip's settings, with the keys that they were read from, so that a fault can name its line."""

    settings: Settings
    keys: Keys


class Resolver:
    """Goes on past a fault wherever it can, so that one pass finds them all."""

    def __init__(self, overrides: Keys, faults: Faults, has_table: bool = False) -> None:
        self.overrides, self.faults, self.has_table = overrides, faults, has_table
        self.total = 0

    def clips(self, typed: Keys) -> list[TypedClip]:
        top = known_to_any_scene(typed, "a config", self.faults, TOP_ONLY)
        defaults = top.without(TOP_ONLY)
        entries = self.entries(top, "clips", "- scene: ...") if "clips" in top else [Keys(top.place)]
        if len(entries) > limits.CLIPS:
            raise self.too_many(top.places["clips"])
        clips: list[TypedClip] = []
        scenes = set()
        for entry in entries:
            own = known_to_any_scene(entry, "a clip", self.faults)
            if scene := self.scene(defaults, own):
                scenes.add(scene)
                # Without `clips`, the top level is the clip, and a key of another scene is a mistake.
                itself = known(own if "clips" in top else defaults, scene_keys(scene), f"scene {scene}", self.faults)
                expanded = list(self.expand(scene, merge(scene, defaults, own, self.overrides), own))
                self.report(itself, checks.unread_keys(itself.without(self.overrides), [c.settings for c in expanded]))
                clips += expanded
        for key, place in self.overrides.places.items():
            if scenes and key not in TOP_ONLY and not any(key in scene_keys(scene) for scene in scenes):
                self.faults.add(place, key, "no clip of this config has that key.")
        excused = with_excused_labels([(clip.settings, clip.keys) for clip in clips])
        return self.with_unique_names([TypedClip(each, clip.keys) for each, clip in zip(excused, clips, strict=True)])

    def entries(self, keys: Keys, key: str, example: str) -> list[Keys]:
        advice = f"expected a list of sets of keys, each starting with a dash, such as '{example}'."
        if isinstance(keys[key], Keys) and keys[key]:
            self.faults.add(keys[key].place, key, advice)
            return []
        if not isinstance(keys[key], list) or not keys[key]:
            self.faults.add(keys.places[key], key, advice)
            return []
        for index, entry in enumerate(keys[key]):
            if not isinstance(entry, Keys):
                fix = traps.mistyped_key(f"- {entry}") or f"found {shown(entry)}, but {advice}"
                self.faults.add(keys.place_of(key, index), key, fix)
        return [entry for entry in keys[key] if isinstance(entry, Keys)]

    def scene(self, defaults: Keys, own: Keys) -> str | None:
        for keys in (self.overrides, own, defaults):
            if keys.get("scene") is not None:
                try:
                    return str(choice(SCENES).read(keys["scene"]))
                except ValueError as error:
                    self.faults.add(keys.places["scene"], "scene", str(error))
                    break
        else:
            self.faults.add(own.place, "scene", f"missing. Add 'scene:' with one of {', '.join(SCENES)}.")
        # The other values can still be checked, as the scene that has most of their keys would.
        typed = [*defaults, *own]
        guess = max(SCENES, key=lambda scene: sum(key in scene_keys(scene) for key in typed))
        keys = merge(guess, defaults, own, self.overrides)
        keys.put("scene", guess, own.place)
        if members := members_key(guess):
            keys = keys.without({members.name})
        for variant in self.variants(guess, self.with_lists(guess, keys)):
            self.validate(guess, variant, scene_keys(guess))
        return None

    def with_lists(self, scene: str, keys: Keys) -> Keys:
        """The keys with each range written out as its list."""
        keys = keys.only(keys)
        for name, key in scene_keys(scene).items():
            if sweeps.takes_range(key) and isinstance(keys.get(name), Keys):
                try:
                    keys[name] = sweeps.values_of(keys[name], key)
                except ValueError as error:
                    self.faults.add(keys.places[name], name, str(error))
                    del keys[name]
        return keys

    def variants(self, scene: str, keys: Keys) -> Iterator[Keys]:
        """One set of keys for each combination of the values in lists."""
        swept = sweeps.swept(scene, keys)
        lists = [key for key in swept if keys[key]]
        for key in set(swept) - set(lists):
            self.faults.add(keys.places[key], key, "the list is empty. Give a value, or remove the key.")
        if prod(len(keys[key]) for key in lists) > limits.CLIPS:
            raise self.too_many(keys.places[lists[-1]])
        for indices in product(*(range(len(keys[key])) for key in lists)):
            variant = keys.without(swept)
            variant.places = dict(keys.places)  # They include the places of members' own keys.
            for key, index in zip(lists, indices, strict=True):
                if keys[key][index] is None:
                    self.faults.add(keys.place_of(key, index), key, "the list has an empty item. Remove it.")
                else:
                    variant.put(key, keys[key][index], keys.place_of(key, index))
            yield variant

    def expand(self, scene: str, keys: Keys, own: Keys) -> Iterator[TypedClip]:
        keys = self.with_lists(scene, keys)
        swept, sweep = sweeps.swept(scene, keys), sweeps.values_swept(scene, keys)
        if members := members_key(scene):
            keys = self.with_members(scene, members, keys)
        self.report(keys, SCENES[scene].settings.missing_keys(scene, keys, self.has_table))
        for variant in self.variants(scene, keys):
            self.total += 1
            if self.total > limits.CLIPS:
                raise self.too_many(keys.place)
            settings = self.validate(scene, variant, scene_keys(scene)).changed(sweep=sweep)
            texts = {}
            # A placeholder whose key is at fault has been reported through that key.
            is_sound = settings.given.keys() >= variant.keys()
            for key in (key for key in placeholders.TEMPLATES if key in variant and is_sound):
                try:
                    texts[key] = placeholders.filled(settings, key)
                except ValueError as error:
                    self.faults.add(variant.places[key], key, str(error))
            if "name" not in texts:
                variant.pop("name", None)
                texts["name"] = clip_names.default_name(settings, texts.get("title"), own, swept)
            yield TypedClip(_with_texts(settings, texts), variant)

    def with_members(self, scene: str, key: Members[Settings], keys: Keys) -> Keys:
        """The clip's keys, with each member resolved to complete settings. Here a list gives members, not clips."""
        shared, swept = keys.without({key.name}), sweeps.swept(scene, keys)
        entries = self.entries(keys, key.name, key.example) if key.name in keys else [Keys(keys.place)]
        if key.name not in keys and not swept:
            sweepable = " or ".join(name for name, each in scene_keys(scene).items() if each.is_swept)
            self.faults.add(keys.place_of("scene"), key.name, f"missing. Add '{key.name}:', or a list of {sweepable}.")
        members: list[Settings] = []
        places: dict[str, Place] = {}
        for entry in entries:
            own = known(entry, member_keys(scene), f"a {key.noun}", self.faults, scene)
            if "name" in own:  # A member has no files of its own to name.
                own.put("label", own.get("label", own["name"]), own.places["name"])
                own = own.without({"name"})
            merged = shared.only(shared)
            merged.take(own, own.without(self.overrides))
            merged.put("scene", key.scene, keys.place)
            merged = self.with_lists(scene, merged.only(name for name in merged if merged[name] is not None))
            for variant in self.variants(scene, merged):
                member = self.validate(key.scene, variant, {**scene_keys(scene), **member_keys(scene)})
                members.append(member.changed(sweep=sweeps.values_swept(scene, merged)))
                places |= {key.of_member(name, len(members)): place for name, place in variant.places.items()}
                if len(members) > key.most:
                    message = f"a {scene} has a limit of {key.most} {key.name}."
                    self.faults.add(keys.place_of(key.name), key.name, message)
                    raise self.faults.error()
        whole = shared.without(swept)
        whole.put(key.name, tuple(members), keys.place_of(key.name))
        whole.places = keys.places | whole.places | places
        return whole

    def validate(self, scene: str, keys: Keys, declared: Mapping[str, Key[Any]]) -> Settings:
        """The settings, less any key that is at fault."""
        given = {}
        for name, typed in keys.items():
            try:
                given[name] = declared[name].kind.read(typed)
            except ValueError as error:
                faults = error.faults if isinstance(error, Misread) else [((), str(error))]
                for steps, message in faults:
                    if name not in self.faults.explained:
                        self.faults.add(keys.place_of(name, *steps), name, message)
        settings = SCENES[scene].settings(**given)
        keys.places |= cues.places(keys)
        self.report(keys, checks.conflicts(settings))
        return settings

    def with_unique_names(self, clips: list[TypedClip]) -> list[TypedClip]:
        taken: dict[str, TypedClip] = {}
        for clip in (clip for clip in clips if "name" in clip.keys):
            name, place = clip.settings.name, clip.keys.places["name"]
            if problem := clip_names.name_problem(name):
                self.faults.add(place, "name", problem)
            elif (first := taken.setdefault(clip_names.folded_file_name(name), clip)) is not clip:
                self.faults.add(place, "name", f"two clips are named {shown(name)}{_name_advice(first, clip)}")
        unique = []
        for clip in clips:
            if "name" not in clip.keys:
                base = clip.settings.name
                numbered = (f"{base}-{number}" if number > 1 else base for number in count(1))
                name = next(name for name in numbered if clip_names.folded_file_name(name) not in taken)
                clip = TypedClip(_with_texts(clip.settings, {"name": name}), clip.keys)
                taken[clip_names.folded_file_name(name)] = clip
            unique.append(clip)
        return unique

    def report(self, keys: Keys, problems: Problems) -> None:
        for key, message in problems:
            self.faults.add(keys.places.get(key, keys.place), key, message)

    def too_many(self, place: Place) -> Exception:
        self.faults.add(place, None, TOO_MANY_CLIPS)
        return self.faults.error()


def _with_texts(settings: Settings, texts: dict[str, str]) -> Settings:
    """Members carry their clip's name, title and notes too."""
    if key := members_key(settings.scene):
        settings = settings.changed(**{key.name: tuple(member.changed(**texts) for member in settings.members)})
    return settings.changed(**texts)


def _name_advice(first: TypedClip, second: TypedClip) -> str:
    case = "" if first.settings.name == second.settings.name else " (letter case does not count)"
    if first.keys.place == second.keys.place:
        for key in sweeps.sweepable(first.settings.scene):
            if first.settings.value(key) != second.settings.value(key):
                return f"{case}. Add {{{key}}} to the name."
    if line := first.keys.place.line:
        return f"{case}. Rename this one or the one on line {line}, or remove one."
    return f"{case}. Rename this one, or remove one."
