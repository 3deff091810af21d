#pragma once

#include "core/io/sdf/sdf_pose.h"
#include "core/model/indices.h"

namespace rigsight {

/// The named frames of one SDF world or model. Names may be used before they are defined,
/// so look up only after all have been added.
class FrameScope {
public:
    struct Frame {
        SdfPose pose;           ///< An empty `relativeTo` means the scope's own frame.
        int link = none;        ///< For a link.
        std::string attachedTo; ///< For a joint or a `<frame>`.
        FrameScope* nested = nullptr;
        /// When set, `pose` places this frame of the nested model instead of its origin.
        std::string placementFrame;
    };

    /// `ownName` is how files refer to the scope's own frame: `world` or `__model__`.
    FrameScope(Reader& reader, std::string ownName) : reader_(reader), ownName_(std::move(ownName)) {}

    /// Returns a name that finds this frame even when another had taken `name`.
    std::string add(const std::string& name, Frame frame);
    bool has(const std::string& name) const { return nodes_.contains(name); }
    /// After a missing include, names that it may have defined are only warned about.
    void markIncomplete() { incomplete_ = true; }

    /// The pose of a frame in the scope's own. An unknown one is reported at `user` and sits at the origin.
    Pose scopeFrom(const std::string& name, const Element* user);
    /// `pose` in the scope's own frame; it is relative to `defaultFrame` unless it says otherwise.
    Pose resolve(const SdfPose& pose, const std::string& defaultFrame);
    /// The link that a frame moves with; `none` for the world. An unknown one is reported at `user`.
    int linkOf(const std::string& name, const Element& user);

    /// The same for a frame that nothing depends on: an unknown one is empty, and is not reported.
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
    /// The nested model that the first part of `a::b` names, and the rest.
    std::pair<Node*, std::string> descend(const std::string& name);
    void reportUnknown(const std::string& name, const Element* user);

    Reader& reader_;
    std::string ownName_;
    std::map<std::string, Node> nodes_;
    int firstLink_ = none;
    bool incomplete_ = false;
};

} // namespace rigsight
