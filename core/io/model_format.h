#pragma once

// The registry of file formats that a model or a world can be read from.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/gazebo/topics.h"
#include "core/text/xml/element.h"

#include <optional>

namespace rigsight {

class Reader;

/// One file format. To add a format, write a folder beside `sdf/` that defines a ModelFormat, and list it in
/// `model_format.cpp`. SDF and URDF are read directly. Any other format provides `convertToSdf` or
/// `parseAsSdf`. The rest of Rigsight then sees an ordinary SDF world, but edits refuse to change the
/// converted text.
struct ModelFormat {
    std::string_view title; ///< The format's name in messages, with its article: "a UWSim scene".
    /// The tags that the root element of an XML format can have, the usual one first.
    std::vector<std::string_view> rootTags;

    /// Adds the tree's models to the reader's world.
    void (*read)(Reader& reader, int tree) = nullptr;
    /// Converts the root to an `<sdf>`. Give the new elements source spans with `withSourceSpan`, so that
    /// diagnostics point to the right lines.
    Element (*convertToSdf)(Reader& reader, const Element& root) = nullptr;
    /// Runs once the converted SDF has been read. May be null.
    void (*finish)(Reader& reader) = nullptr;

    /// A format that is not XML sets these two. `claimsFile` recognises a file by its name, and `parseAsSdf`
    /// returns the `<sdf>` for its text.
    bool (*claimsFile)(const fs::path& file) = nullptr;
    Element (*parseAsSdf)(Reader& reader, FileId file) = nullptr;

    /// Makes the format a choice of `export --format`.
    struct SensorExport {
        std::string_view label; ///< As the window shows it. The flag's value is the same in lower case.
        std::string_view fileName;
        /// Returns the root of a file that holds the sensors. `urdf` is the name of the model's file if that
        /// is a URDF, and otherwise empty.
        Element (*write)(const World& world, const std::vector<const Sensor*>& sensors,
                         const std::string& urdf, Diagnostics& notes);
    };
    std::optional<SensorExport> sensorExport;

    /// What to tell the user when an edit would have to change the converted SDF.
    std::string_view howToEdit = "export it whole as SDF first";

    // Hooks for a format that names ROS topics in its own way. Each may be null.
    /// Returns a sensor's topics, or nullopt if the sensor does not come from this format.
    std::optional<std::vector<Topic>> (*sensorTopics)(const World& world, const Sensor& sensor) = nullptr;
    /// Returns the models' topics, each with the index of its model.
    std::vector<std::pair<int, Topic>> (*modelTopics)(const World& world) = nullptr;
    /// The names of the models that `export --whole` also writes as files of their own.
    std::vector<std::string> (*robotNames)(const World& world) = nullptr;
};

const std::vector<ModelFormat>& modelFormats();
/// Find a format by a file's root element or by its name. Both return null if no format matches.
const ModelFormat* formatOfRoot(const Element& root);
const ModelFormat* formatClaiming(const fs::path& file);
/// Returns the format of one of the world's files if that file is converted to SDF, and otherwise null.
const ModelFormat* convertedFormatOf(const World& world, const fs::path& path, FileId file);

/// Returns `made`, after giving the source span of `original` to each of its elements that has none.
Element withSourceSpan(const Element& original, Element made);

} // namespace rigsight
