#pragma once

// Fits one sensor's settings to its recording.

#include "core/analysis/fit/real_recording.h"
#include "core/sensors/presets/presets.h"
#include "core/sensors/sensor_kind.h"

namespace rigsight {

struct FitOptions {
    RealOptions reading;
    std::string basePreset; ///< A preset that supplies whatever the recording does not determine.
    fs::path calibration;   ///< The intrinsics of images that come without any.
    std::string depthModel; ///< A value of `camera/depth/model`; by default it is guessed.
    double baseline = 0;    ///< Of a depth camera, in metres; 0 if it is unknown.
    double square = 0;      ///< The side of a board's square, in metres; 0 if it is unknown.
    bool isFisheye = false;
    double rate = 0; ///< Of frames that have no times, in hertz; 0 if it is unknown.
    /// The rad/s and the m/s² in one count of an IMU's log; 0 if the log is in those units.
    double gyroscopeScale = 0, accelerometerScale = 0;
};

struct SensorFit {
    RealStream stream;
    Preset::Imager imager;
    std::vector<std::string> fittedKeys;
    std::vector<std::string> evidence; ///< Sentences that say what was measured.
    std::vector<std::string>
        undetermined; ///< Sentences that each name a setting, and what would determine it.

    Config config() const { return {*imager.kind, imager.settings}; }
    /// Stores a fitted value. A number is rounded to `digits`, and kept within the parameter's limits.
    void set(const std::string& key, Setting value, int digits = 3);
};

// Each of these throws Failure if the recording is damaged.
/// Needs the lens to be set.
void fitDepthNoise(SensorFit& fit, const FitOptions& options);
void fitImageNoise(SensorFit& fit);
void fitThermalNoise(SensorFit& fit);
void fitImuNoise(SensorFit& fit, const FitOptions& options);

} // namespace rigsight
