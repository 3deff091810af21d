#pragma once

// The syntax of OGRE's material scripts, which Gazebo Classic uses.

#include "core/base/files/files.h"

#include <vector>

namespace rigsight {

/// One definition at the top of a script: a `material`, or a program or a pass that materials share.
struct OgreDefinition {
    fs::path file;
    std::string kind; ///< Such as `material` or `fragment_program`.
    std::string name;
    std::string parent; ///< What it inherits from; empty for nothing.
    struct Statement {
        std::vector<std::string> words; ///< Each brace is a statement of its own.
        int line = 0;
    };
    std::vector<Statement> statements; ///< The first is the heading.

    /// As a script would have it, without comments.
    std::string text() const;
};

/// Those in the scripts that the `<uri>`s of a `<script>` lead to, which are files or folders. Throws
/// Failure.
std::vector<OgreDefinition> ogreDefinitionsAt(const std::vector<fs::path>& places);
/// The folders in which the textures of those scripts may be.
std::vector<fs::path> ogreTextureFolders(const std::vector<fs::path>& places);

} // namespace rigsight
