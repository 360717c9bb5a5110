"""Reading clang's command line."""

from collections.abc import Iterator, Sequence

GPU_FLAGS = ("--offload-arch", "--amdgpu-target", "--cuda-gpu-arch")
KEEP_CALLS = "--hipcc-func-supp"  # hipcc's flag for not inlining everything


def targets_in(flags: Sequence[str]) -> list[str]:
    names = (name for value in values_of(flags, *GPU_FLAGS) for name in value.split(","))
    return [name for name in dict.fromkeys(names) if name not in ("", "native")]


def values_of(flags: Sequence[str], *options: str) -> Iterator[str]:
    """What is given to any of the options, as `-option value` or `-option=value`."""
    for flag, following in zip(flags, [*flags[1:], ""], strict=False):
        option, equals, value = flag.partition("=")
        if option in options:
            yield value if equals else following


def without_gpus(flags: Sequence[str]) -> list[str]:
    kept = []
    for previous, flag in zip(["", *flags], flags, strict=False):
        if previous not in GPU_FLAGS and flag.partition("=")[0] not in GPU_FLAGS:
            kept.append(flag)
    return kept
