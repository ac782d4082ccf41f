"""Compiles a program of tools/search/, and runs it on all cores."""

import os
import subprocess
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

ROOT = Path(__file__).parent.parent


def compiled(name: str, folder: Path) -> Path:
    """Raises OSError if there is no C++ compiler."""
    folder.mkdir(parents=True, exist_ok=True)
    source, program = ROOT / "tools" / "search" / f"{name}.cpp", folder / name
    changed = max(path.stat().st_mtime for path in source.parent.iterdir())
    if program.exists() and program.stat().st_mtime > changed:
        return program
    compiler = os.environ.get("CXX", "c++")
    if subprocess.run([compiler, "-std=c++17", "-O3", "-o", program, source]).returncode:
        raise OSError(f"{compiler} cannot compile {source.name}")
    return program


def answers(program: Path, jobs: Sequence[str], workers: int | None, title: str) -> Iterator[str]:
    """The line with which the program answers each job's line, in order."""
    own, started = threading.local(), []

    def ask(job: str) -> str:
        if not hasattr(own, "process"):
            pipe = subprocess.PIPE
            own.process = subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True)
            started.append(own.process)
        print(job, file=own.process.stdin, flush=True)
        if not (answer := own.process.stdout.readline()):
            raise OSError(f"{program.name} stopped at {job}")
        return str(answer).strip()

    pool = ThreadPoolExecutor(workers or os.cpu_count())
    try:
        yield from tqdm(pool.map(ask, jobs), title, len(jobs), disable=None if jobs else True)
    finally:
        for process in started:
            process.kill()
        pool.shutdown(cancel_futures=True)
