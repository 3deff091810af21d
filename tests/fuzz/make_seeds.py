"""Gathers each parser's seeds in FOLDER/files/PARSER, and their inputs for libFuzzer in FOLDER/corpus/PARSER.

    make_seeds.py RIGSIGHT FOLDER

The seeds are those in `seeds/`, small samples of the project, and binary files that are made here.
"""

from __future__ import annotations

import shutil
import sqlite3
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SAMPLES = {
    "model": ["models/silent/post.urdf", "models/underwater/harbour.xml", "models/underwater/auv.urdf"],
    "road": ["models/roads/circuit.road.yaml", "models/roads/tiny/parking.road.yaml"],
    "preset": ["resources/presets/realsense-d435.yaml", "resources/presets/ouster-os1-64.yaml"],
    "command": ["tests/fuzz/seeds/project/cart.urdf"],
    "stl": ["tests/data/reference/rgbd/assets/wedge.stl"],
    "collada": ["tests/data/reference/rgbd/assets/spike.dae"],
}
WORLD = """<sdf version="1.9"><world name="w"><model name="crate"><pose>3 0 0 0 0 0</pose><link name="l">
<visual name="v"><geometry><box><size>1 1 1</size></box></geometry></visual></link>
<plugin filename="gz-sim-label-system" name="gz::sim::systems::Label"><label>1</label></plugin></model>
<model name="rig"><link name="l">
<sensor name="c" type="camera"><camera><image><width>16</width><height>12</height></image></camera></sensor>
<sensor name="s" type="gpu_lidar"><lidar><scan><horizontal><samples>9</samples></horizontal></scan>
<range><max>9</max></range></lidar></sensor>
</link></model></world></sdf>"""
IMAGE = "uint32 height\nuint32 width\nstring encoding\nuint8 is_bigendian\nuint32 step\nuint8[] data\n"
STAMPED_IMAGE = ("\n" + "=" * 80 + "\nMSG: ").join([
    "std_msgs/Header header\n" + IMAGE, "std_msgs/Header\nbuiltin_interfaces/Time stamp\nstring frame_id",
    "builtin_interfaces/Time\nint32 sec\nuint32 nanosec"])
HEADER = b"\0\1\0\0" + struct.pack("<3I", 0, 0, 4) + b"map\0"  # after CDR's own four bytes
CLOUD = (
    "uint32 height\nuint32 width\nPointField[] fields\nbool is_bigendian\nuint32 point_step\n"
    "uint32 row_step\nuint8[] data\n" + "=" * 80 + "\nMSG: sensor_msgs/PointField\nuint8 FLOAT32=7\n"
    "string name\nuint32 offset\nuint8 datatype\nuint32 count\n"
)


def sized(data: bytes) -> bytes:
    return struct.pack("<I", len(data)) + data


def plain_mcap(definition: str, message: bytes) -> bytes:
    """Rigsight compresses its own chunks, and a fuzzer cannot steer what is compressed."""

    def record(opcode: int, body: bytes) -> bytes:
        return struct.pack("<BQ", opcode, len(body)) + body

    records = (
        record(3, b"\1\0" + sized(b"sensor_msgs/msg/Image") + sized(b"ros2msg") + sized(definition.encode()))
        + record(4, b"\1\0\1\0" + sized(b"/image") + sized(b"cdr") + sized(b""))
        + record(5, struct.pack("<HIQQ", 1, 0, 5, 5) + message)
    )
    chunk = struct.pack("<QQQI", 5, 5, len(records), 0) + sized(b"") + struct.pack("<Q", len(records)) + records
    magic = b"\x89MCAP0\r\n"
    return (
        magic
        + record(1, sized(b"ros2") + sized(b""))
        + record(6, chunk)
        + record(15, bytes(4))
        + record(2, bytes(20))
        + magic
    )


def sqlite_bag(definition: str, message: bytes) -> bytes:
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA page_size = 512")
    for table, row in {
        "schema(ros_distro)": ("jazzy",),
        "message_definitions(topic_type, encoding, encoded_message_definition)": (
            "sensor_msgs/msg/Image", "ros2msg", definition),
        "topics(id, name, type, serialization_format)": (1, "/image", "sensor_msgs/msg/Image", "cdr"),
        "messages(topic_id, timestamp, data)": (1, 5, message),
    }.items():
        database.execute(f"CREATE TABLE {table}")
        database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    database.commit()
    return database.serialize()


def commands() -> dict[str, bytes]:
    twist = struct.pack("<6d", 1, 0, 0, 0, 0, 1)
    pose = struct.pack("<7d", 1, 2, 3, 0, 0, 0, 1)
    return {
        "command/geometry_msgs-TwistStamped.cdr": HEADER + twist,
        "command/nav_msgs-Odometry.cdr": HEADER + sized(b"car\0") + pose + bytes(288) + twist + bytes(288),
        "command/sensor_msgs-JointState.cdr": HEADER + b"\1\0\0\0" + sized(b"pan\0") + struct.pack("<Id2I", 1, 1, 0, 0),
    }


