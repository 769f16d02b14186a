"""The pool, struck at the worst moments. Each script has a process of its own, as it might hang."""

import subprocess
import sys

import pytest

from baldwin_lab.batch.execution.processes import DIED
from baldwin_lab.batch.execution.workers import local

START = """
import os, pickle, threading, time
from baldwin_lab.batch.storage.files import Stopped
from baldwin_lab.batch.execution.workers import local

def answer_by_half(then):
    threading.Timer(0.5, then).start()
    os.write(4, pickle.dumps(("result", bytes(1000)))[:500])  # a worker's pipe for answers
    time.sleep(600)
"""


def run_script(text):
    done = subprocess.run(
        [sys.executable, "-c", START + text], capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="cuts a POSIX pipe's message short")
def test_a_worker_that_dies_in_mid_answer_is_noticed():
    script = """
try:
    with local(2) as workers:
        list(workers.each(answer_by_half, [lambda: os._exit(9)]))
except Stopped as error:
    print(error)
"""
    assert run_script(script) == DIED + "\n"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_in_mid_answer_stops_at_once_and_leaves_no_thread():
    script = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it

def interrupt():
    os.kill(os.getppid(), signal.SIGINT)
    time.sleep(600)

try:
    with local(2) as workers:
        list(workers.each(answer_by_half, [interrupt]))
except KeyboardInterrupt:
    print(threading.active_count())
"""
    assert run_script(script) == "1\n"


def test_what_workers_print_is_not_lost(capfd):
    with local(2) as workers:
        list(workers.each(print, "abc"))
    assert sorted("".join(capfd.readouterr().err.split())) == list("abc")


def test_an_error_comes_back_with_the_workers_traceback():
    def divide(number):
        return 1 / number

    with pytest.raises(ZeroDivisionError, match="in divide"), local(2) as workers:
        list(workers.each(divide, [1, 0]))
