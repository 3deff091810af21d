// `rigsight migrate`: rewrites sensors and plugins in place for another Gazebo and ROS release.

#include "app/arguments/model_arguments.h"
#include "app/verbs.h"
#include "core/edits/migration/migration.h"
#include "core/text/diff.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class MigrateVerb final : public Verb {
    Usage usage() override {
        return {"migrate", "Rewrite sensors and plugins in place for another generation of Gazebo and ROS",
                "rigsight migrate robot.urdf.xacro --target harmonic --dry-run",
                model_.around({{"--target", "T", &target_, "One of", true, targetNames()},
                               {"--dry-run", "", &dryRun_, "Print the diff and write nothing"}})};
    }

    ExitStatus run() override {
        Document document = model_.openText();
        Diagnostics notes;
        document.apply(migrate(document, *findTarget(target_), notes));
        if (!document.isModified())
            notes.note({model_.file()}, "migrate-done", "nothing was changed for " + target_);
        if (dryRun_) {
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

    ModelArguments model_;
    std::string target_;
    bool dryRun_ = false;
};

} // namespace

std::unique_ptr<Verb> migrateVerb() {
    return std::make_unique<MigrateVerb>();
}

} // namespace rigsight
