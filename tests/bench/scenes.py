"""Writes the worlds that the benchmark times, beside a copy of the yard."""

from __future__ import annotations

import copy
import math
import random
import shutil
import xml.etree.ElementTree as ET
from collections.abc import Callable
from pathlib import Path

YARD = Path(__file__).resolve().parent / "yard"
WAREHOUSE = "aws-robomaker-small-warehouse-world"


def write_variant(folder: Path, name: str, change: Callable[[ET.Element], None]) -> None:
    tree = ET.parse(folder / "world.sdf")
    change(tree.getroot()[0])
    tree.write(folder / name)


def only_sensor(name: str) -> Callable[[ET.Element], None]:
    def change(world: ET.Element) -> None:
        for link in world.iter("link"):
            for sensor in link.findall("sensor"):
                if sensor.get("name") != name:
                    link.remove(sensor)
    return change


def spread_sensors(world: ET.Element) -> None:
    """A centimetre apart, so that no two share a ray."""
    for number, sensor in enumerate(world.iter("sensor")):
        ET.SubElement(sensor, "pose").text = f"0 {number / 100} 0 0 0 0"


def tenfold(place: Callable[[int, float, float], tuple[float, float]]) -> Callable[[ET.Element], None]:
    """Adds nine copies of each object, where `place` puts them."""
    def change(world: ET.Element) -> None:
        for model in [each for each in world.findall("model") if each.get("name") not in ("ground", "rig")]:
            for number in range(1, 10):
                twin = copy.deepcopy(model)
                twin.set("name", f"{model.get('name')}_copy_{number}")
                pose = twin.findall("pose")[0]
                x, y, *rest = (pose.text or "").split()
                pose.text = " ".join([*map(str, place(number, float(x), float(y))), *rest])
                world.append(twin)
    return change


def write_swarm(folder: Path) -> None:
    """500 labelled primitives that tumble through a 6 m cube, over a floor, and two cameras that see them all."""
    draw = random.Random(1)
    models = []
    motion = []
    for number in range(500):
        radius, length = draw.uniform(0.08, 0.25), draw.uniform(0.15, 0.5)
        round_sizes = f"<radius>{radius}</radius><length>{length}</length>"
        shape = [f"<box><size>{2 * radius} {2 * radius} {length}</size></box>",
                 f"<sphere><radius>{radius}</radius></sphere>", f"<cylinder>{round_sizes}</cylinder>",
                 f"<cone>{round_sizes}</cone>", f"<capsule>{round_sizes}</capsule>"][number % 5]
        colour = " ".join(f"{draw.random():.2f}" for _ in range(3))
        models.append(f'<model name="prim_{number}"><link name="link"><visual name="visual"><geometry>{shape}'
                      f"</geometry><material><diffuse>{colour} 1</diffuse></material></visual></link>"
                      '<plugin filename="gz-sim-label-system" name="gz::sim::systems::Label">'
                      f"<label>{1 + number % 5}</label></plugin></model>")
        poses = [[draw.uniform(-3, 3), draw.uniform(-3, 3), draw.uniform(0.5, 6.5),
                  *(draw.uniform(-1, 1) for _ in range(3))] for _ in range(4)]
        keys = ", ".join(f"{{time: {time}, pose: {pose}}}" for time, pose in enumerate([*poses, poses[0]]))
        motion.append(f"  - {{model: prim_{number}, loop: true, keyframes: [{keys}]}}\n")
    cameras = "".join(
        f'<sensor name="camera_{number}" type="rgbd_camera"><pose>{-9 * math.cos(yaw)} {-9 * math.sin(yaw)} 5 0 0.2 '
        f"{yaw}</pose><update_rate>30</update_rate><camera><horizontal_fov>1.5</horizontal_fov><image>"
        "<width>1280</width><height>720</height></image><clip><near>0.1</near><far>100</far></clip></camera></sensor>"
        for number, yaw in enumerate((0, 2)))
    tree = ET.parse(folder / "world.sdf")
    world = tree.getroot()[0]
    for model in world.findall("model"):
        if model.get("name") != "ground":
            world.remove(model)
    world.extend(ET.fromstring(text) for text in
                 [*models, f'<model name="rig"><link name="link">{cameras}</link></model>'])
    tree.write(folder / "swarm.sdf")
    (folder / "swarm.rigsight.yaml").write_text("version: 1\nmodel: swarm.sdf\nmotion:\n" + "".join(motion))


def write_lidar(folder: Path, warehouse: Path) -> None:
    (folder / "lidar.sdf").write_text(
        '<sdf version="1.11"><model name="rig"><link name="link"><sensor name="lidar" type="gpu_lidar"><lidar><scan>'
        "<horizontal><samples>1024</samples><min_angle>-3.1385</min_angle><max_angle>3.1385</max_angle></horizontal>"
        "<vertical><samples>64</samples><min_angle>-0.3927</min_angle><max_angle>0.3927</max_angle></vertical></scan>"
        "<range><min>0.3</min><max>100</max></range><noise><type>gaussian</type><stddev>0.01</stddev></noise>"
        "</lidar></sensor></link></model></sdf>")
    (folder / "warehouse").symlink_to(warehouse)
    (folder / "lidar.rigsight.yaml").write_text(
        "version: 1\nmodel: lidar.sdf\nworld: warehouse/worlds/small_warehouse.world\npaths: [warehouse/models]\n"
        "placement: [1, -2, 1, 0, 0, 0]\n")


def write_all(folder: Path, corpus: Path) -> None:
    shutil.copytree(YARD, folder, dirs_exist_ok=True)
    write_variant(folder, "colour.sdf", only_sensor("camera"))
    write_variant(folder, "depth.sdf", only_sensor("depth"))
    write_variant(folder, "apart.sdf", spread_sensors)
    # Behind the rig, so that the picture is the same; and among the others, so that only its size is.
    write_variant(folder, "tenfold.sdf", tenfold(lambda n, x, y: (-x - 30 * (n % 3), y + 50 * ((n - 1) // 3 - 1))))
    write_variant(folder, "crowded.sdf", tenfold(lambda n, x, y: (x + 0.4 * (n % 3) + 0.2, y + 0.4 * (n // 3) - 0.4)))
    (folder / "moving.rigsight.yaml").write_text(
        "version: 1\nmodel: world.sdf\nmotion:\n  - model: rig\n    loop: true\n    keyframes:\n"
        "      - {time: 0, pose: [0, 0, 5, 0, 0.35, 0]}\n      - {time: 1, pose: [0.3, 0.3, 5, 0, 0.35, 0.05]}\n"
        "      - {time: 2, pose: [0, 0, 5, 0, 0.35, 0]}\n")
    write_swarm(folder)
    if (corpus / WAREHOUSE).is_dir():
        write_lidar(folder, (corpus / WAREHOUSE).resolve())
