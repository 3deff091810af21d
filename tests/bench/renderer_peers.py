"""Times Open3D's ray caster or MuJoCo's renderer on the yard, and prints the rate as JSON.

It runs in the environment that compare.py installs. MuJoCo needs a display.
"""

from __future__ import annotations

import argparse
import json
import math
import time
import xml.etree.ElementTree as ET
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mujoco
import numpy as np
import open3d
from PIL import Image

Renderer = Callable[[float], Any]  # from the camera's sideways shift, in metres, to an image


def numbers(element: ET.Element, path: str) -> list[float]:
    return [float(word) for word in element.findtext(path, "").split()]


@dataclass(frozen=True)
class Camera:
    position: list[float]
    pitch: float
    width: int
    height: int
    focal: float  # pixels

    @staticmethod
    def of(rig: ET.Element) -> Camera:
        (width,), (height,), (fov,) = (numbers(rig, f".//{tag}") for tag in ("width", "height", "horizontal_fov"))
        pose = numbers(rig, "pose")
        return Camera(pose[:3], pose[4], int(width), int(height), width / 2 / math.tan(fov / 2))

    def optical_axes(self) -> Any:
        """Right, down and forward, as rows."""
        sin, cos = math.sin(self.pitch), math.cos(self.pitch)
        return np.array([[0, -1, 0], [-sin, 0, -cos], [cos, 0, -sin]])


def triangles_of(model: ET.Element, folder: Path) -> Any:
    """In the world's frame. Round shapes get Open3D's default tessellation, which is coarse."""
    make = open3d.geometry.TriangleMesh
    shape = model.findall(".//geometry/*")[0]
    radius, length = (float(shape.findtext(tag, "1")) for tag in ("radius", "length"))
    scale = np.ones(3)
    if shape.tag == "mesh":
        mesh = open3d.io.read_triangle_mesh(str(folder / shape.findtext("uri", "")))
        scale = np.array(numbers(shape, "scale"))
    elif shape.tag in ("box", "plane"):
        mesh = make.create_box().translate([-0.5] * 3)
        scale = np.array([*numbers(shape, "size"), 0.001][:3])
    elif shape.tag == "cone":
        mesh = make.create_cone(radius, length).translate([0, 0, -length / 2])
    elif shape.tag == "cylinder":
        mesh = make.create_cylinder(radius, length)
    else:
        mesh = make.create_sphere(radius)
        scale = np.array(numbers(shape, "radii") or scale)
    vertices = np.asarray(mesh.vertices) * scale
    if shape.tag == "capsule":
        vertices[:, 2] += np.sign(vertices[:, 2]) * length / 2
    pose = numbers(model, "pose")
    turn = open3d.geometry.get_rotation_matrix_from_zyx(pose[:2:-1])
    return (vertices @ turn.T + pose[:3]).astype(np.float32), np.asarray(mesh.triangles).astype(np.uint32)


def open3d_depth(models: list[ET.Element], camera: Camera, folder: Path) -> Renderer:
    scene = open3d.t.geometry.RaycastingScene()
    for model in models:
        scene.add_triangles(*map(open3d.core.Tensor, triangles_of(model, folder)))
    intrinsics = np.array([[camera.focal, 0, camera.width / 2], [0, camera.focal, camera.height / 2], [0, 0, 1]])

    def render(shift: float) -> Any:
        extrinsics = np.eye(4)
        extrinsics[:3, :3] = camera.optical_axes()
        extrinsics[:3, 3] = -camera.optical_axes() @ np.add(camera.position, [0, shift, 0])
        rays = scene.create_rays_pinhole(open3d.core.Tensor(intrinsics), open3d.core.Tensor(extrinsics),
                                         camera.width, camera.height)
        return scene.cast_rays(rays)["t_hit"].numpy()
    return render


def mujoco_image(models: list[ET.Element], camera: Camera, folder: Path, depth: bool) -> Renderer:
    spec = mujoco.MjSpec()
    spec.visual.quality.offsamples = 0 if depth else 4
    for model in models:
        vertices, faces = triangles_of(model, folder)
        mesh = spec.add_mesh(name=model.get("name"), uservert=vertices.ravel(), userface=faces.ravel().astype(int))
        mesh.inertia = mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL
        spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=mesh.name, contype=0, conaffinity=0,
                                rgba=numbers(model, ".//diffuse") or [1, 1, 1, 1])
    spec.worldbody.add_light(directional=True, pos=[0, -25, 40], dir=[0.4, 0.5, -0.77],
                             castshadow=not depth)
    right, down, _ = camera.optical_axes()
    spec.worldbody.add_camera(pos=camera.position, xyaxes=[*right, *-down],
                              fovy=math.degrees(2 * math.atan(camera.height / 2 / camera.focal)))
    compiled = spec.compile()
    data = mujoco.MjData(compiled)
    renderer = mujoco.Renderer(compiled, camera.height, camera.width)
    if depth:
        renderer.enable_depth_rendering()

    def render(shift: float) -> Any:
        compiled.cam_pos[0] = np.add(camera.position, [0, shift, 0])
        mujoco.mj_forward(compiled, data)
        renderer.update_scene(data, 0)
        return renderer.render()
    return render


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=("open3d-depth", "mujoco-depth", "mujoco-colour"))
    parser.add_argument("world", type=Path)
    parser.add_argument("--image", type=Path, help="receives the first frame, to check the view")
    options = parser.parse_args()
    models = ET.parse(options.world).findall("world/model")
    camera = Camera.of(next(model for model in models if model.get("name") == "rig"))
    models = [model for model in models if model.get("name") != "rig"]
    if options.peer == "open3d-depth":
        render = open3d_depth(models, camera, options.world.parent)
    else:
        render = mujoco_image(models, camera, options.world.parent, options.peer == "mujoco-depth")
    first = render(0)
    if options.image:
        Image.fromarray(first).save(options.image)
    frames, start = 0, time.monotonic()
    while (seconds := time.monotonic() - start) < 4:
        frames += 1
        render(frames / 1000)
    print(json.dumps({"fps": frames / seconds}))


if __name__ == "__main__":
    main()
