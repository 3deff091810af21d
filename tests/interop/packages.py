"""Tries the .deb and the archive, or with `clone` the README's two commands, each in a Debian 12 from debootstrap.

It needs mount and PID namespaces of its own. The window's screenshots are left in build/clean.
"""

from __future__ import annotations

import os
import re
import shutil
import struct
import subprocess
import sys
import time
from pathlib import Path

from checks import ROOT, exit_status, expect
from PIL import Image

WORK = ROOT / "build/clean"
PLAIN = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "DEBIAN_FRONTEND": "noninteractive", "LANG": "C.UTF-8"}


def newest(pattern: str) -> Path:
    files = sorted((ROOT / "build").glob(pattern), key=lambda file: file.stat().st_mtime)
    return files[-1] if files else sys.exit("Run scripts/package first.")


def run(*command: object) -> bool:
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False,
                            env={**os.environ, **PLAIN})
    if result.returncode != 0:
        print((result.stdout + result.stderr)[-3000:])
    return result.returncode == 0


class System:
    """A copy of the bare Debian, with one ordinary user."""

    def __init__(self, name: str) -> None:
        self.name, self.root = name, WORK / name
        if not (run("cp", "-a", WORK / "bare", self.root) and run("chroot", self.root, "useradd", "-m", "user")
                and run("mount", "-t", "proc", "proc", self.root / "proc")):
            sys.exit(f"{self.root} cannot be set up.")
        # An installed Debian has the security suite, which debootstrap leaves out. Only it has our clang-tidy.
        sources = self.root / "etc/apt/sources.list"
        mirror = sources.read_text().split()[1]
        sources.write_text(f"deb {mirror} bookworm main\ndeb {mirror}-security bookworm-security main\n")

    def install(self, *packages: str) -> bool:
        return run("chroot", self.root, "apt-get", "update") and run(
            "chroot", self.root, "apt-get", "install", "-y", "--no-install-recommends", *packages)

    def as_user(self, script: str) -> bool:
        return run("unshare", "--net", "chroot", "--userspec=user:user", self.root, "env", "-i", "HOME=/home/user",
                   "PATH=/usr/bin", "LANG=C.UTF-8", "bash", "-ec", "cd; " + script)

    def check_render(self, prefix: str, when: str = "") -> None:
        done = self.as_user(f"{prefix}/bin/rigsight render {prefix}/share/rigsight/models/rover --out rover")
        endings = {file.suffix for file in (self.root / "home/user/rover").glob("*")}
        expect(done and {".png", ".tiff", ".pcd"} <= endings, f"the {self.name} renders the rover{when}")

    def check_denoiser(self, prefix: str) -> None:
        photo = f"{prefix}/bin/rigsight render {prefix}/share/rigsight/models/rover --sensor camera --samples 2 --out"
        expect(self.as_user(f"{photo} denoised; {photo} noisy --no-denoise; test -s denoised/camera_rgb.png; "
                            "! cmp -s {denoised,noisy}/camera_rgb.png"), f"the {self.name} denoises a photo")

    def check_window(self, prefix: str) -> None:
        alive = self.as_user(
            "Xvfb :9 -screen 0 1500x900x24 -fbdir . -nolisten unix & server=$!; trap 'kill $server $window' EXIT; "
            f"sleep 3; DISPLAY=:9 {prefix}/bin/rigsight {prefix}/share/rigsight/models/rover & window=$!; "
            "sleep 15; kill -0 $window; cp Xvfb_screen0 screen.xwd")
        colours = 0
        if alive:
            dump = (self.root / "home/user/screen.xwd").read_bytes()
            size = struct.unpack_from(">II", dump, 16)
            screen = Image.frombytes("RGB", size, dump[-size[0] * size[1] * 4:], "raw", "BGRX")
            screen.save(WORK / f"{self.name}.png")
            colours = len(set(screen.getdata()))
        # Only rendered pictures bring that many.
        expect(colours > 5000, f"the {self.name} opens the window, which shows {colours} colours")


def check_deb() -> None:
    system = System("deb")
    debs = [shutil.copy(newest(f"{name}_*.deb"), system.root / "tmp")
            for name in ("rigsight", "rigsight-dev", "python3-rigsight")]
    expect(system.install(*(f"/tmp/{Path(deb).name}" for deb in debs)), "the packages install")
    system.check_render("/usr")
    system.check_denoiser("/usr")
    photo = ("-W error -c \"import rigsight; rover = rigsight.open(rigsight.copy_samples() / 'rover'); "
             "noisy, denoised = (rover.render('camera', settings={'render/photo/samples': 2, "
             "'render/photo/denoise': on}).rgb for on in (False, True)); assert (noisy != denoised).any()\"")
    expect(system.as_user(f"python3 {photo}"), "Debian's Python renders a denoised photo")
    wheel = Path(shutil.copy(newest("rigsight-*.whl"), system.root / "tmp")).name
    run("chroot", system.root, "dpkg", "--remove", "python3-rigsight")
    system.install("python3-venv")
    expect(system.as_user(f"python3 -m venv --system-site-packages env; env/bin/pip install --no-index /tmp/{wheel}; "
                          f"env/bin/python {photo}"), "so does the wheel, in a virtual environment")
    system.install("xvfb")
    system.check_window("/usr")
    share = system.root / "usr/share"
    dead = [f"{page.name}: {link}" for page in share.glob("doc/rigsight/**/*.md")
            for link in re.findall(r"\]\(([^)#\s]+)", page.read_text()) if not (page.parent / link).exists()]
    expect(not dead, f"the installed manual has no dead links {dead or ''}")
    expect(run("desktop-file-validate", *share.glob("applications/*Rigsight*")), "the desktop entry is valid")
    expect(run("appstreamcli", "validate", "--no-net",
               *share.glob("metainfo/*Rigsight*")), "the AppStream data is valid")
    project = WORK / "plugin"
    project.mkdir()
    shutil.copy(ROOT / "sdk/template/sensor.cpp", project)
    (project / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(plugin CXX)\nfind_package(Rigsight 0.1 REQUIRED)\n"
        "add_library(sensor MODULE sensor.cpp)\ntarget_link_libraries(sensor Rigsight::plugin)\n")
    expect(run("cmake", "-S", project, "-B", project / "build", f"-DRigsight_DIR={share}/cmake/Rigsight")
           and run("cmake", "--build", project / "build"), "a plugin builds with find_package(Rigsight)")


