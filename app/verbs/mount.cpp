// `rigsight mount`: finds the mounts at which devices best meet a requirement.

#include "app/arguments/edit_arguments.h"
#include "app/arguments/quantity_options.h"
#include "app/arguments/requirement_arguments.h"
#include "app/interruption.h"
#include "app/verbs.h"
#include "core/analysis/mounts/mount_finder.h"
#include "core/analysis/requirements/result_report.h"
#include "core/api/summaries.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/base/units.h"

#include <fmt/core.h>
#include <unistd.h>

namespace rigsight {
namespace {

class MountVerb {
public:
    explicit MountVerb(const CommandLine& line) {
        line.parse(
            "rigsight mount robot.urdf --preset realsense-d435 --count 4 --object 10cm --within 2",
            edit_.around(
                stated_.before(
                    {{"--preset", "P", &presets_,
                      "A device to mount; repeatable. With --count, each is used at least once", true},
                     {"--count", "N", WholeNumber{&count_, 1, mostMountedDevices},
                      "How many devices to add. Default: the fewest that pass"},
                     {"--on", "LINK", &links_,
                      "Mount only on this link; repeatable, or with commas. Default: all but wheels, rotors "
                      "and devices"},
                     {"--symmetric", "", &request_.isSymmetric,
                      "Keep the layout the same on the left and the right"},
                     {"--alone", "", &isAlone_, "Do not count the sensors that the robot has"},
                     {"--seed", "N", WholeNumber{&request_.seed}, "Of the search. Default: 0"},
                     {"--apply", "", &applies_, "Add the best layout to the file"},
                     {"--out", "HTML", &reportFile_, "Write a report for a design review"},
                     {"--threads", "N", WholeNumber{&threads_, 1, 4096},
                      "Use at most N threads; the result is the same for any N"},
                     {"--json", "", &json_, "Print JSON"}}),
                {}));
    }

    ExitStatus run() {
        const ThreadLimit limit(static_cast<int>(threads_));
        requireEnding("--out", reportFile_, ".html .htm");
        const Document document = stated_.withItsProject(edit_.model().openToRender());
        if (report(document.snapshot().problems) != Done)
            return BadInput;
        completeRequest(document);
        catchInterruption();
        const std::vector<MountLayout> layouts = findMounts(
            document, request_,
            [](const std::string& stage, double done, const std::vector<MountLayout>& best) {
                if (isatty(STDERR_FILENO) != 0)
                    fmt::print(stderr, "{:3.0f}%  {}{}\033[K\r", done * 100, stage,
                               best.empty() ? ""
                                            : "; the best covers " + coveredTextOf(best[0].verdict.covered));
                return !isInterrupted();
            });
        if (isatty(STDERR_FILENO) != 0)
            fmt::print(stderr, "\033[K");
        const bool isStopped = isInterrupted();
        if (isStopped)
            fmt::print(stderr, "Stopped. Nothing was applied or written; any layouts are the best so far.\n");
        else if (const Vec2 sides = boundsOf(layouts[0].verdict.shape->footprint).sizes();
                 request_.isSymmetric && sides.y() > 1.5 * sides.x() && sides.y() > 0)
            fmt::print(stderr, "The layout is mirrored in the XZ plane. The robot is much longer along Y, so "
                               "check that it faces +X.\n");
        if (!reportFile_.empty() && !isStopped)
            writeFile(reportFile_, htmlPageOf("Mounts for " + document.file().filename().string(),
                                              designReviewOf(layoutsForReview(document, layouts),
                                                             {&request_.requirement, 1})));
        if (applies_ && !isStopped && !layouts[0].devices.empty())
            edit_.run([&](const Document& now, EditConsent consent) {
                return applyLayout(now, layouts[0], consent);
            });
        if (!layouts.empty())
            fmt::print("{}", json_ ? textOf(jsonOfLayouts(document, layouts), 2) + "\n"
                                   : textOfLayouts(document, layouts));
        return isStopped || (count_ == 0 && !layouts[0].verdict.passes()) ? BadInput : Done;
    }

private:
    void completeRequest(const Document& document) {
        const std::vector<Requirement> requirements = stated_.requirementsIn(document);
        if (requirements.size() != 1)
            throw UsageError{requirements.empty()
                                 ? "mount needs a requirement, such as --object 10cm --within 2"
                                 : "the project has several requirements; choose one with --requirement"};
        request_.requirement = requirements[0];
        std::ranges::transform(presets_, std::back_inserter(request_.presets), findPreset);
        for (const std::string& names : links_)
            for (const std::string_view name : split(names, ','))
                request_.links.push_back(
                    entityNamed(document.world(), Entity::Kind::Link, name, document.file()).id);
        request_.count = count_;
        request_.countsExisting = !isAlone_;
    }

    static std::string linkNameOf(const Document& document, const MountLayout::Device& device) {
        return document.world().standaloneModel() == none
                   ? device.link
                   : ownNameOf(document.world(), {Entity::Kind::Link, device.link});
    }

    static Json jsonOfLayouts(const Document& document, const std::vector<MountLayout>& layouts) {
        Json all = Json::array();
        for (const MountLayout& layout : layouts) {
            Json mounts = Json::array();
            for (const MountLayout::Device& device : layout.devices)
                mounts.push_back({{"preset", device.preset.name},
                                  {"link", linkNameOf(document, device)},
                                  {"pose", jsonNumbers(xyzRpyOf(device.linkFromDevice), 6)}});
            all.push_back({{"covered", layout.verdict.covered},
                           {"pass", layout.verdict.passes()},
                           {"mounts", mounts},
                           {"requirement", jsonOf(layout.verdict)}});
        }
        Json json = all[0];
        json["layouts"] = all;
        return json;
    }

    std::string textOfLayouts(const Document& document, const std::vector<MountLayout>& layouts) const {
        if (layouts[0].devices.empty())
            return request_.requirement.text() + "\nNo device is needed. " + summaryOf(layouts[0].verdict) +
                   "\n";
        std::vector<TextTable> tables;
        for (const MountLayout& layout : layouts) {
            tables.push_back({fmt::format("Layout {}. {}", tables.size() + 1, summaryOf(layout.verdict)),
                              {"Preset", "Link", "Pose"}});
            for (const MountLayout::Device& device : layout.devices) {
                std::vector<std::string> pose;
                for (const double number : xyzRpyOf(device.linkFromDevice))
                    pose.push_back(pose.size() < 3 ? cellOf(number, 3) : cellOf(number / degree, 1, "deg"));
                tables.back().rows.push_back(
                    {device.preset.name, linkNameOf(document, device), join(pose, " ")});
            }
        }
        return request_.requirement.text() + "\n\n" + plainTextOf(tables);
    }

    EditArguments edit_;
    RequirementArguments stated_;
    MountRequest request_;
    std::vector<std::string> presets_, links_;
    std::string reportFile_;
    uint64_t count_ = 0, threads_ = 0;
    bool isAlone_ = false, applies_ = false, json_ = false;
};

} // namespace

ExitStatus mountVerb(const CommandLine& line) {
    return MountVerb(line).run();
}

} // namespace rigsight
