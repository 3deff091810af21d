#pragma once

// Resolves SDF's pose frame semantics: `relative_to`, `attached_to` and placement frames.

#include "core/io/sdf/sdf_pose.h"
#include "core/model/indices.h"

namespace rigsight {

/// The named frames of one SDF world or model. Names may be used before they are defined,
/// so look up only after all have been added.
class FrameScope {
public:
    struct Frame {
        SdfPose pose;           ///< An empty `relativeTo` means the scope's own frame.
        int link = none;        ///< The link's index, or `none` if this is not a link.
        std::string attachedTo; ///< The frame that a joint or a `<frame>` is attached to.
        FrameScope* nested = nullptr;
        /// When set, `pose` places this frame of the nested model instead of its origin.
        std::string placementFrame;
    };

    /// `ownName` is how files refer to the scope's own frame: `world` or `__model__`.
    FrameScope(Reader& reader, std::string ownName) : reader_(reader), ownName_(std::move(ownName)) {}

    /// Adds a frame, and returns a key that finds it even if another frame already has `name`.
    std::string add(const std::string& name, Frame frame);
    bool has(const std::string& name) const { return nodes_.contains(name); }
    /// Records that an include is missing. An unknown name is then only a warning, since the include may have
    /// defined it.
    void markIncomplete() { incomplete_ = true; }

    /// Returns the pose of a named frame in the scope's frame. An unknown name is reported at `user`, which
    /// may be null, and gives the identity.
    Pose scopeFrom(const std::string& name, const Element* user);
    /// Returns `pose` in the scope's frame. A pose with no `relativeTo` is relative to `defaultFrame`.
    Pose resolve(const SdfPose& pose, const std::string& defaultFrame);
    /// Returns the index of the link that a frame moves with, or `none` for the world. An unknown name is
    /// reported at `user` and also gives `none`.
    int linkOf(const std::string& name, const Element& user);

    /// Like `linkOf`, for a frame that nothing depends on: an unknown name gives nullopt and is not reported.
    std::optional<int> linkIfKnown(const std::string& name) { return findLink(name, 0); }

private:
    struct Node {
        Frame frame;
        std::optional<Pose> resolved;
        bool resolving = false;
    };

    std::optional<Pose> findPose(const std::string& name, int depth);
    std::optional<int> findLink(const std::string& name, int depth);
    Pose poseOf(Node& node, int depth);
    /// Splits `a::b` into the nested model that `a` names and the rest. The node is null if there is none.
    std::pair<Node*, std::string> descend(const std::string& name);
    void reportUnknown(const std::string& name, const Element* user);

    Reader& reader_;
    std::string ownName_;
    std::map<std::string, Node> nodes_;
    int firstLink_ = none;
    bool incomplete_ = false;
};

} // namespace rigsight
