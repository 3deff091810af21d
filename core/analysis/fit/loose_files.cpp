// Reads frames and IMU logs that belong to no dataset format. real_recording.h declares `readLooseFiles`.

#include "core/analysis/fit/real_recording.h"
#include "core/base/files/folders.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/datasets/readers/sources.h"
#include "core/optics/calibration_files.h"
#include "core/text/yaml/yaml_reader.h"

#include <regex>

namespace rigsight {
namespace {

std::string endingOf(const fs::path& file) {
    return toLower(file.extension().string());
}

class FileSequence final : public PlayedStream {
public:
    FileSequence(std::string ownName, std::vector<fs::path> files, std::optional<Calibration> calibration)
        : PlayedStream(std::move(ownName), "pictures"),
          files_(std::move(files)),
          calibration_(std::move(calibration)) {}

    size_t size() const override { return files_.size(); }
    PlayedFrame frame(size_t index) const override {
        // A lens belongs to the pixels as the imager gave them, however the camera was held.
        PlayedFrame frame{.name = files_.at(index).string(),
                          .view = {.image = readImage(files_[index], Decoding::AsStored)}};
        if (calibration_ && calibration_->width == frame.view.image.width() &&
            calibration_->height == frame.view.image.height())
            frame.calibration = calibration_;
        return frame;
    }

private:
    std::vector<fs::path> files_;
    std::optional<Calibration> calibration_;
};

/// Returns the intrinsics that a file beside the images states for all of them, as BOP's camera.json does.
std::optional<Calibration> intrinsicsBeside(const fs::path& folder) {
    for (const fs::path& file : entriesOf(folder))
        try {
            if (file.filename().string().starts_with("camera") && endingOf(file).find_first_of("jy") == 1)
                return readIntrinsics(file);
        } catch (const Failure&) { // it is some other file, and the fit says that the lens is unknown
            continue;
        }
    return std::nullopt;
}

class ImuLog final : public PlayedStream {
public:
    /// The time, three angular velocities and three accelerations.
    static constexpr size_t columnCount = 7;

    /// Has no rows unless the first line names an IMU's columns.
    explicit ImuLog(const fs::path& file) : PlayedStream(file.filename().string(), "csv", Kind::Values) {
        const std::string text = readText(file);
        const std::vector<std::string_view> lines = split(text, '\n');
        const char separator =
            lines.front()[std::min(lines.front().find_first_of(",;\t"), lines.front().size() - 1)];
        if (!findColumns(split(lines.front(), separator)))
            return;
        for (size_t line = 1; line < lines.size(); ++line) {
            if (trim(lines[line]).empty() || lines[line].starts_with('#'))
                continue;
            const std::vector<std::string_view> fields = split(lines[line], separator);
            auto& row = rows_.emplace_back();
            for (size_t i = 0; i < columnCount; ++i) {
                const std::string_view field = columns_[i] < fields.size() ? trim(fields[columns_[i]]) : "";
                row[i] = parseNumber(field).value_or(NAN) * (i >= 1 && i <= 3 ? radiansPerUnit_ : 1);
                if (!std::isfinite(row[i]))
                    throw Failure({file.string(), static_cast<int>(line + 1)}, "dataset-damaged",
                                  inQuotes(field) + " is not a number");
            }
        }
        // No IMU is slower than 2 Hz or faster than 2 kHz, which tells the unit of time.
        const double interval =
            rows_.size() < 2 ? 0
                             : (rows_.back()[0] - rows_.front()[0]) / static_cast<double>(rows_.size() - 1);
        while (interval * secondsPerUnit_ >= 0.499)
            secondsPerUnit_ /= 1000;
    }

