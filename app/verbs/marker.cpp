// `rigsight marker`: writes a fiducial marker or calibration board, as a model or for printing.

#include "app/arguments/pattern_arguments.h"
#include "app/verbs.h"
#include "core/base/files/new_files.h"
#include "core/base/text.h"
#include "core/export/export_files.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class MarkerVerb final : public Verb {
    Usage usage() override {
        return {"marker", "Make a marker, a marker cube or a board, as a model or for printing",
                "rigsight marker --id 582 --size 34mm --out aruco_582.pdf",
                pattern_.after({{"--out", "DIR|PDF|SVG", &out_,
                                 "The model's folder, or a page to print at true scale", true},
                                {"--kind", "K", &kind_, "By default the first of", false, patternKinds()},
                                {"--force", "", &force_, "Replace files that exist with other content"}})};
    }

    ExitStatus run() override {
        const PatternSpec spec = pattern_.specOf(kind_);
        const fs::path out = out_;
        const std::string extension = toLower(out.extension().string());
        if (extension == ".png" || extension == ".jpg" || extension == ".sdf")
            throw UsageError{"--out takes a folder for the model, which holds its image, or a .pdf or .svg "
                             "file to print"};
        const bool prints = extension == ".pdf" || extension == ".svg";
        const fs::path folder = prints ? out.parent_path() : out;
        const std::vector<FileContent> files =
            prints ? std::vector{FileContent{out.filename(), printablePattern(spec, out)}}
                   : patternModelFiles(spec);
        writeNewFiles(files, folder.empty() ? "." : folder, force_);
        for (const FileContent& file : files)
            fmt::print("{}\n", (folder / file.path).string());
        return Done;
    }

    PatternArguments pattern_;
    std::string out_, kind_ = "marker";
    bool force_ = false;
};

} // namespace

std::unique_ptr<Verb> markerVerb() {
    return std::make_unique<MarkerVerb>();
}

} // namespace rigsight
