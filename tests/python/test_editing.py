import json
import math
import os
import pickle
from pathlib import Path

import numpy as np
import pytest

import rigsight


def test_saving_changes_only_the_edited_text(world):
    before = Path("world.sdf").read_text()
    world.set("camera", {"camera/image/width": np.int64(320), "camera/image/height": 200})
    assert world.render("camera").rgb.shape == (200, 320, 3) and Path("world.sdf").read_text() == before
    assert pickle.loads(pickle.dumps(world)).diff() == world.diff() != ""
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    world.save()
    assert Path("../world.sdf").read_text() == before.replace(">100</width><height>80<", ">320</width><height>200<", 1)


def test_a_failed_edit_changes_nothing_and_says_where(world):
    with pytest.raises(rigsight.Error) as raised:
        world.set("camera", {"camera/image/height": 50, "camera/image/width": -3})
    error = pickle.loads(pickle.dumps(raised.value))
    assert (Path(error.file).name, error.line, error.code) == ("world.sdf", 11, "value-invalid")
    assert world.diff() == ""
    world.set("camera", {"camera/horizontal_fov": "90deg"})
    assert world.settings("camera")["camera/horizontal_fov"] == pytest.approx(math.pi / 2)
    world.undo()
    assert world.diff() == ""


def test_errors_in_a_file_are_raised_and_its_warnings_issued(world):
    text = Path("world.sdf").read_text()
    Path("bad.sdf").write_text(text.replace("2.5 0 0", "far 0 0"))
    with pytest.raises(rigsight.Error, match="bad.sdf:4: "):
        rigsight.open("bad.sdf")
    with pytest.warns(rigsight.ProblemWarning):
        assert rigsight.open("bad.sdf", allow_errors=True).problems[0].line == 4
    Path("lacking.sdf").write_text(text.replace("<box><size>1 1 1</size></box>", "<mesh><uri>gone.stl</uri></mesh>"))
    with pytest.warns(rigsight.ProblemWarning, match="gone.stl"):
        rigsight.open("lacking.sdf")


def test_a_shared_value_needs_permission():
    Path("robot.urdf.xacro").write_text("""<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">
      <xacro:arg name="rate" default="5"/><link name="base"/>
      <xacro:macro name="imu" params="name"><gazebo reference="base"><sensor name="${name}" type="imu">
        <update_rate>$(arg rate)</update_rate><topic>one</topic></sensor></gazebo></xacro:macro>
      <xacro:imu name="a"/><xacro:imu name="b"/></robot>""")
    robot = rigsight.open("robot.urdf.xacro", args={"rate": 7}, world="none")
    assert [sensor.update_rate for sensor in robot.sensors] == [7, 7]
    with pytest.raises(rigsight.Error, match=r"allow=\['shared'\]"):
        robot.set("a", {"topic": "two"})
    robot.set("a", {"topic": "two"}, allow="shared")
    assert robot.settings("b")["topic"] == "two"


def test_devices_are_added_listed_and_removed(world):
    assert "realsense-d435" in rigsight.presets()
    assert world.add_device("realsense-d435", "base", name="front", pose=[1, 0, 0], streams="depth") == ["front_depth"]
    world.set("front", {"depth": "424x240@90"})
    world.set("cube", {"colour": [0.7, 0.7, 0.7]})
    assert np.nanmedian(world.render("front_depth").depth[100:140, 190:230]) == pytest.approx(1, abs=0.01)
    assert [(device.name, device.preset) for device in world.devices][-1] == ("front", "realsense-d435")
    world.remove("front")
    world.add_sensor("thermal_camera", "base", name="heat")
    assert [sensor.name for sensor in world.sensors] == ["heat", "camera", "depth", "imu", "lidar"]
    assert world.render("heat").temperature[0, 0] == pytest.approx(288.15, abs=0.01)


def test_check_export_and_coverage_agree_with_the_command_line(samples, command):
    file = Path("samples/classic/cart.urdf.xacro").resolve()
    cart = rigsight.open(file)
    assert [each.code for each in cart.check()] == [
        each["code"] for each in json.loads(command("check", file, "--json"))["problems"]]
    assert any(problem.severity == "error" for problem in cart.check("harmonic"))
    assert cart.export("classic-ros1", out="snippets") == command("export", file, "--target", "classic-ros1")
    assert any(Path("snippets").iterdir())
    verdict = json.loads(command("coverage", file, "--object", "20cm", "--within", 2, "--save",
                                 "--json"))["requirement"]
    assert 0 < cart.coverage(0.2, within=2).covered == verdict["covered"] < 1
    assert [(each.covered, bool(each)) for each in cart.requirements()] == [(verdict["covered"], False)]
    cart.add_device("ouster-os0-64", "base_link")
    assert cart.requirements()[0].covered > verdict["covered"]
