// `rigsight record`: records annotated frames as a dataset, locally or on a Slurm cluster.

#include "app/arguments/dataset_config_arguments.h"
#include "app/arguments/model_arguments.h"
#include "app/arguments/quantity_options.h"
#include "app/arguments/render_arguments.h"
#include "app/interruption.h"
#include "app/verbs.h"
#include "core/base/files/input_guard.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/recording/dry_run.h"
#include "core/datasets/recording/plan.h"
#include "core/datasets/recording/recorder.h"
#include "core/datasets/recording/save_paths.h"
#include "core/datasets/recording/slurm.h"
#include "core/edits/project/project_edits.h"
#include "core/model/ros_names.h"

#include <fmt/core.h>

#include <charconv>
#include <chrono>
#include <csignal>
#include <unistd.h>

namespace rigsight {
namespace {

std::optional<Shard> parseShard(const std::string& text) {
    if (text.empty())
        return std::nullopt;
    const auto whole = [](std::string_view digits) {
        uint64_t value = UINT64_MAX;
        return std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end() ? value : UINT64_MAX;
    };
    const std::vector<std::string_view> parts = split(text, '/');
    if (parts.size() != 2 || whole(parts[0]) >= whole(parts[1]) || whole(parts[1]) > maxShards)
        throw UsageError{fmt::format("--shard is {}, which is not I/N with I from 0 to N-1 and N at most {}",
                                     inQuotes(text), maxShards)};
    return Shard{whole(parts[0]), whole(parts[1])};
}

/// Shows progress on standard error: one line that is overwritten on a terminal, or a new line every 10 s in
/// a log.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { std::fputs(watched_ ? "\r\033[K" : "", stderr); }

    void show(const RecordingState& state) {
        using namespace std::chrono_literals;
        const auto now = std::chrono::steady_clock::now();
        if (now - last_ < (watched_ ? 100ms : 10s) && (!watched_ || (!state.assembling && state.done > 0)))
            return;
        last_ = now;
        // Write errors are ignored, since a log on a full disk is no reason to stop recording.
        std::fputs((watched_ ? "\r\033[K" + state.text() : state.text() + "\n").c_str(), stderr);
    }

private:
    bool watched_ = ::isatty(STDERR_FILENO) != 0;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

class RecordVerb final : public Verb {
    Usage usage() override {
        return {
            "record", "Record frames with annotations as a dataset",
            "rigsight record world.sdf --out dataset --frames 100 --format coco,yolo",
            model_.around(render_.after(
                datasetConfig_.after(
                    {{"--out", "DIR", &folder_,
                      "A new or empty folder. By default a camera's own <save> path, in Gazebo's format"},
                     {"--resume", "", &resume_,
                      "Go on with the recording in DIR, or begin it. Its settings need not be given again"},
                     {"--shard", "I/N", &shard_,
                      "Record every Nth frame from frame I, for 'rigsight merge' to join"},
                     {"--slurm",
                      "N",
                      &slurm_,
                      "Submit N shards and their merge to Slurm; with --resume, those that failed",
                      false,
                      {},
                      1,
                      maxShards},
                     {"--sbatch", "OPTION", &sbatch_,
                      "One for sbatch, as in --sbatch=--time=2:00:00; repeatable"},
                     {"--target", "T", &target_,
                      "Whose ROS 2 release an MCAP is for. By default the file's. One of", false,
                      targetNames()},
                     {"--dry-run", "", &dryRun_,
                      "Only check the settings, and estimate the size and the time"},
                     {"--sheet", "PNG", &sheet_, "The same, and write a contact sheet"}}),
                "the project's, or all that the formats hold"))};
    }

