"""A small world whose images follow from geometry, and the command line to compare with."""

import math
import os
import subprocess
from pathlib import Path

import pytest

import rigsight

ROOT = Path(__file__).resolve().parents[2]
# The cameras have 100x80 pixels and a focal length of 100. The red cube's face is 2 m ahead and 1 m wide.
LENS = (f"<camera><horizontal_fov>{2 * math.atan(0.5)}</horizontal_fov>"
        "<image><width>100</width><height>80</height></image></camera>")
WORLD = f"""<sdf version="1.9"><world name="test">
  <!-- mine -->
  <scene><background>0 0 0</background></scene>
  <model name="cube"><pose>2.5 0 0 0 0 0</pose>
    <link name="body"><visual name="v"><geometry><box><size>1 1 1</size></box></geometry>
      <material><diffuse>0 0 0 1</diffuse><emissive>1 0 0 1</emissive></material></visual></link>
    <plugin filename="gz-sim-label-system" name="gz::sim::systems::Label"><label>3</label></plugin>
  </model>
  <model name="rig"><link name="base"/>
    <link name="head">
      <sensor name="camera" type="camera"><update_rate>10</update_rate>{LENS}</sensor>
      <sensor name="depth" type="depth_camera"><update_rate>10</update_rate>{LENS}</sensor>
      <sensor name="imu" type="imu"><update_rate>50</update_rate></sensor>
      <sensor name="lidar" type="gpu_lidar"><update_rate>10</update_rate><lidar>
        <scan><horizontal><samples>3</samples><min_angle>-1</min_angle><max_angle>1</max_angle></horizontal></scan>
        <range><min>0.1</min><max>9</max></range></lidar></sensor>
    </link>
    <joint name="pan" type="revolute"><parent>base</parent><child>head</child>
      <axis><xyz>0 0 1</xyz><limit><lower>-1</lower><upper>1</upper></limit></axis></joint>
  </model>
</world></sdf>
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "XDG_CONFIG_HOME", "XDG_STATE_HOME":
        monkeypatch.setenv(name, str(tmp_path / name))


@pytest.fixture
def world():
    Path("world.sdf").write_text(WORLD)
    return rigsight.open("world.sdf")


@pytest.fixture
def samples():
    return rigsight.copy_samples()


@pytest.fixture
def command():
    program = os.environ.get("RIGSIGHT", ROOT / "build/bin/rigsight")
    return lambda *words: subprocess.run([program, *map(str, words)], check=True, capture_output=True, text=True).stdout
