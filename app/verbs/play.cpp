#include "app/model_arguments.h"
#include "app/quantity_options.h"
#include "app/verbs.h"
#include "core/base/input_guard.h"
#include "core/base/text.h"
#include "core/datasets/image_files.h"
#include "core/datasets/json.h"
#include "core/datasets/playback/playback.h"
#include "core/sensors/false_colour.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

Json statisticsJsonOf(const PlayedStream& stream) {
    const StreamStatistics statistics = statisticsOf(stream);
    Json json{{"name", stream.name},         {"format", stream.format},
              {"frames", statistics.frames}, {"empty_frames", statistics.emptyFrames},
              {"boxes", statistics.boxes},   {"classes", Json::object()}};
    for (const StreamStatistics::Class& each : statistics.classes)
        json["classes"][each.name] = each.boxes;
    for (size_t bin = 0; bin < statistics.sizes.size(); ++bin)
        json["box_sizes"].push_back(
            {{"from", StreamStatistics::lowestSizeOf(bin)}, {"boxes", statistics.sizes[bin]}});
    return json;
}

class PlayVerb final : public Verb {
    Usage usage() override {
        return {"play",
                "Count what a dataset or a bag holds, or draw one of its frames",
                "rigsight play run.mcap --stream /camera/image --frame 20 --rectify --out frame.png",
                {{"DATASET", "", &path_, "A native, COCO, YOLO, Gazebo, MCAP or ROS 1 recording", true},
                 {"--stream", "NAME", &stream_,
                  "By its name, or the end of it. By default all are counted, and the first is drawn"},
                 {"--frame", "N", &frame_, "The one to list or draw, from 0"},
                 {"--out", "PNG", &out_, "Draw the frame with its annotations"},
                 {"--plain", "", &plain_, "Leave the annotations off"},
                 {"--rectify", "", &options_.rectifies, "By the recording's own camera info"},
                 {"--fov", "ANGLE", &fov_,
                  "For Gazebo's 3D boxes, which come with no camera info. Default: 60deg"},
                 {"--json", "", &json_, "Print JSON"}}};
    }

    ExitStatus run() override {
        requireEnding("--out", out_, ".png .jpg .jpeg");
        const InputGuard guard;
        options_.assumedFov =
            fov_.empty() ? options_.assumedFov : parseQuantity(fov_, Unit::Radian).value_or(0);
        if (options_.assumedFov <= 0 || options_.assumedFov >= pi)
            throw UsageError{"--fov must be an angle under 180deg, as in 90deg or 1.57"};
        Diagnostics problems;
        const PlayedStreams streams = streamsNamed(openDataset(path_, problems), stream_, path_);
        report(problems);
        try {
            if (frame_ != UINT64_MAX || !out_.empty())
                showFrame(*streams.front(), frame_ == UINT64_MAX ? 0 : frame_);
            else
                count(streams);
        } catch (const Failure& failure) {
            const Diagnostic& problem = failure.diagnostic();
            throw Failure(problem.where.file.empty() ? SourceLocation{path_} : problem.where, problem.code,
                          problem.message);
        }
        return Done;
    }

    void count(const PlayedStreams& streams) const {
        Json all = Json::array();
        for (const auto& stream : streams) {
            const Json& json = all.emplace_back(statisticsJsonOf(*stream));
            std::vector<std::string> classes;
            for (const auto& entry : json["classes"].items())
                classes.push_back(entry.key() + ": " + entry.value().dump());
            if (!json_)
                fmt::print("{} ({}): {}{}{}\n", stream->name, stream->format,
                           counted(stream->size(), "frame"), classes.empty() ? "" : "; ", listed(classes));
        }
        if (json_)
            fmt::print("{}\n", textOf({{"streams", all}}, 2));
    }

    void showFrame(const PlayedStream& stream, uint64_t index) const {
        if (index >= stream.size())
            throw Failure(
                {}, "value-invalid",
                fmt::format("{} has the frames from 0 to {}", inQuotes(stream.name), stream.size() - 1));
        const PlayedFrame frame = stream.frame(index);
        if (options_.rectifies && !frame.calibration)
            throw Failure({}, "camera-info-missing",
                          inQuotes(stream.name) + " has no camera info to rectify it by");
        if (fov_.empty() && frame.needsFov())
            fmt::print(stderr,
                       "{}: note: its 3D boxes have no camera info, so 60deg across is assumed; --fov gives "
                       "another [camera-info-missing]\n",
                       path_);
        const BoxesReading shown = shownFrame(frame, options_);
        if (!out_.empty())
            writeFile(out_, encodeAsNamed({.pixels = drawn(shown)}, out_));
        Json json{{"stream", stream.name},
                  {"frame", index},
                  {"file", frame.name},
                  {"time", frame.time ? Json(*frame.time) : Json()},
                  {"width", shown.picture.width()},
                  {"height", shown.picture.height()},
                  {"boxes", Json::array()}};
        for (const Box& box : shown.boxes) {
            const Json edges = jsonNumbers(std::array{box.pixels.min().x(), box.pixels.min().y(),
                                                      box.pixels.max().x(), box.pixels.max().y()},
                                           2);
            json["boxes"].push_back({{"class", box.className}, {"box", edges}});
            if (!json_ && out_.empty())
                fmt::print("{} {}\n", box.className, edges.dump());
        }
        if (json_)
            fmt::print("{}\n", textOf(json, 2));
        else if (!out_.empty())
            fmt::print("Wrote {}\n", out_);
    }

    SharedImage<Rgb8> drawn(BoxesReading view) const {
        SharedImage<Rgb8> picture = playedPicture(view.picture).image;
        if (plain_)
            return picture;
        view.picture = {.pixels = view.masks ? share(tinted(*picture, *view.masks)) : picture};
        return share(drawBoxes(view));
    }

    std::string path_, stream_, out_, fov_;
    uint64_t frame_ = UINT64_MAX;
    ShowOptions options_;
    bool plain_ = false, json_ = false;
};

} // namespace

std::unique_ptr<Verb> playVerb() {
    return std::make_unique<PlayVerb>();
}

} // namespace rigsight
