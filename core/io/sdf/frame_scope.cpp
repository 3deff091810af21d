#include "core/io/sdf/frame_scope.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

constexpr int maxFrameChain = 1000;

} // namespace

std::string FrameScope::add(const std::string& name, Frame frame) {
    if (firstLink_ == none)
        firstLink_ = frame.link;
    // Before SDF 1.7 a joint could share a link's name; the link is what other elements mean by it.
    const bool taken = nodes_.contains(name) || name == ownName_ || name.empty();
    std::string key = taken ? fmt::format("{}#{}", name, nodes_.size()) : name;
    nodes_[key] = {std::move(frame)};
    return key;
}

std::pair<FrameScope::Node*, std::string> FrameScope::descend(const std::string& name) {
    for (size_t at = name.find("::"); at != std::string::npos; at = name.find("::", at + 2))
        if (const auto found = nodes_.find(name.substr(0, at));
            found != nodes_.end() && found->second.frame.nested)
            return {&found->second, name.substr(at + 2)};
    return {};
}

std::optional<Pose> FrameScope::findPose(const std::string& name, int depth) {
    if (name.empty() || name == ownName_)
        return Pose::Identity();
    if (const auto found = nodes_.find(name); found != nodes_.end())
        return poseOf(found->second, depth);
    if (const auto [model, rest] = descend(name); model)
        if (const auto inner = model->frame.nested->findPose(rest, depth + 1))
            return poseOf(*model, depth) * *inner;
    return std::nullopt;
}

Pose FrameScope::poseOf(Node& node, int depth) {
    if (node.resolved)
        return *node.resolved;
    const SdfPose& pose = node.frame.pose;
    if (node.resolving || depth > maxFrameChain) {
        reader_.problems().error(
            pose.element ? reader_.at(*pose.element) : SourceLocation{}, "frame-cycle",
            node.resolving
                ? fmt::format("this pose depends on itself, through {}", inQuotes(pose.relativeTo))
                : fmt::format("this pose depends on more than the limit of {} frames", maxFrameChain));
        return Pose::Identity();
    }
    node.resolving = true;
    const auto base = findPose(pose.relativeTo, depth + 1);
    if (!base)
        reportUnknown(pose.relativeTo, pose.element);
    Pose result = base.value_or(Pose::Identity()) * pose.value();
    if (node.frame.nested && !node.frame.placementFrame.empty())
        result = result * node.frame.nested->scopeFrom(node.frame.placementFrame, pose.element).inverse();
    node.resolved = result;
    return result;
}

std::optional<int> FrameScope::findLink(const std::string& name, int depth) {
    if (depth > maxFrameChain)
        return std::nullopt;
    if (const auto found = nodes_.find(name); found != nodes_.end()) {
        const Frame& frame = found->second.frame;
        if (frame.link != none)
            return frame.link;
        return frame.nested ? frame.nested->findLink("", depth + 1) : findLink(frame.attachedTo, depth + 1);
    }
    if (name == "world")
        return none;
    if (name.empty() || name == ownName_)
        return firstLink_;
    const auto [model, rest] = descend(name);
    return model ? model->frame.nested->findLink(rest, depth + 1) : std::nullopt;
}

void FrameScope::reportUnknown(const std::string& name, const Element* user) {
    std::vector<std::string> names;
    for (auto node = nodes_.begin(); node != nodes_.end() && names.size() < 500; ++node)
        names.push_back(node->first);
    bool incomplete = incomplete_;
    for (auto [model, rest] = descend(name); model;
         std::tie(model, rest) = model->frame.nested->descend(rest))
        incomplete |= model->frame.nested->incomplete_;
    reader_.problems().add({incomplete ? Severity::Warning : Severity::Error, "frame-unknown",
                            user ? reader_.at(*user) : SourceLocation{},
                            fmt::format("no link, joint, model or frame here is named {}{}", inQuotes(name),
                                        didYouMean(name, names))});
}

Pose FrameScope::scopeFrom(const std::string& name, const Element* user) {
    const auto pose = findPose(name, 0);
    if (!pose)
        reportUnknown(name, user);
    return pose.value_or(Pose::Identity());
}

Pose FrameScope::resolve(const SdfPose& pose, const std::string& defaultFrame) {
    return scopeFrom(pose.relativeTo.empty() ? defaultFrame : pose.relativeTo, pose.element) * pose.value();
}

int FrameScope::linkOf(const std::string& name, const Element& user) {
    const auto link = findLink(name, 0);
    if (!link)
        reportUnknown(name, &user);
    return link.value_or(none);
}

} // namespace rigsight
