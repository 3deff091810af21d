#include "core/datasets/recording/dry_run.h"

#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "core/datasets/contact_sheet.h"
#include "core/datasets/recording/plan.h"
#include "core/datasets/recording/recorder.h"

#include <fmt/core.h>

#include <chrono>

namespace rigsight {
namespace {

class TemporaryFolder {
public:
    TemporaryFolder() : path_(fs::temp_directory_path() / "rigsight-XXXXXX") {
        if (!::mkdtemp(path_.data()))
            throw Failure({path_}, "file-unwritable",
                          "cannot create the folder: " + std::generic_category().message(errno));
    }
    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    fs::path operator/(const char* name) const { return fs::path(path_) / name; }

private:
    std::string path_;
};

/// Returns the total size of the files under a folder. A hard-linked file counts once.
double bytesBelow(const fs::path& folder) {
    double bytes = 0;
    for (const fs::path& file : filesBelow(folder))
        bytes += static_cast<double>(fs::file_size(file)) / static_cast<double>(fs::hard_link_count(file));
    return bytes;
}

/// Adds one of the instant's images to the sheet. Successive tiles cycle through the cameras.
void addTile(const Instant& instant, ContactSheet& sheet) {
    std::vector<const AnnotatedImage*> annotatedImages;
    instant.forEachTrainingImage(
        [&](const SensorSample&, const AnnotatedImage& annotated) { annotatedImages.push_back(&annotated); });
    for (const SensorSample& sensorSample : instant.sensorSamples)
        if (annotatedImages.empty() && !sensorSample.annotatedImages.empty())
            annotatedImages.push_back(sensorSample.annotatedImages.data());
    if (annotatedImages.empty())
        return;
    const AnnotatedImage& annotated = *annotatedImages[sheet.size() % annotatedImages.size()];
    BoxesReading tile{.image = annotated.image};
    for (const Annotation& object : annotated.objects)
        tile.boxes.push_back(object.box);
    sheet.add(std::move(tile));
}

} // namespace

std::string DryRun::text() const {
    const int power = std::clamp(static_cast<int>(std::log10(std::max(bytes, 1.0)) / 3), 1, 4);
    const double amount = bytes / std::pow(1000, power);
    return fmt::format("{}, about {:.{}f} {}B and {}", counted(frames, "frame"), amount, amount < 10 ? 1 : 0,
                       " kMGT"[power], durationText(seconds));
}

DryRun runDryRun(const RecordingPlan& plan, size_t frames, double patience, Diagnostics& problems) {
    const auto start = std::chrono::steady_clock::now();
    const auto now = [&] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    const TemporaryFolder scratch;
    const int quality = plan.setup().jpegQuality;
    FrameFiles once(quality);
    plan.begin(once);
    once.writeInto(scratch / "once");

    FileWriter spool(scratch / "spool", scratch / "spool");
    ContactSheet sheet;
    const uint64_t wanted = std::min<uint64_t>(frames, plan.frames());
    uint64_t tried = 0;
    double firstDone = 0;
    // Unless the scenes are randomised, the trial frames are spread over the whole sequence.
    const auto frameFor = [&](uint64_t trial) {
        return plan.randomiser() ? trial : trial * plan.frames() / wanted;
    };
    RecordingPlan::PrefetchedFrame ahead;
    for (; tried < wanted && (tried < 2 || now() < patience); ++tried) {
        FrameFiles files(quality);
        const auto addFirst = [&, before = sheet.size()](const Instant& instant) {
            if (sheet.size() == before)
                addTile(instant, sheet);
        };
        // The first frame is excluded from the timing, so it must not render the second one ahead.
        ahead.next = tried > 0 && tried + 1 < wanted ? std::optional(frameFor(tried + 1)) : std::nullopt;
        plan.writeFrame(frameFor(tried), files, scratch / "frames", problems, addFirst, &ahead);
        addToSpool(spool, files.receipt());
        firstDone = tried == 0 ? now() : firstDone;
    }
    for (const DatasetFormat* format : plan.formats())
        format->finish(plan.setup().facts, {{scratch / "spool"}, format->name},
                       scratch / "frames" / format->name);
    const auto all = static_cast<double>(plan.frames());
    const double each = (now() - firstDone) / static_cast<double>(std::max<uint64_t>(tried - 1, 1));
    return {sheet.image(), plan.frames(),
            bytesBelow(scratch / "once") + bytesBelow(scratch / "frames") * all / static_cast<double>(tried),
            firstDone + each * (all - 1)};
}

} // namespace rigsight