    ExitStatus run() override {
        requireEnding("--sheet", sheet_, ".png .jpg .jpeg");
        std::optional<InputGuard> guard;
        if (!sheet_.empty())
            guard.emplace();
        const std::optional<Shard> shard = parseShard(shard_);
        std::vector<ConfigChange> changes = datasetConfig_.changes();
        if (!target_.empty())
            changes.emplace_back("record/ros",
                                 ros2ReleaseOf(*findTarget(target_)) == Ros::Humble ? "humble" : "jazzy");
        if (!render_.sensors.empty())
            changes.emplace_back("record/sensors", yamlList(render_.sensors));
        if (slurm_ > 0 ? shard.has_value() : !sbatch_.empty())
            throw UsageError{"--slurm makes its own shards, and --sbatch goes only with it"};
        const ThreadLimit limit(static_cast<int>(render_.threads));
        const Document document = model_.openToRender();
        report(document.snapshot().problems);
        const bool isDryRunWanted = dryRun_ || !sheet_.empty();
        if (folder_.empty()) {
            folder_ =
                savePathOf(document.world(), render_.sensors.empty()
                                                 ? datasetConfigOf(document).value("record/sensors").words
                                                 : render_.sensors);
            if (!folder_.empty() && !resume_ && !datasetConfigOf(document).has("record/formats"))
                changes.insert(changes.begin(), {"record/formats", "gazebo"});
        }
        if (folder_.empty() && !isDryRunWanted)
            throw UsageError{"--out is required, because no camera has a <save> path"};
        if (const fs::path earlier = slurm_ > 0 ? slurmPlanOf(folder_) : Manifest::fileIn(folder_);
            resume_ && isFile(earlier)) {
            const std::vector<ConfigChange> kept = Manifest(earlier).settings();
            changes.insert(changes.begin(), kept.begin(), kept.end());
        } else if (resume_ && !shard) {
            fmt::print(
                stderr,
                "{}: note: there is nothing to resume, so a new recording begins [nothing-to-resume]\n",
                folder_);
        } else if (isDryRunWanted && !folder_.empty()) {
            requireEmptyFolder(folder_);
        }
        const auto plan = planOf(document, changes);
        if (isDryRunWanted)
            return dryRunOnly(*plan);
        if (slurm_ == 0)
            return recordHere(*plan, shard);
        fmt::print("{}\n",
                   submitToSlurm(*plan, {folder_, slurm_, resume_, changes, sbatch_, render_.threads}));
        return Done;
    }

    static std::unique_ptr<const RecordingPlan> planOf(const Document& document,
                                                       const std::vector<ConfigChange>& changes) try {
        Diagnostics problems;
        auto plan = std::make_unique<const RecordingPlan>(document, changes, problems);
        report(problems);
        return plan;
    } catch (const Failure& failure) {
        if (failure.diagnostic().code == "length-missing")
            throw UsageError{"--frames or --seconds is required, unless the project says how much to record"};
        throw;
    }

    ExitStatus dryRunOnly(const RecordingPlan& plan) const {
        Diagnostics problems;
        const DryRun dryRunResult = runDryRun(plan, 16, sheet_.empty() ? 5 : INFINITY, problems);
        report(problems);
        if (!sheet_.empty() && !dryRunResult.sheet)
            throw Failure({model_.file()}, "sensor-no-preview",
                          "no camera is recorded, so there is no contact sheet");
        if (const ImageReading sheet{.pixels = dryRunResult.sheet}; !sheet_.empty())
            writeFile(sheet_, encodeAsNamed(sheet, sheet_));
        fmt::print("Would record {}\n", dryRunResult.text());
        return Done;
    }

    ExitStatus recordHere(const RecordingPlan& plan, const std::optional<Shard>& shard) const {
        catchInterruption();
        std::signal(SIGXFSZ, SIG_IGN); // exceeding the file size limit becomes an ordinary write error
        Diagnostics problems;
        std::optional<ProgressLine> line(std::in_place);
        const RecordingState state = record(
            plan, {folder_, resume_, shard},
            [&](const RecordingState& now) {
                line->show(now);
                return !isInterrupted();
            },
            problems);
        line.reset();
        if (state.done == state.total && !shard)
            linkSavePaths(plan, folder_, problems);
        report(problems);
        const bool whole = state.done == state.total;
        fmt::print("{} {} in {}{}\n", whole ? "Recorded" : "Stopped early with", counted(state.done, "frame"),
                   folder_, whole ? "" : "; --resume goes on from there");
        return whole ? Done : BadInput;
    }

    ModelArguments model_;
    RenderArguments render_;
    DatasetConfigArguments datasetConfig_;
    std::string target_;
    std::string folder_, shard_, sheet_;
    std::vector<std::string> sbatch_;
    uint64_t slurm_ = 0;
    bool resume_ = false, dryRun_ = false;
};

} // namespace

std::unique_ptr<Verb> recordVerb() {
    return std::make_unique<RecordVerb>();
}

} // namespace rigsight