    size_t size() const override { return rows_.size(); }
    std::optional<double> timeOf(size_t index) const override {
        return (rows_.at(index)[0] - rows_[0][0]) * secondsPerUnit_;
    }
    PlayedValues values(size_t index) const override {
        const auto& row = rows_.at(index);
        return {{"angular_velocity", {row[1], row[2], row[3]}},
                {"linear_acceleration", {row[4], row[5], row[6]}}};
    }

private:
    bool findColumns(const std::vector<std::string_view>& heads) {
        static const std::regex time(R"(\W*(t|time|timestamp|stamp|sec)(\b|_).*)");
        static const std::regex axis(
            R"(\W*(.*?(gyr|angular|omega)|.*?(acc)|[gw]|(a))[a-z_. ]*?([xyz])(\b|_).*)");
        columns_.fill(SIZE_MAX);
        for (size_t i = heads.size(); i-- > 0;) {
            const std::string head = toLower(trim(heads[i]).substr(0, 100));
            if (std::smatch parts; std::regex_match(head, time)) {
                columns_[0] = i;
            } else if (std::regex_match(head, parts, axis)) {
                const bool isAcceleration = parts[3].matched || parts[4].matched;
                columns_[(isAcceleration ? 4 : 1) + parts.str(5)[0] - 'x'] = i;
                if (!isAcceleration &&
                    (head.find("deg") != std::string::npos || head.find("dps") != std::string::npos))
                    radiansPerUnit_ = degree;
            }
        }
        return std::ranges::count(columns_, SIZE_MAX) == 0;
    }

    std::array<size_t, columnCount> columns_{};
    std::vector<std::array<double, columnCount>> rows_;
    double secondsPerUnit_ = 1, radiansPerUnit_ = 1;
};

/// Returns the name with `*` for each number, as in `left*.jpg`. A digit that numbers a camera is kept.
std::string sequenceNameOf(const fs::path& file) {
    static const std::regex number(R"(((?:cam|infra)[0-9](?![0-9]))|[0-9]+)");
    return std::regex_replace(file.filename().string(), number, "$1*");
}

void addLooseFiles(const std::vector<fs::path>& files, const fs::path& prefix, PlayedStreams& streams,
                   Diagnostics& problems) {
    std::map<std::string, std::vector<fs::path>> sequences;
    for (const fs::path& file : files) {
        if (isImageFile(file) || endingOf(file) == ".exr")
            sequences[sequenceNameOf(file)].push_back(file);
        if (endingOf(file) != ".csv" || !isFile(file) || fs::is_empty(file))
            continue;
        if (auto log = std::make_shared<ImuLog>(file); log->size() > 0)
            streams.push_back(std::move(log));
        else
            problems.warning(
                {file.string(), 1}, "format-unknown",
                "an IMU's log needs a first line such as t,gx,gy,gz,ax,ay,az, and readings below it");
    }
    for (auto& [name, members] : sequences) {
        const std::string shown = prefix / (members.size() == 1 ? members[0].filename().string() : name);
        auto calibration = intrinsicsBeside(canonicalPath(members[0]).parent_path());
        streams.push_back(std::make_shared<FileSequence>(shown, std::move(members), std::move(calibration)));
    }
}

} // namespace

Calibration readIntrinsics(const fs::path& file) {
    const std::string text = readText(file);
    if (text.find("fx") == std::string::npos || text.find("camera_matrix") != std::string::npos)
        return readCalibration(file);
    const Yaml root = Yaml::parseForeign(text, file.string());
    const auto side = [&](const char* name, const char* other) {
        const Yaml value = root[name] ? root[name] : root[other];
        return value ? static_cast<int>(value.number(Unit::None, 1, 1e5)) : 0;
    };
    return {side("width", "xres"),
            side("height", "yres"),
            root.need("fx").number(Unit::None, 1),
            root.need("fy").number(Unit::None, 1),
            root.need("cx").number(Unit::None),
            root.need("cy").number(Unit::None)};
}

PlayedStreams readLooseFiles(const fs::path& path, Diagnostics& problems) {
    PlayedStreams streams;
    addLooseFiles(isFile(path) ? std::vector{path} : entriesOf(path), "", streams, problems);
    for (const fs::path& folder : entriesOf(path))
        if (isFolder(folder))
            addLooseFiles(entriesOf(folder), folder.filename(), streams, problems);
    return streams;
}

} // namespace rigsight
