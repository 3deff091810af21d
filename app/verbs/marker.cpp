// `rigsight marker`: writes a fiducial marker or calibration board, as a model or for printing.

#include "app/arguments/pattern_arguments.h"
#include "app/verbs.h"
#include "core/base/files/new_files.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace rigsight {

ExitStatus markerVerb(const CommandLine& line) {
    PatternArguments pattern;
    std::string outArgument;
    std::string kind = "marker";
    bool force = false;
    line.parse("rigsight marker --id 582 --size 34mm --out aruco_582.pdf",
               pattern.after({{"--out", "DIR|PDF|SVG", &outArgument,
                               "The model's folder, or a page to print at true scale", true},
                              {"--kind", "K", &kind, "By default the first of", false, patternKinds()},
                              {"--force", "", &force, "Replace files that exist with other content"}}));

    const PatternSpec spec = pattern.specOf(kind);
    const fs::path out = outArgument;
    const std::string extension = toLower(out.extension().string());
    if (extension == ".png" || extension == ".jpg" || extension == ".sdf")
        throw UsageError{"--out takes a folder for the model, which holds its image, or a .pdf or .svg "
                         "file to print"};
    const bool prints = extension == ".pdf" || extension == ".svg";
    const fs::path folder = prints ? out.parent_path() : out;
    const std::vector<FileContent> files =
        prints ? std::vector{FileContent{out.filename(), printablePattern(spec, out)}}
               : patternModelFiles(spec);
    writeNewFiles(files, folder.empty() ? "." : folder, force);
    for (const FileContent& file : files)
        fmt::print("{}\n", (folder / file.path).string());
    return Done;
}

} // namespace rigsight
