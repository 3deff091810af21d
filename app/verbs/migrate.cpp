// `rigsight migrate`: rewrites sensors and plugins in place for another Gazebo and ROS release.

#include "app/arguments/model_arguments.h"
#include "app/verbs.h"
#include "core/edits/migration/migration.h"
#include "core/text/diff.h"

#include <fmt/core.h>

namespace rigsight {

ExitStatus migrateVerb(const CommandLine& line) {
    ModelArguments model;
    std::string target;
    bool dryRun = false;
    line.parse("rigsight migrate robot.urdf.xacro --target harmonic --dry-run",
               model.around({{"--target", "T", &target, "One of", true, targetNames()},
                             {"--dry-run", "", &dryRun, "Print the diff and write nothing"}}));

    Document document = model.openText();
    Diagnostics notes;
    document.apply(migrate(document, *findTarget(target), notes));
    if (!document.isModified())
        notes.note({model.file()}, "migrate-done", "nothing was changed for " + target);
    if (dryRun) {
        fmt::print("{}", unsavedChanges(document.sources()));
    } else {
        const std::vector<FileId> files = document.sources().modifiedFiles();
        document.save();
        for (const FileId file : files)
            fmt::print("{}\n", document.sources().file(file).path().string());
    }
    std::fflush(stdout); // so that the list below comes last
    Diagnostics done;
    Diagnostics toDo;
    for (const Diagnostic& note : notes)
        (note.severity == Severity::Note ? done : toDo).add(note);
    report(done);
    if (!toDo.empty())
        fmt::print(stderr, "\nStill to do:\n");
    return report(toDo);
}

} // namespace rigsight
