#pragma once

// Exports sensors, plugins or a whole model for a Gazebo release, with the files that ROS needs.

#include "core/document/document.h"
#include "core/export/snippet.h"
#include "core/io/model_format.h"
#include "core/optics/lens.h"

namespace rigsight {

struct ExportRequest {
    const Target* target;
    SnippetFormat format = SnippetFormat::Sdf;
    bool whole = false;
    /// The names of the sensors and plugins to export. If both lists are empty, all are exported.
    std::vector<std::string> sensors, plugins;
    /// Another simulator's format, which then replaces `format` and `target`. May be null.
    const ModelFormat::SensorExport* otherFormat = nullptr;

    /// Sets `format` or `otherFormat` from one of `exportFormatLabels`, in any letter case.
    void setFormat(std::string_view label);
};

/// Returns the names of the formats that sensors can be exported in, as the window shows them.
std::vector<std::string> exportFormatLabels();

struct Export {
    std::vector<FileContent> files; ///< The files to write, with relative paths.
    std::string text; ///< The snippets to paste or, for a whole model, the text of its main file.
    std::vector<Topic> topics;
    Diagnostics notes;
};

/// Generates an export in memory. Throws Failure if there is nothing to export or a name is unknown.
Export exportOf(const Document& document, const ExportRequest& request);

/// Returns the camera_info that ROS will receive from each camera of the exported sensor; empty for a sensor
/// without a lens.
std::vector<Calibration> exportedCameraInfos(const World& world, const Sensor& sensor, const Target& target);

} // namespace rigsight