def check_archive() -> None:
    system = System("archive")
    shutil.copy(newest("rigsight-*.tar.gz"), system.root / "tmp/rigsight.tar.gz")
    system.as_user("mkdir 'any folder'; tar -xf /tmp/rigsight.tar.gz -C 'any folder' --strip-components=1")
    system.check_render("./'any folder'", ", with no X or GL installed")
    system.check_denoiser("./'any folder'")
    sample = "'any folder'/share/rigsight/models/rover/model.sdf"
    expect(system.as_user(f"./'any folder'/bin/rigsight set {sample} --sensor camera camera/image/width=80 2>&1 "
                          "| grep -q edit-installed"), "the archive's samples are not edited in place")
    system.install("xvfb", "libgl1-mesa-dri")
    system.check_window("./'any folder'")


def minutes_in_clone(system: System, command: str, environment: dict[str, str]) -> float:
    """Runs the command in a clone of the last commit."""
    if not (system.root / "root/rigsight").exists():
        run("git", "clone", f"file://{ROOT}", system.root / "root/rigsight")
    start = time.monotonic()
    with open(WORK / f"{system.name}-{command.replace('/', '-')}.log", "w") as log:
        status = subprocess.call(["chroot", system.root, "bash", "-c", f"cd /root/rigsight && {command}"],
                                 stdout=log, stderr=log, env={**PLAIN, "HOME": "/root", **environment})
    minutes = (time.monotonic() - start) / 60
    expect(status == 0, f"{command} passes after {minutes:.1f} minutes; see {log.name}")
    return minutes


def check_clones() -> None:
    """First `.ci/run` from cold, with micromamba and the corpora. Then the README's commands with neither."""
    cold = System("clone-with-micromamba")
    shutil.copy(shutil.which("micromamba") or sys.exit("This needs micromamba."), cold.root / "usr/bin")
    shutil.copy("/etc/ssl/certs/ca-certificates.crt", cold.root / "root/trusted.crt")
    if (shared := ROOT.parent / "shared").is_dir():
        (cold.root / "root/shared").mkdir()
        run("mount", "--bind", "--read-only", shared, cold.root / "root/shared")
    environment = {"MAMBA_SSL_VERIFY": "/root/trusted.crt"}
    expect(minutes_in_clone(cold, ".ci/run", environment) < 60, "that is under an hour")
    minutes_in_clone(cold, "scripts/run", environment)
    plain = System("clone")
    for command in ("scripts/run", "scripts/test"):
        minutes_in_clone(plain, command, {})
    for system in (cold, plain):
        build = system.root / "root/rigsight/build"
        expect((build / "rover/camera_rgb.png").exists(), f"the {system.name} renders the rover")
        expect((build / "lib/rigsight/denoiser").is_dir() == (system is cold), "the denoiser comes with micromamba")


def menu_width(screenshot: Path) -> int:
    bar = Image.open(screenshot).crop((0, 0, 700, 18)).convert("L")
    letters = bar.point(lambda level: 255 if level > 128 else 0).getbbox()
    return int(letters[2]) if letters else 0


def main() -> int:
    of_clone = sys.argv[1] == "clone"
    if not of_clone:
        newest("rigsight_*.deb")
    for name in ["clone", "clone-with-micromamba"] if of_clone else ["deb", "archive", "plugin"]:
        shutil.rmtree(WORK / name, ignore_errors=True)
        (WORK / f"{name}.png").unlink(missing_ok=True)
    WORK.mkdir(parents=True, exist_ok=True)
    if not (WORK / "bare").exists():
        shutil.rmtree(WORK / "unfinished", ignore_errors=True)
        if not run("debootstrap", "--variant=minbase", "bookworm", WORK / "unfinished"):
            return 1
        (WORK / "unfinished").rename(WORK / "bare")
    if of_clone:
        check_clones()
        return exit_status()
    check_archive()
    check_deb()
    # Hinting differs, so pixels cannot be compared. The boxes that stand for missing letters are half as wide again.
    widths = [menu_width(file) for file in WORK.glob("*.png")]
    expect(len(widths) == 2 and 0 < max(widths) < 1.1 * min(widths),
           f"with no fonts installed, the archive's menus are as wide as the deb's: {widths} pixels")
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
