#pragma once

// Parses OGRE material scripts, which Gazebo Classic uses.

#include "core/base/files/files.h"

#include <vector>

namespace rigsight {

/// One top-level definition in a script: a `material`, or a program or a pass that materials share.
struct OgreDefinition {
    fs::path file;
    std::string kind; ///< Such as `material` or `fragment_program`.
    std::string name;
    std::string parent; ///< The name of the definition that this inherits from; empty if none.
    struct Statement {
        std::vector<std::string> words; ///< Each brace is a statement of its own.
        int line = 0;
    };
    std::vector<Statement> statements; ///< The first statement is the definition's heading.

    /// Returns the definition as script text, without comments.
    std::string text() const;
};

/// Returns the definitions in the scripts at `places`, the files or folders that the `<uri>`s of a `<script>`
/// resolve to. Throws Failure.
std::vector<OgreDefinition> ogreDefinitionsAt(const std::vector<fs::path>& places);
/// Returns the folders to search for the textures of the scripts at `places`.
std::vector<fs::path> ogreTextureFolders(const std::vector<fs::path>& places);

} // namespace rigsight
