// Reads frames that belong to no dataset format. real_recording.h declares `readLooseFiles`.

#include "core/analysis/fit/real_recording.h"
#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "core/datasets/readers/sources.h"
#include "core/optics/calibration_files.h"
#include "core/text/yaml/yaml_reader.h"

#include <regex>

namespace rigsight {
namespace {

std::string extensionOf(const fs::path& file) {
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
            if (static const std::regex name(R"(camera.*\.(json|ya?ml))");
                std::regex_match(file.filename().string(), name))
                return readIntrinsics(file);
        } catch (const Failure&) { // it is some other file, and the fit says that the lens is unknown
            continue;
        }
    return std::nullopt;
}

/// Returns the name with `*` for each number, as in `left*.jpg`. A digit that numbers a camera is kept.
std::string sequenceNameOf(const fs::path& file) {
    static const std::regex number(R"(((?:cam|infra)[0-9](?![0-9]))|[0-9]+)");
    return std::regex_replace(file.filename().string(), number, "$1*");
}

/// Drops the files at either end that cannot be read, such as the one at which a recording was stopped.
void trimUnreadable(std::vector<fs::path>& files, Diagnostics& problems) {
    const auto isUnreadable = [&](const fs::path& file) {
        try {
            readImage(file, Decoding::AsStored);
            return false;
        } catch (const Failure& failure) {
            problems.warning({file.string()}, failure.diagnostic().code,
                             failure.diagnostic().message + "; it is left out");
            return true;
        }
    };
    files.erase(files.begin(), std::ranges::find_if_not(files, isUnreadable));
    while (files.size() > 1 && isUnreadable(files.back()))
        files.pop_back();
}

void addLooseFiles(const std::vector<fs::path>& files, const fs::path& prefix, PlayedStreams& streams,
                   Diagnostics& problems) {
    std::map<std::string, std::vector<fs::path>> sequences;
    for (const fs::path& file : files) {
        if (isImageFile(file) || extensionOf(file) == ".exr")
            sequences[sequenceNameOf(file)].push_back(file);
        if (auto log = extensionOf(file) == ".csv" && isFile(file) ? readImuLog(file, problems) : nullptr)
            streams.push_back(std::move(log));
    }
    for (auto& [name, members] : sequences) {
        if (trimUnreadable(members, problems); members.empty())
            continue;
        const std::string shown = prefix / (members.size() == 1 ? members[0].filename().string() : name);
        const fs::path folder = canonicalPath(members[0]).parent_path();
        auto calibration = intrinsicsBeside(folder);
        calibration = calibration || prefix.empty() ? calibration : intrinsicsBeside(folder.parent_path());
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
