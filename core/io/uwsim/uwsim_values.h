#pragma once

#include "core/base/geometry.h"
#include "core/io/reader.h"

namespace rigsight {

/// Reads the children of one element of a scene, and reports a bad one at its own line.
class UwsimValues {
public:
    /// `element` may be null.
    UwsimValues(Reader& reader, const Element* element) : reader_(reader), element_(element) {}

    bool has(std::string_view tag) const { return element_ && element_->child(tag); }
    UwsimValues in(std::string_view tag) const {
        return {reader_, element_ ? element_->child(tag) : nullptr};
    }
    double number(std::string_view tag, double fallback, Reader::Range range = Reader::anySize) const;
    /// The same, with an error when it is missing.
    double required(std::string_view tag, double fallback, Reader::Range range = Reader::anySize) const;
    /// `letters` are the tags of its three children.
    Vec3 triple(std::string_view tag, std::string_view letters = "xyz",
                const Vec3& fallback = Vec3::Zero()) const;
    /// From `<position>` and `<orientation>`.
    Pose pose() const { return poseAt(triple("position"), triple("orientation", "rpy")); }

private:
    Reader& reader_;
    const Element* element_;
};

/// Of an `<offsetr>`, whose turns are in the opposite order to an orientation's.
Pose offsetTurnOf(const Element* holder);
/// What `<simParams>` says. Most scenes turn north, east and down into the world's east, north and up.
Pose worldFromSceneOf(const Element& scene);

/// Where UWSim would find a file that a scene names, as a whole path; otherwise `name` itself.
std::string findUwsimData(const fs::path& scene, const std::string& name);

} // namespace rigsight
