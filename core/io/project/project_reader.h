#pragma once

#include "core/io/world_reader.h"
#include "core/text/yaml/yaml_reader.h"

namespace rigsight {

constexpr std::string_view projectEnding = ".rigsight.yaml";
constexpr int projectVersion = 1;

/// By its name: `NAME.rigsight.yaml`, or any other YAML file.
bool isProjectFile(const fs::path& file);

/// A `NAME.rigsight.yaml`: a model, with what belongs to no model. All of it throws Failure.
class Project {
public:
    Project(SourceSet& sources, const fs::path& file);

    const Yaml& root() const { return root_; }
    const fs::path& modelFile() const { return modelFile_; }
    /// The project's own, with those that the user has `given` on top.
    ReadOptions optionsUnder(const ReadOptions& given) const;
    /// Adds placement, class names, motion and what to record. `ownModel` is `none` unless the model's file
    /// holds a lone one.
    void applyTo(World& world, int ownModel, Diagnostics& problems) const;

private:
    fs::path folder_;
    Yaml root_;
    fs::path modelFile_;
};

} // namespace rigsight
