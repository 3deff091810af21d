"""Compares each kind of sensor with recordings of real devices. Lines that start with `ok` or `FAIL` are judged."""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

import real_depth
import real_fits
import real_lidars
from checks import exit_status

COMPARISONS = {
    "depth": [real_depth.compare_d435, real_depth.compare_kinect, real_depth.compare_azure_kinect, real_fits.fit_d435],
    "lidar": [real_lidars.compare_ousters, real_lidars.compare_velodyne, real_lidars.compare_livox],
    "thermal": [real_fits.fit_lepton],
    "imu": [real_fits.fit_xsens],
    "calibration": [real_fits.calibrate_chessboard, real_fits.calibrate_charuco],
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path, help="the folder of recordings that the manual's verification page lists")
    parser.add_argument("--only", choices=COMPARISONS, action="append")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for kind in arguments.only or COMPARISONS:
            for compare in COMPARISONS[kind]:
                compare(arguments.real.resolve(), Path(scratch))
    return exit_status()


if __name__ == "__main__":
    sys.exit(main())
