"""Compiles the model of the chip against Unicorn, and loads it."""

import ctypes
import functools
import os
import shlex
import subprocess
import tempfile
from importlib.resources import files
from pathlib import Path

from tools.emulate.errors import Refusal

_SOURCE = Path(__file__).parent / "chip" / "samd51.c"


class Patch(ctypes.Structure):
    """One rectangle of pixels that was sent to the display. Times are in milliseconds."""

    _fields_ = (
        ("began", ctypes.c_double),
        ("ended", ctypes.c_double),
        ("changed_at", ctypes.c_double),  # when a pixel last took a new value; 0 if none did
        ("box", ctypes.c_int32 * 4),  # around the pixels that did
        ("slept", ctypes.c_uint64),  # the cycles for which the processor had slept by then
    )


PatchCallback = ctypes.CFUNCTYPE(None, ctypes.POINTER(Patch))
EraseCallback = ctypes.CFUNCTYPE(None, ctypes.c_double, ctypes.c_char_p, ctypes.c_uint32)
ConsoleCallback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_uint32)


def compile_chip(folder: Path, *options: str) -> Path:
    unicorn = Path(str(files("unicorn")))
    engine = next((unicorn / "lib").glob("libunicorn*.2*"))
    built = folder / "samd51.so"
    compiler = shlex.split(os.environ.get("CC") or "cc")
    command = [*compiler, "-O2", "-shared", "-fPIC", *options, f"-I{unicorn / 'include'}"]
    command += [str(_SOURCE), str(engine), f"-Wl,-rpath,{engine.parent}", "-o", str(built)]
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError:
        raise Refusal(
            f"The emulator needs a C compiler, and {compiler[0]} cannot be run: "
            "install one (on Debian, apt install gcc libc6-dev), or name it in CC."
        ) from None
    if result.returncode:
        raise Refusal(f"The emulator did not compile:\n{result.stderr.strip()}")
    return built


@functools.cache
def library() -> ctypes.CDLL:
    # Compiling takes a second or two, which is not worth a cache that could go stale.
    with tempfile.TemporaryDirectory() as folder:
        loaded = ctypes.CDLL(str(compile_chip(Path(folder))))
    pointer, text, flag = ctypes.c_void_p, ctypes.c_char_p, ctypes.c_bool
    u32, u64 = ctypes.c_uint32, ctypes.c_uint64
    callbacks = PatchCallback, EraseCallback, ConsoleCallback
    for name, result, *arguments in (
        ("board_new", pointer, pointer, text, text, u32, *callbacks),
        ("board_free", None, pointer),
        ("board_power_on", text, pointer, flag),
        ("board_run", text, pointer, u64, u32, ctypes.c_double),
        ("board_cycles", u64, pointer),
        ("board_cycles_asleep", u64, pointer),
        ("board_pixels_sent", u64, pointer),
        ("board_pc", u32, pointer),
        ("board_pixels", pointer, pointer),
        ("board_changes", pointer, pointer),
        ("board_in_deep_sleep", flag, pointer),
        ("board_is_driven_low", flag, pointer, ctypes.c_int),
        ("board_panel_asleep", flag, pointer),
        ("board_drive", pointer, pointer),
        ("board_set_random", None, pointer, text),
        ("board_usb_wanted", u32, pointer, u32),
        ("board_usb_send", None, pointer, u32, text, u32),
        ("board_usb_receive", u32, pointer, u32, text),
        ("board_usb_unplug", None, pointer),
    ):
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    return loaded
