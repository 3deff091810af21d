import inspect
import math
import os
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import rigsight

ENDLESS = {"render/photo/samples": 60000, "render/photo/denoise": False}


def test_ctrl_c_stops_a_long_render_while_other_threads_run(samples):
    rover = rigsight.open("samples/rover")
    # The timer's thread could not send the signal if the render held the GIL.
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        rover.render("camera", settings=ENDLESS)
    assert rover.render("camera").rgb.any()


def test_a_missing_denoiser_is_a_warning(samples):
    code = "import rigsight; rigsight.open('samples/rover').render('camera', settings={'render/photo/samples': 1})"
    environment = {**os.environ, "RIGSIGHT_DENOISER": "none"}
    result = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
    assert "Open Image Denoise is not installed" in result.stderr


def test_children_that_are_forked_straight_after_a_render_can_render(samples):
    rover = rigsight.open("samples/rover")
    rover.set("camera", {"camera/image/width": 160, "camera/image/height": 120})
    for _ in range(20):
        expected = rover.render("camera").rgb
        if (child := os.fork()) == 0:
            signal.alarm(60)
            os._exit(0 if np.array_equal(rover.render("camera").rgb, expected) else 1)
        assert os.waitpid(child, 0)[1] == 0


@pytest.mark.filterwarnings("ignore")
def test_bad_arguments_raise_and_never_crash(world):
    values = [None, "", "camera", "cube", "pan", "a\0b", "\udc80", -1, 1 << 70, math.nan, math.inf, 0, b"x", [], [1, 2],
              [math.nan] * 3, np.zeros((4, 4)), {}, {1: 2}, {"pan": math.nan}, {"update_rate": object()},
              {"camera/image/width": 1e9}, {"": ""}, {"record/frames": -1}, object(), world]
    scenes = []
    dataset = rigsight.Dataset(world, frames=1, edit=lambda scene, index: scenes.append(scene))
    dataset[0]
    calls = [rigsight.open, rigsight.Dataset, rigsight.Model, dataset.__getitem__, dataset.all_sensors] + [
        method for owner in (world, scenes[0]) for name, method in inspect.getmembers(owner, inspect.ismethod)
        if not name.startswith("_")]
    chance = random.Random(1)
    refused = 0
    for call in calls * 60:
        arguments = {name: chance.choice(values) for name, parameter in inspect.signature(call).parameters.items()
                     if parameter.default is parameter.empty or chance.random() < 0.2}
        try:
            call(**arguments)
        except (rigsight.Error, TypeError, ValueError, IndexError) as error:
            assert getattr(error, "code", "") != "internal", (call, arguments)
            refused += 1
    assert refused > len(calls) * 30


def test_it_loads_no_qt_and_ends_cleanly_while_a_thread_renders(samples):
    script = ("import rigsight, threading, time\nrover = rigsight.open('samples/rover')\n"
              "def loop():\n    while True: rover.render('camera').depth\n"
              "threading.Thread(target=loop, daemon=True).start()\ntime.sleep(0.3)\n"
              "assert 'libQt' not in open('/proc/self/maps').read()")
    environment = {name: os.environ[name] for name in ("LD_PRELOAD", "ASAN_OPTIONS") if name in os.environ}
    environment["PYTHONPATH"] = str(Path(rigsight.__file__).parents[1])
    assert subprocess.run([sys.executable, "-B", "-c", script], env=environment, check=False).returncode == 0
