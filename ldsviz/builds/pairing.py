"""Which kernel of an old build is which of a new one, and likewise for their variables."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import PurePath
from typing import Any, TypeVar

from ..gpus import processor
from ..inputs.together import name_in_source
from ..support.labels import stem, words
from .build import Build, Kernel

Item = TypeVar("Item")
Pair = tuple[Item | None, Item | None]  # old and new
_FILE_HASH = re.compile(r"(\.|__)(intern|static|anon)(\.|__)[0-9a-f]+$")  # clang gives it to a static kernel


def gpu_of(kernel: Kernel) -> str:
    return processor(kernel.target or "")


def symbol_of(kernel: Kernel) -> str:
    """Without what stands for its file: a report's number for a namesake, and the hash that -fgpu-rdc adds."""
    return _FILE_HASH.sub("", name_in_source(kernel.kernel))


def _roots(build: Build) -> list[tuple[str, ...]]:
    """The folders that its paths may be relative to, deepest first. An early survey does not say which it was of."""
    if build.folder is not None:
        return [PurePath(build.folder).parts]
    files = [kernel.file for kernel in build.kernels] + [file for file, _ in build.unread]
    common = tuple(os.path.commonprefix([PurePath(file).parent.parts for file in files]))
    return [common[:depth] for depth in range(len(common), -1, -1)]


def _below(file: str, root: tuple[str, ...]) -> str:
    return "/".join(PurePath(file).parts[len(root) :]) or file


def relative(file: str, folder: str | None) -> str:
    return _below(file, PurePath(folder or "").parts)


def with_relative_paths(old: Build, new: Build) -> list[Build]:
    """Each without its own folder: the one that lets the most kernels meet."""

    def places(build: Build) -> dict[tuple[str, ...], set[tuple[str, str]]]:
        return {root: {(_below(k.file, root), k.kernel) for k in build.kernels} for root in _roots(build)}

    old_places = places(old)
    new_places = places(new)
    choices = [(old_root, new_root) for old_root in old_places for new_root in new_places]
    old_root, new_root = max(choices, key=lambda roots: len(old_places[roots[0]] & new_places[roots[1]]))
    builds = []
    for build, root in ((old, old_root), (new, new_root)):
        kernels = [kernel._replace(file=_below(kernel.file, root)) for kernel in build.kernels]
        builds.append(replace(build, kernels=kernels, folder=str(PurePath(*root))))
    return builds


class Pairing:
    """Pairs two lists in rounds, each of which takes from what the earlier ones left."""

    def __init__(self, old: Sequence[Any], new: Sequence[Any]):
        self.old = old
        self.new = new
        self.partner: dict[int, int] = {}  # from a place in `new` to one in `old`
        self.taken: set[int] = set()

    def _groups(self, key: Callable[[Any], Hashable]) -> Iterator[tuple[list[int], list[int]]]:
        olds = defaultdict(list)
        for place, item in enumerate(self.old):
            if place not in self.taken:
                olds[key(item)].append(place)
        news = defaultdict(list)
        for place, item in enumerate(self.new):
            if place not in self.partner:
                news[key(item)].append(place)
        return ((olds[shared], news[shared]) for shared in news if shared in olds)

    def _join(self, old: int, new: int) -> None:
        if old not in self.taken and new not in self.partner:
            self.partner[new] = old
            self.taken.add(old)

    def by_key(self, key: Callable[[Any], Hashable]) -> None:
        for olds, news in self._groups(key):
            for old, new in zip(olds, news, strict=False):
                self._join(old, new)

    def by_likeness(self, key: Callable[[Any], Hashable], name: Callable[[Any], str]) -> None:
        """Names that differ only in template arguments or parameters, the most alike first."""
        for olds, news in self._groups(lambda item: (key(item), stem(name(item)))):
            old_words = {place: Counter(words(name(self.old[place]))) for place in olds}
            scored = []
            for new in news:
                mine = Counter(words(name(self.new[new])))
                for old, theirs in old_words.items():
                    likeness = (mine & theirs).total() / max((mine | theirs).total(), 1)
                    scored.append((-likeness, new, old))
            for _, new, old in sorted(scored):
                self._join(old, new)

    def pairs(self) -> list[Pair[Any]]:
        pairs: list[Pair[Any]] = []
        for place, item in enumerate(self.new):
            pairs.append((self.old[self.partner[place]] if place in self.partner else None, item))
        return pairs + [(item, None) for place, item in enumerate(self.old) if place not in self.taken]


def pair_kernels(old: Build, new: Build) -> list[Pair[Kernel]]:
    """By path, GPU and name; then by name in a file that moved, as each does in a Triton cache; then by name alone."""
    has_several_gpus = old.has_several_gpus or new.has_several_gpus
    has_files = all(kernel.file for kernel in [*old.kernels, *new.kernels])

    def gpu(kernel: Kernel) -> str:
        return gpu_of(kernel) if has_several_gpus else ""

    def home(kernel: Kernel) -> tuple[str, str]:
        return PurePath(kernel.file).stem if has_files else "", gpu(kernel)

    def tuning(kernel: Kernel) -> tuple[int | None, ...]:
        return kernel.num_warps, kernel.num_stages

    # Where only its size tells a kernel from its namesakes, the smallest meets the smallest.
    size = attrgetter("total_bytes")
    pairing = Pairing(sorted(old.kernels, key=size), sorted(new.kernels, key=size))
    pairing.by_key(lambda kernel: (kernel.file, kernel.target, kernel.kernel))
    pairing.by_key(lambda kernel: (kernel.file, gpu(kernel), kernel.kernel))
    pairing.by_key(lambda kernel: (kernel.file, gpu(kernel), symbol_of(kernel)))
    pairing.by_key(lambda kernel: (home(kernel), symbol_of(kernel), tuning(kernel), kernel.total_bytes))
    pairing.by_key(lambda kernel: (home(kernel), symbol_of(kernel), tuning(kernel)))
    pairing.by_key(lambda kernel: (home(kernel), symbol_of(kernel)))
    pairing.by_key(lambda kernel: (gpu(kernel), symbol_of(kernel)))
    pairing.by_likeness(lambda kernel: (kernel.file, gpu(kernel)), symbol_of)
    pairing.by_likeness(home, symbol_of)
    pairing.by_likeness(gpu, symbol_of)
    # Back into the builds' own order.
    place = {id(kernel): number for number, kernel in enumerate([*old.kernels, *new.kernels])}
    return sorted(pairing.pairs(), key=lambda pair: place[id(pair[1] or pair[0])])


def without_unread(build: Build, other: Build) -> Build:
    """A kernel was neither added nor removed if its file could not be read on the other side."""
    unread = {relative(file, other.folder) for file, _ in other.unread} - {kernel.file for kernel in other.kernels}
    return replace(build, kernels=[kernel for kernel in build.kernels if kernel.file not in unread])
