"""Drives the window with a real pointer and keys, and photographs it. scripts/screenshots gives it a display."""

import contextlib
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from PIL import ImageChops, ImageGrab


@dataclass(frozen=True)
class Shot:
    """Each step is a command of xdotool. Places are in pixels of a screen of 1440 by 860."""

    file: str
    steps: tuple[str, ...] = ()
    before: tuple[str, ...] = ()  # the verbs that make the file
    dialog: bool = False  # only the dialog is shown


def click(x: int, y: int) -> str:
    return f"mousemove {x} {y} click 1"


CART = "samples/classic/cart.urdf.xacro"
PROJECT = "samples/classic/cart.rigsight.yaml"
RIG = (f"add {CART} --link base_link --preset realsense-d435 --name front",
       f"duplicate {CART} --device front --repeat 3",
       f"add {CART} --link base_link --preset ouster-os1-64")
DRIVE = ("new --empty world --out yard.sdf", RIG[2],
         f"add {CART} --world yard.sdf --shape box --size 40cm --pose '1.9 0.9 0 0 0 0'",
         f"add {PROJECT} --shape wall --size '6 1.5' --pose '4 0 0 0 0 0'",
         f"set {PROJECT} --model wall material=Bricks",
         f"add {PROJECT} --person walking --pose '3.3 -1.5 0 0 0 90deg'",
         f"route {PROJECT} --waypoints '0 0, 1.2 0, 1.6 1.2, 0.4 1.8'")
SHOTS = {
    "window": Shot("samples/rover/model.sdf", ("key ctrl+3", "key w")),
    "tune": Shot("samples/arm/arm.urdf.xacro", (click(1340, 624), "key ctrl+a", "type 87", "key Return")),
    "silent": Shot("samples/silent/post.rigsight.yaml", ("key ctrl+9",)),
    "migrate": Shot("samples/classic/cart.urdf.xacro", ("key ctrl+m",), dialog=True),
    "record": Shot("samples/parts/parts.rigsight.yaml", ("key ctrl+r", "key ctrl+a", "type dataset", "key Tab"),
                   dialog=True),
    "dataset": Shot("parts", ("key Right",),
                    before=("record samples/parts/parts.rigsight.yaml --out parts --frames 100 --format coco",)),
    "rig": Shot(CART, before=RIG),
    "fit": Shot(CART, ("key alt+t", "key f", "type wall/mcap", "key Return"), dialog=True,
                before=(RIG[0], f"record {CART} --sensor front_depth --frames 5 --format mcap --out wall")),
    "route": Shot(PROJECT, ("key ctrl+3", "key g", "key minus", "key minus", "key minus", "key minus"), before=DRIVE),
    "player": Shot("drive", ("key Right",) * 3,
                   before=(*DRIVE, f"record {PROJECT} --purpose replay --seconds 4 --out drive")),
    "requirements": Shot(CART, ("key ctrl+alt+6", "key ctrl+3", "key minus", "key minus", "key minus"), before=RIG[:2]),
    "detect": Shot("samples/markers/world.sdf", ("key ctrl+alt+1",)),
    "thermal": Shot("samples/rubble/search.rigsight.yaml", ("key ctrl+alt+1",)),
    "road": Shot("samples/roads/lap.rigsight.yaml"),
    "coverage": Shot("samples/arm/arm.urdf.xacro", ("key ctrl+alt+2",)),
    "topics": Shot("samples/underwater/harbour.xml", (click(805, 39),)),
}


def xdotool(command: str) -> str:
    return subprocess.run(["xdotool", *command.split()], check=True, capture_output=True, text=True).stdout


def seconds_busy(process: int) -> float:
    """That its threads have run or waited for a core, so a loaded machine does not make it look idle."""
    total = 0
    for thread in Path(f"/proc/{process}/task").iterdir():
        with contextlib.suppress(OSError):  # it has ended
            total += sum(map(int, (thread / "schedstat").read_text().split()[:2]))
    return total / 1e9


def wait_until_ready(process: int, seconds: float) -> None:
    """Until it has rested for that long, and no more than a text cursor has changed."""
    last, busy = ImageGrab.grab(), seconds_busy(process)
    since = start = time.monotonic()
    while time.monotonic() - since < seconds:
        if time.monotonic() - start > 120:
            sys.exit("the window did not come to rest")
        time.sleep(0.25)
        now, busy_now = ImageGrab.grab(), seconds_busy(process)
        changed = ImageChops.difference(now, last).getbbox()
        if abs(busy_now - busy) > 0.1 or (changed and changed[2] - changed[0] > 4):
            since = time.monotonic()
        last, busy = now, busy_now


def focus_newest_window() -> str:
    """There is no window manager to do it."""
    newest = max(xdotool("search --sync --onlyvisible --maxdepth 1 --classname rigsight").split(), key=int)
    xdotool(f"windowfocus {newest}")
    return newest


def take(shot: Shot, program: str, picture: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        # Neither the user's own settings, nor their ROS domain.
        environment = {"PATH": os.environ["PATH"], "DISPLAY": os.environ["DISPLAY"], "LANG": "C.UTF-8", "HOME": home,
                       "XAUTHORITY": os.environ.get("XAUTHORITY", ""), "XDG_RUNTIME_DIR": home, "ROS_DOMAIN_ID": "199"}
        for verb in ("new --samples", *shot.before):
            subprocess.run([program, *shlex.split(verb)], cwd=home, env=environment, check=True, capture_output=True)
        with subprocess.Popen([program, shot.file], cwd=home, env=environment) as window:
            try:
                main_window = focus_newest_window()
                wait_until_ready(window.pid, 2)
                for step in shot.steps:
                    focus_newest_window()
                    xdotool(step)
                    wait_until_ready(window.pid, 1)
                xdotool("mousemove 700 5")
                wait_until_ready(window.pid, 3)
                if window.poll() is not None:
                    sys.exit(f"the window ended before {picture.name} was taken")
                newest = focus_newest_window()
                if shot.dialog == (newest == main_window):
                    sys.exit(f"{picture.name} would show {'no' if shot.dialog else 'a'} dialog")
                geometry = xdotool(f"getwindowgeometry --shell {newest}")
                place = dict(line.split("=") for line in geometry.split())
                x, y, width, height = (int(place[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))
                ImageGrab.grab((x, y, x + width, y + height) if shot.dialog else None).save(picture, optimize=True)
            finally:
                window.terminate()


def main() -> None:
    program, folder, *names = sys.argv[1:]
    if unknown := set(names) - set(SHOTS):
        sys.exit(f"there is no picture named {', '.join(sorted(unknown))}; there are {', '.join(SHOTS)}")
    for name in names or SHOTS:
        take(SHOTS[name], program, Path(folder) / f"{name}.png")
        print(Path(folder) / f"{name}.png", flush=True)


if __name__ == "__main__":
    main()
