"""`table`: no kernel pays for another's variables, and functions pay a load for each address."""

from ...model import Module
from .. import frames
from ..plan import Options, Plan

RULE = "Each kernel packs all that it reaches into its own struct, and functions look addresses up by kernel id."


def plan(module: Module, options: Options) -> Plan:
    begun = frames.start(module, options)
    return frames.finish(begun, dict.fromkeys(frames.called(begun), "table"))
