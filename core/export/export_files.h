#pragma once

#include "core/document/document.h"
#include "core/export/snippet.h"
#include "core/optics/lens.h"

namespace rigsight {

struct ExportRequest {
    const Target* target;
    SnippetFormat format = SnippetFormat::Sdf;
    bool whole = false;
    /// By their names. With none of either, all.
    std::vector<std::string> sensors, plugins;
};

struct Export {
    std::vector<FileContent> files; ///< Their paths are relative.
    std::string text;               ///< To paste, or the whole model's own file.
    std::vector<Topic> topics;
    Diagnostics notes;
};

/// Throws Failure when there is nothing to export, or a name is wrong.
Export exportOf(const Document& document, const ExportRequest& request);

/// What ROS will receive from each camera of the sensor, once exported.
std::vector<Calibration> exportedCameraInfos(const World& world, const Sensor& sensor, const Target& target);

} // namespace rigsight
