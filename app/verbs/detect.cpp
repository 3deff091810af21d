// `rigsight detect`: runs marker, hot spot or neural network detectors on a world or recording, and scores
// them.

#include "app/arguments/dataset_config_arguments.h"
#include "app/arguments/model_arguments.h"
#include "app/arguments/quantity_options.h"
#include "app/arguments/render_arguments.h"
#include "app/json/detection_json.h"
#include "app/verbs.h"
#include "core/analysis/detection/detection_job.h"
#include "core/base/files/input_guard.h"
#include "core/base/text.h"
#include "core/base/threads/parallel.h"
#include "core/datasets/files/image_files.h"
#include "core/edits/project/project_edits.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class DetectVerb {
public:
    explicit DetectVerb(const CommandLine& line) {
        std::vector<Option> options = model_.around(render_.after(
            {{"--dictionary", "D", &dictionary_,
              "As in aruco_original, 4x4_50, apriltag_36h11 or chessboard_9x6. Default: what the world "
              "has"},
             {"--size", "METRES", &sizes_,
              "The side of a marker's black square: once for all, or once for each --id. Default: its "
              "true one, or 0.05"},
             {"--id", "N", &ids_, "Only this id; repeatable"},
             {"--frame", "F", &frame_,
              "Give poses in 'world', or the frame of a link, a model, a camera or a marker"},
             {"--marker", "NAME", &marker_,
              "Only the pose of this one, as in aruco_100. It is an error if none sees it"},
             {"--hot-spots", "", &hotSpots_, "Find warm patches in thermal images"},
             {"--model", "ONNX", &network_, "Run a YOLO-style network on colour images"},
             {"--results", "JSON", &results_, "Score a COCO results file against the COCO dataset FILE"},
             {"--set", "PATH=VALUE", &settings_,
              "Any setting of a project's detect or randomise, as in detect/model/confidence=0.5; "
              "repeatable"},
             {"--frames", "N", WholeNumber{&frames_, 1, 1'000'000},
              "Of a world, so many along its motion and from its randomisers; of a recording, at most so "
              "many"},
             {"--time", "SECONDS", &time_, "Of the first frame. Default: 0"},
             {"--ambient", "T[,T...]", &ambients_,
              "Repeat each frame at these temperatures of the air, as in 0C,20C,35C"},
             {"--seed", "N", &seed_, "Of the noise and the randomisers. By default the project's, or 0"},
             {"--no-noise", "", &noNoise_, "Leave the noise out"},
             {"--out", "DIR", &folder_, "Write each image with what was found drawn on it"},
             {"--json", "", &json_, "Print JSON"}},
            "all cameras"));
        options.front().help = "A model, a world or a project; or a dataset or a bag";
        line.parse("rigsight detect world.sdf --frame world", options);
    }

    ExitStatus run() const {
        const InputGuard guard;
        const ThreadLimit limit(static_cast<int>(render_.threads));
        const double time = quantityOf("--time", time_, Unit::Second, 0, 1e9);
        const DetectionJob job = looksLikeDataset(model_.file()) ? jobForRecording(time) : jobForWorld(time);
        if (job.observations.count == 0 && time > 0)
            throw Failure({model_.file()}, "value-invalid", "the recording ends before --time");
        const bool several = job.observations.count > 1;
        DetectionJson json;
        MarkerTally tally;
        std::set<std::string> warnings;
        std::vector<TextTable> tables;
        bool seen = false;
        bool placed = false;
        std::set<std::string> names;
        const Scorers scorers = detectInAll(
            job.observations, job.detectors, [&](const Observation& observation, DetectionResults detected) {
                for (const MarkerRow& row : detected.markers.seen)
                    names.insert(row.name);
                for (std::vector<MarkerRow>* rows : {&detected.markers.seen, &detected.markers.fused})
                    std::erase_if(
                        *rows, [&](const MarkerRow& row) { return !marker_.empty() && row.name != marker_; });
                seen = seen || !detected.markers.seen.empty();
                placed = placed || std::ranges::any_of(detected.markers.seen, [](const MarkerRow& row) {
                             return row.pose.has_value();
                         });
                warnings.merge(warningsFor(detected));
                tally.add(detected);
                if (!folder_.empty())
                    draw(observation, detected, several);
                if (json_)
                    json.add(detected);
                else if (!several || !marker_.empty() || !job.observations.haveTruth ||
                         lacksTruePoses(detected))
                    addTablesOf(detected, several, tables);
            });
        Diagnostics notes;
        for (const std::string& warning : warnings)
            notes.note({model_.file()}, "detect-doubt", warning);
        if (!marker_.empty() && !seen)
            notes.error({model_.file()}, "marker-unseen",
                        "no camera sees a marker called " + inQuotes(marker_) +
                            (names.empty() ? "" : "; they see " + listed({names.begin(), names.end()})));
        else if (!marker_.empty() && !placed)
            notes.error({model_.file()}, "marker-unseen",
                        inQuotes(marker_) + " is seen, but its pose cannot be given");
        if (several)
            tables.push_back(tally.table());
        std::ranges::move(scoreTablesOf(scorers), std::back_inserter(tables));
        const std::string text =
            json_ ? textOf(std::move(json).finish(scorers), 2) + "\n" : plainTextOf(tables);
        fmt::print("{}", text.empty() && names.empty()
                             ? "Nothing was found in " + counted(job.observations.count, "frame") +
                                   ". For markers of another dictionary, give --dictionary.\n"
                             : text);
        return report(notes);
    }

