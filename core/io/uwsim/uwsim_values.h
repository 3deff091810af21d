#pragma once

// Reads numbers, poses and file names from a UWSim scene.

#include "core/base/geometry.h"
#include "core/io/reader.h"

namespace rigsight {

/// Reads the children of one scene element, and reports each invalid value at its own line.
class UwsimValues {
public:
    /// `element` may be null.
    UwsimValues(Reader& reader, const Element* element) : reader_(reader), element_(element) {}

    bool has(std::string_view tag) const { return element_ && element_->child(tag); }
    UwsimValues in(std::string_view tag) const {
        return {reader_, element_ ? element_->child(tag) : nullptr};
    }
    double number(std::string_view tag, double fallback, Reader::Range range = Reader::anySize) const;
    /// Like `number`, but reports an error if the value is missing.
    double required(std::string_view tag, double fallback, Reader::Range range = Reader::anySize) const;
    /// Reads a vector from the child `tag`. Each of `letters` is the tag of one of its three components.
    Vec3 triple(std::string_view tag, std::string_view letters = "xyz",
                const Vec3& fallback = Vec3::Zero()) const;
    /// Reads a pose from `<position>`, in metres, and `<orientation>`, in radians.
    Pose pose() const { return poseAt(triple("position"), triple("orientation", "rpy")); }

private:
    Reader& reader_;
    const Element* element_;
};

/// Returns the rotation of the `<offsetr>` in `holder`, which may be null. Its three rotations apply in the
/// opposite order to those of an `<orientation>`.
Pose offsetTurnOf(const Element* holder);
/// Returns the transform that `<simParams>` states. Most scenes rotate north-east-down coordinates into the
/// world's east-north-up.
Pose worldFromSceneOf(const Element& scene);

/// Returns the absolute path at which UWSim would find a file that a scene names, or `name` if there is none.
std::string findUwsimData(const fs::path& scene, const std::string& name);

} // namespace rigsight
