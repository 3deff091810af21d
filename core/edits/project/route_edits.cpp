#include "core/edits/project/route_edits.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/edits/draft/edit_consent.h"
#include "core/edits/project/bag_trajectory.h"
#include "core/edits/project/motion_edits.h"
#include "core/edits/project/project_edits.h"
#include "core/edits/project/project_text.h"
#include "core/edits/scene/part_names.h"
#include "core/io/project/project_reader.h"
#include "core/model/kinematics/odometry.h"
#include "core/ros/bags/bag.h"
#include "core/text/yaml/yaml_reader.h"
#include <fmt/format.h>

namespace rigsight {
namespace {

/// Pairs of a key and its value as YAML.
using MotionKeys = std::vector<std::pair<std::string, std::string>>;

/// Sets these keys in the model's entry if that has the first of them, and otherwise replaces the entry. No
/// keys remove it.
Edit setMotionKeys(const Document& document, const std::string& label, const Entity& model,
                   const MotionKeys& keys) {
    return editProject(document, label, [&](std::string text, const Yaml& root) {
        const std::vector<Yaml> entries = root["motion"].items();
        const size_t index = motionEntryOf(document.world(), root, model);
        if (keys.empty())
            return index == entries.size() ? text : withoutEntry(text, {"motion", index}, entries.size());
        if (index < entries.size() && keys[0].first == "waypoints" && entries[index]["waypoints"]) {
            for (const auto& [key, value] : keys)
                text = editYaml(text, {"motion", index, key}, YamlChange::Set, value);
            return text;
        }
        std::string entry = "model: " + yamlQuoted(model.id);
        for (const auto& [key, value] : keys)
            entry += fmt::format("\n{}: {}", key, value);
        return index == entries.size() ? withMotionEntry(text, root, entry)
                                       : editYaml(text, {"motion", index}, YamlChange::Set, entry);
    });
}

/// The Douglas-Peucker algorithm: appends the points after the first that keep the line within `tolerance`.
void addCornersOf(std::span<const Vec3> points, double tolerance, std::vector<Vec3>& corners) {
    const Vec3 chord = points.back() - points.front();
    const auto distanceOf = [&](const Vec3& point) {
        const double share =
            std::clamp((point - points.front()).dot(chord) / std::max(chord.squaredNorm(), 1e-12), 0.0, 1.0);
        return (point - points.front() - chord * share).norm();
    };
    const auto farthest = std::ranges::max_element(points, {}, distanceOf);
    if (distanceOf(*farthest) <= tolerance)
        return corners.push_back(points.back());
    addCornersOf({points.begin(), farthest + 1}, tolerance, corners);
    addCornersOf({farthest, points.end()}, tolerance, corners);
}

fs::path freeCsvPathFor(const Document& document, const std::string& stem) {
    const auto pathFor = [folder = projectFolderOf(document)](const std::string& name) {
        return folder / (name + ".csv");
    };
    return pathFor(numberedName(
        stem, [&](const std::string& name) { return document.sources().exists(pathFor(name)); }));
}

/// Returns a step that creates a CSV file. `summary` says what it holds.
EditMaker csvCreation(const fs::path& path, const std::string& text, const std::string& summary) {
    return [=](const Document& now, EditConsent) {
        SourceSet sources = now.sources();
        const FileId file = sources.create(path, {});
        return Edit{"",
                    {{{file}, text}},
                    std::make_shared<const SourceSet>(std::move(sources)),
                    {fmt::format("{} is kept in {}", summary, path.filename().string())}};
    };
}

} // namespace

RoutePlan routeOf(const World& world, const Entity& model) {
    const int index = indexOf(world, model);
    if (const auto track = world.motion.models.find(index); track != world.motion.models.end())
        if (const auto* route = std::get_if<Route>(&track->second.path))
            return route->plan();
    return {.speed = index != none && world.models[index].actor ? walkingSpeed : 0.5,
            .turnRadius = 0.5,
            .isFlat = true};
}

Edit setRoute(const Document& document, const Entity& model, const RoutePlan& plan) {
    const World& world = document.world();
    if (world.models[indexOf(world, model)].onStage)
        throw Failure({document.file().string()}, "edit-ineffective", "the stage's props cannot be moved");
    if (plan.points.size() < 2)
        return world.motion.models.contains(indexOf(world, model))
                   ? setMotionKeys(document, "Remove route", model, {})
                   : Edit();
    std::vector<std::string> points;
    for (const Vec3& point : plan.points) {
        const Vec3 rounded = (point * 1000).array().round() / 1000 + 0.0;
        points.push_back(yamlListOf({rounded.data(), plan.isFlat ? 2U : 3U}));
    }
    return setMotionKeys(document, "Change route", model,
                         {{"waypoints", "[" + join(points, ", ") + "]"},
                          {"speed", formatNumber(plan.speed, 6)},
                          {"turn_radius", formatNumber(plan.turnRadius, 6)},
                          {"loop", plan.closed ? "true" : "false"}});
}

RoutePlan routeFromDrive(const Keyframes<Pose>& drive) {
    std::vector<Vec3> points;
    double metres = 0;
    double seconds = 0; // while it moved
    for (size_t i = 0; i < drive.keys.size(); ++i) {
        const Vec3 point = drive.keys[i].value.translation();
        if (const double step = i == 0 ? 0 : (point - points.back()).norm(); step > 0) {
            metres += step;
            seconds += drive.keys[i].time - drive.keys[i - 1].time;
        }
        points.push_back(point);
    }
    if (metres < 0.01 || seconds <= 0)
        return {};
    RoutePlan plan{
        {points.front()}, std::max(0.01, std::round(metres / seconds * 100) / 100), 0.25, false, true};
    addCornersOf(points, 0.04, plan.points);
    return plan;
}

Edit keepDrive(const Document& document, const Entity& model, const Keyframes<Pose>& drive) {
    constexpr double slightTurn = 0.35; // radians
    bool reverses = false;
    double turnedOnTheSpot = 0;
    std::string csv = "time,x,y,z,qx,qy,qz,qw\n";
    for (size_t i = 0; i < drive.keys.size(); ++i) {
        const auto& [time, pose] = drive.keys[i];
        const Vec3 step = i == 0 ? Vec3::Zero() : travelBetween(drive.keys[i - 1].value, pose);
        reverses |= step.x() < -1e-6;
        turnedOnTheSpot += std::abs(step.x()) < 1e-6 ? std::abs(step.z()) : 0;
        csv += replaceAll(fmt::format("{} {} {}\n", formatNumber(time, 6),
                                      formatNumbers(numbersOf(pose.translation()), 7),
                                      formatNumbers(quaternionOf(pose.linear()), 7)),
                          " ", ",");
    }
    if (const RoutePlan plan = routeFromDrive(drive); !reverses && turnedOnTheSpot < slightTurn)
        return plan.points.empty() ? Edit() : setRoute(document, model, plan);
    const fs::path file = freeCsvPathFor(document, "drive");
    const MotionKeys keys{{"trajectory", yamlQuoted(file.filename().string())}, {"start", "recorded"}};
    return chainEdits(
        document,
        {csvCreation(file, csv, "the drive"),
         [&](const Document& now, EditConsent) { return setMotionKeys(now, "Keep the drive", model, keys); }},
        {});
}

Edit followTrajectory(const Document& document, const Entity& model, TrajectorySource source) {
    if (!isFile(source.file) && !isFolder(source.file))
        throw Failure({source.file.string()}, "file-unreadable", "there is no such file or folder");
    const fs::path folder = projectFolderOf(document);
    std::vector<EditMaker> steps;
    std::vector<fs::path> files;
    for (const fs::path& place :
         {source.file, source.file / "mcap", source.file / "rosbag"}) // a dataset holds its bags
        files = files.empty() ? bagFilesAt(place) : files;
    if (!files.empty()) {
        const BagTrajectory recorded =
            trajectoryInBag(files, document.world(), indexOf(document.world(), model), source.topic);
        const fs::path bag = canonicalPath(source.file);
        source.file = freeCsvPathFor(
            document, (bag.has_filename() ? bag : bag.parent_path()).stem().string() + "_trajectory");
        source.poseOf = source.poseOf.empty() ? recorded.link : source.poseOf;
        steps.push_back(csvCreation(source.file, recorded.csv, recorded.summary));
    } else if (!source.topic.empty()) {
        throw Failure({source.file.string()}, "format-unknown", "only a bag has topics, and this is none");
    }
    MotionKeys keys{{"trajectory", yamlPathOf(source.file, folder)}};
    if (!source.poseOf.empty())
        keys.emplace_back("pose_of", yamlQuoted(source.poseOf));
    if (!source.startsAtModel)
        keys.emplace_back("start", "recorded");
    steps.emplace_back([&](const Document& now, EditConsent) {
        return setMotionKeys(now, "Follow trajectory", model, keys);
    });
    return chainEdits(document, steps, {});
}

} // namespace rigsight
