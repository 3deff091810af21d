#pragma once

// The file formats that a model or a world can be read from.

#include "core/base/files/files.h"
#include "core/gazebo/topics.h"
#include "core/text/xml/element.h"

#include <optional>

namespace rigsight {

class Reader;

/// To add a format, write a folder beside `sdf/` that defines one of these, and list it in
/// `model_format.cpp`. SDF and URDF are read directly. Any other format gives `convertToSdf` or `parseAsSdf`,
/// and the rest of Rigsight sees an ordinary SDF world, whose text edits refuse to change.
struct ModelFormat {
    std::string_view title; ///< For messages, with its article: "a UWSim scene".
    /// Of an XML format: the tags that its root element can have, the usual one first.
    std::vector<std::string_view> rootTags;

    /// Adds the tree's models to the reader's world.
    void (*read)(Reader& reader, int tree) = nullptr;
    /// Returns an `<sdf>`. Give its parts spans with `madeFrom`, so that problems name the right lines.
    Element (*convertToSdf)(Reader& reader, const Element& root) = nullptr;
    /// Runs once the converted SDF has been read. May be null.
    void (*finish)(Reader& reader) = nullptr;

    /// Of a format that is not XML: whether the file is one, by its name, and the `<sdf>` for its text.
    bool (*claimsFile)(const fs::path& file) = nullptr;
    Element (*parseAsSdf)(Reader& reader, FileId file) = nullptr;

    /// What to tell the user when an edit would have to change the converted SDF.
    std::string_view howToEdit = "export it whole as SDF first";

    // For a format that names ROS topics in its own way. Each may be null.
    /// Empty for a sensor that is not the format's.
    std::optional<std::vector<Topic>> (*sensorTopics)(const World& world, const Sensor& sensor) = nullptr;
    /// Each topic with the index of its model.
    std::vector<std::pair<int, Topic>> (*modelTopics)(const World& world) = nullptr;
    /// The names of the models that `export --whole` also writes as files of their own.
    std::vector<std::string> (*robotNames)(const World& world) = nullptr;
};

const std::vector<ModelFormat>& modelFormats();
/// These return null where no format matches.
const ModelFormat* formatOfRoot(const Element& root);
const ModelFormat* formatClaiming(const fs::path& file);
/// The format of a file of the world, if that file is read through a conversion to SDF.
const ModelFormat* convertedFormatOf(const World& world, const fs::path& path, FileId file);

/// `made`, with the span of `original` on each part that has none.
Element madeFrom(const Element& original, Element made);

} // namespace rigsight