private:
    DatasetConfig withOptions(DatasetConfig datasetConfig) const try {
        const auto setMarkers = [&](const std::string& key, const std::string& yaml) {
            datasetConfig.change({"detect/markers/" + key, yaml});
        };
        for (const auto& [key, text] : {std::pair{"dictionary", dictionary_},
                                        {"size", sizes_.size() == 1 ? sizes_.front() : ""},
                                        {"frame", frame_}})
            if (!text.empty())
                setMarkers(key, yamlWord(text));
        if (sizes_.size() > 1 && sizes_.size() != ids_.size())
            throw UsageError{"give --size once, or once for each --id"};
        if (!ids_.empty())
            setMarkers("ids", yamlList(ids_));
        if (sizes_.size() > 1) {
            std::vector<std::string> pairs(ids_.size());
            std::ranges::transform(ids_, sizes_, pairs.begin(),
                                   [](const std::string& id, const std::string& size) {
                                       return yamlWord(id) + ": " + yamlWord(size);
                                   });
            setMarkers("sizes", "{" + join(pairs, ", ") + "}");
        }
        if (hotSpots_ && !datasetConfig.has("detect/hot_spots"))
            datasetConfig.change({"detect/hot_spots", "true"});
        if (!network_.empty())
            datasetConfig.change({"detect/model/file", yamlWord(fs::absolute(network_))});
        if (!seed_.empty())
            datasetConfig.change({"record/seed", yamlWord(seed_)});
        for (const std::string& setting : settings_)
            datasetConfig.change(configChangeOf(setting));
        const MarkerSettings checked(datasetConfig);
        return datasetConfig;
    } catch (const Failure& failure) {
        if (!failure.diagnostic().where.file.empty())
            throw;
        throw UsageError{failure.diagnostic().message};
    }

    std::optional<size_t> frames() const { return frames_ > 0 ? std::optional(frames_) : std::nullopt; }

    DetectionJob jobForWorld(double time) const {
        if (!results_.empty())
            throw UsageError{"--results goes with a COCO dataset, not with a world"};
        const Document document = model_.openToRender();
        report(document.snapshot().problems);
        const DatasetConfig datasetConfig = withOptions(datasetConfigOf(document));
        RenderSchedule schedule{{.time = time}, datasetConfig.whole("record/seed"), !noNoise_, frames()};
        for (const std::string_view ambient :
             ambients_.empty() ? std::vector<std::string_view>() : split(ambients_, ','))
            schedule.ambients.push_back(quantityOf("--ambient", ambient, Unit::Kelvin, 150, 1000));
        return detectionJobFor(document, datasetConfig, render_.sensors, schedule);
    }

    DetectionJob jobForRecording(double time) const {
        if (!ambients_.empty() || noNoise_ || !seed_.empty())
            throw UsageError{"--ambient, --seed and --no-noise go with a world, not with a recording"};
        const DatasetConfig datasetConfig = withOptions(DatasetConfig(fs::current_path()));
        Diagnostics problems;
        const PlayedStreams all =
            streamsToDetectIn(openDataset(model_.file(), problems), !results_.empty(), model_.file());
        report(problems);
        PlayedStreams streams = render_.sensors.empty() ? all : PlayedStreams();
        for (const std::string& name : render_.sensors)
            std::ranges::copy(streamsOfCamera(all, name, model_.file()), std::back_inserter(streams));
        return detectionJobFor(
            streams, datasetConfig,
            {time, frames(), results_.empty() ? nullptr : std::make_shared<const CocoResults>(results_)},
            !folder_.empty());
    }

    void draw(const Observation& observation, const DetectionResults& detected, bool numbered) const {
        createFolder(folder_);
        UniqueFileNames names;
        for (size_t i = 0; const CameraObservation& cameraObservation : observation.cameraObservations) {
            const std::string name = names.take(cameraObservation.sensor) +
                                     (numbered ? fmt::format("_{:06}", detected.number) : "") +
                                     "_detections.png";
            writeFile(fs::path(folder_) / name,
                      encodePng({.pixels = share(withMarks(*displayImageOf(cameraObservation.image).image,
                                                           detected.findings[i++].marks))}));
        }
    }

    /// Returns whether markers were detected but none has a true pose, which makes a summary of errors
    /// meaningless.
    static bool lacksTruePoses(const DetectionResults& detected) {
        const std::vector<MarkerRow>& rows = detected.markers.seen;
        return !rows.empty() &&
               std::ranges::none_of(rows, [](const MarkerRow& row) { return row.truePose.has_value(); });
    }

    /// Merges one frame's tables into `tables`. With `several`, each row starts with the frame's number.
    static void addTablesOf(const DetectionResults& detected, bool several, std::vector<TextTable>& tables) {
        std::vector<TextTable> own = markerTablesOf(detected.markers);
        own.push_back(boxTableOf(detected.findings));
        for (TextTable& table : own) {
            if (several) {
                table.heads.insert(table.heads.begin(), "Frame");
                for (std::vector<std::string>& row : table.rows)
                    row.insert(row.begin(), std::to_string(detected.number));
            }
            if (const auto same = std::ranges::find(tables, table.title, &TextTable::title);
                same != tables.end())
                std::ranges::move(table.rows, std::back_inserter(same->rows));
            else
                tables.push_back(std::move(table));
        }
    }

    ModelArguments model_;
    RenderArguments render_;
    std::string dictionary_, frame_, marker_, network_, results_, time_ = "0", ambients_, seed_, folder_;
    std::vector<std::string> ids_, sizes_, settings_;
    uint64_t frames_ = 0;
    bool hotSpots_ = false, noNoise_ = false, json_ = false;
};

} // namespace

ExitStatus detectVerb(const CommandLine& line) {
    return DetectVerb(line).run();
}

} // namespace rigsight