def binary_seeds() -> dict[str, bytes]:
    image = b"\0\1\0\0" + struct.pack("<II", 2, 2) + sized(b"mono8\0") + b"\0\0" + struct.pack("<I", 2) + sized(b"abcd")
    fields = b"".join(sized(name) + struct.pack("<IBI", 4 * i, 7, 1) for i, name in enumerate([b"x", b"y", b"z"]))
    cloud = struct.pack("<III", 1, 1, 3) + fields + struct.pack("<BII", 0, 12, 12) + sized(struct.pack("<3f", 1, 2, 3))
    scan = (
        "float32 angle_min\nfloat32 angle_increment\nfloat32 range_min\nfloat32 range_max\n"
        "float32[<=9] ranges\nstring<=4[2] x\n"
    )
    header = (HERE / "seeds/ply/text.ply").read_text().split("end_header")[0].replace("ascii", "binary_little_endian")
    text = (HERE / "seeds/gltf/triangle.gltf").read_bytes().split(b', "uri"')[0] + b"}]}"
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", 24, b"BIN\0") + bytes(range(24))
    exif = b"Exif\0\0II*\0" + struct.pack("<IHHHII", 8, 1, 0x112, 3, 1, 6)
    return {
        "message/Image.ros2": IMAGE.encode() + b"\0" + image,
        "message/PointCloud2.ros1": CLOUD.encode() + b"\0" + cloud,
        "message/LaserScan.ros2": scan.encode()
        + b"\0\0\1\0\0"
        + struct.pack("<4fI2f", 0, 1, 0, 9, 2, 1, 2)
        + sized(b"abc\0") * 2,
        "bag/plain.mcap": plain_mcap(STAMPED_IMAGE, HEADER + image[4:]),
        "bag/plain.db3": sqlite_bag(STAMPED_IMAGE, HEADER + image[4:]),
        "ply/binary.ply": header.encode()
        + b"end_header\n"
        + struct.pack("<dff3B", 1, 2, 3, 4, 5, 6) * 3
        + struct.pack("<B3iB6f", 3, 0, 1, 2, 6, *range(6)),
        "stl/binary.stl": bytes(80) + struct.pack("<I12fH", 1, *range(12), 0),
        "gltf/triangle.glb": b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks,
        "image/sideways.jpg": b"\xff\xd8\xff\xe1"
        + struct.pack(">H", len(exif) + 2)
        + exif
        + b"\xff\xc0"
        + struct.pack(">HBHH", 17, 8, 9, 7),
    }


def add_recordings(rigsight: str, files: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "world.sdf").write_text(WORLD)
        for formats, *more in (
            ["native"],
            ["coco"],
            ["yolo"],
            ["gazebo"],
            ["mcap"],
            ["rosbag"],
            ["native,coco", "--shard", "0/2"],
        ):
            subprocess.run(
                [rigsight, "record", "world.sdf", "--frames", "2", "--format", formats, "--out", formats, *more],
                cwd=scratch,
                check=True,
                capture_output=True,
            )
        for dataset in ("native", "coco", "yolo", "gazebo"):
            shutil.copytree(scratch / dataset, files / "dataset" / dataset)
        car = (ROOT / "models/roads/car.sdf").read_text()
        (scratch / "car.sdf").write_text(car.replace(">640<", ">16<").replace(">400<", ">10<"))
        subprocess.run(
            [rigsight, "record", "car.sdf", "--world", ROOT / "models/roads/tiny/parking.road.yaml", "--frames", "1",
             "--format", "native", "--out", files.resolve() / "dataset/road"],
            cwd=scratch, check=True, capture_output=True)
        (files / "manifest").mkdir()
        for dataset, copy in (("native", "whole.json"), ("native,coco", "shard.json")):
            shutil.copy(scratch / dataset / "manifest.json", files / "manifest" / copy)
        for parser, pattern in (
            ("bag", "*/**/*.mcap"),
            ("bag", "*/**/*.bag"),
            ("spool", "native,coco/**/*spool*"),
            ("image", "yolo/**/*.png"),
        ):
            (files / parser).mkdir(exist_ok=True)
            shutil.copy(next(path for path in scratch.glob(pattern) if path.is_file()), files / parser)


def main(rigsight: str, folder: Path) -> None:
    files = folder / "files"
    shutil.rmtree(files, ignore_errors=True)
    shutil.copytree(HERE / "seeds", files)
    samples = {
        f"{parser}/{Path(path).name}": (ROOT / path).read_bytes() for parser, paths in SAMPLES.items() for path in paths
    }
    for name, data in (samples | binary_seeds() | commands()).items():
        (files / name).parent.mkdir(exist_ok=True)
        (files / name).write_bytes(data)
    add_recordings(rigsight, files)
    (files / "zip").mkdir()
    with zipfile.ZipFile(files / "zip/model.zip", "w") as archive:
        archive.writestr("/model.config", "<model/>")
        archive.writestr("meshes/a.stl", "solid", zipfile.ZIP_DEFLATED)
    (files / "onnx").mkdir()
    for layout in ("columns", "topk"):
        subprocess.run(
            [sys.executable, ROOT / "scripts/make_test_network.py", files / "onnx" / f"{layout}.onnx", layout],
            check=True,
        )
    for parser in files.iterdir():
        corpus = folder / "corpus" / parser.name
        corpus.mkdir(parents=True, exist_ok=True)
        for seed in parser.rglob("*"):
            name = str(seed.relative_to(parser))
            # OpenCV decodes a dataset's images.
            if seed.is_file() and (parser.name != "dataset" or seed.suffix not in (".png", ".jpg", ".tiff")):
                (corpus / name.replace("/", "-")).write_bytes(name.encode() + b"\n" + seed.read_bytes())


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]))
