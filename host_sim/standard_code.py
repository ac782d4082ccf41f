"""Puts back the standard library's `code`, which pdb and pytest import.

CircuitPython fixes the name of the project's code.py, which hides that module in a checkout.
"""

import sys
import sysconfig
from importlib.machinery import SourceFileLoader
from types import ModuleType

_path = sysconfig.get_path("stdlib") + "/code.py"
sys.modules["code"] = _module = ModuleType("code")
_module.__file__ = _path
SourceFileLoader("code", _path).exec_module(_module)
