"""The process that runs notebooks: ``python -m lecturekit.grading.worker fork|once NEEDS...``.

It imports what the sets need, once. With ``fork`` it then forks a clean child for each notebook;
with ``once`` it serves one notebook itself. Requests and replies are lines of JSON.
"""

import contextlib
import ctypes
import gc
import json
import os
import pkgutil
import signal
import sys
from typing import Any

import psutil

from lecturekit.grading.runner import LENT
from lecturekit.grading.session import Session

MOST_FILE_BYTES = 100_000_000


def preload(needs: list[str]) -> None:
    """Pay for imports and compiling here, where no student's clock is running."""
    for name in needs:
        with contextlib.suppress(Exception):  # the cell that needs it will report it
            pkgutil.resolve_name(name)
    if trees := sys.modules.get("lecturekit.trees"):
        trees.warm_up()


def send(replies: int, **message: Any) -> None:
    os.write(replies, f"\n{json.dumps(message)}\n".encode())


def serve(session: Session, requests: int, replies: int) -> None:
    """Answer requests for one notebook, until the grader ends this process."""
    me, opened = psutil.Process(), False
    if sys.platform != "win32":
        import resource

        for limit, most in [(resource.RLIMIT_FSIZE, MOST_FILE_BYTES), (resource.RLIMIT_CORE, 0)]:
            with contextlib.suppress(ValueError):  # it is lower already
                resource.setrlimit(limit, (most, most))
    send(replies, id="ready", pid=me.pid)
    for line in os.fdopen(requests, "rb"):
        opened = opened or line.startswith(b'{"step": "open"')
        if not opened:  # left in the pipe for a predecessor that died
            continue
        request = json.loads(line)
        result = getattr(session, request["step"])(*request["arguments"])
        if os.getpid() != me.pid:  # the cell forked
            return
        send(replies, id=request["id"], result=result, memory=me.memory_info().rss)


def fork_for_ever(session: Session, requests: int, replies: int) -> None:
    """Keep one clean child waiting, and clear up after each. This path is for Linux."""
    if sys.platform != "linux":
        raise OSError("Workers fork only on Linux.")
    grader = os.getppid()
    ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER: orphans come back to us

    def sweep() -> None:
        while strays := psutil.Process().children(recursive=True):
            for stray in strays:
                with contextlib.suppress(psutil.Error):
                    stray.kill()
            with contextlib.suppress(ChildProcessError):
                os.wait()

    def leave_if_orphaned(*_: object) -> None:
        if os.getppid() != grader:
            sweep()
            os._exit(0)

    signal.signal(signal.SIGALRM, leave_if_orphaned)
    signal.setitimer(signal.ITIMER_REAL, 0.5, 0.5)
    gc.freeze()  # or each child's collector would copy every page
    while True:
        if (child := os.fork()) == 0:
            try:
                os.setsid()
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                serve(session, requests, replies)
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        sweep()
        send(replies, id="ended")


def main(mode: str, *needs: str) -> None:
    requests, replies = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    session = Session()
    preload(list(needs))
    os.dup2(nowhere, 2)
    for name in LENT:
        os.environ.pop(name, None)
    (fork_for_ever if mode == "fork" else serve)(session, requests, replies)


if __name__ == "__main__":
    main(*sys.argv[1:])
