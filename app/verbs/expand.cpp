// `rigsight expand`: prints a xacro file with its macros and expressions expanded.

#include "app/arguments/model_arguments.h"
#include "app/verbs.h"

#include <iostream>

namespace rigsight {
namespace {

class ExpandVerb final : public Verb {
    Usage usage() override {
        return {"expand", "Print a xacro file with its macros and expressions worked out",
                "rigsight expand robot.urdf.xacro --arg use_camera=true", model_.around({})};
    }

    ExitStatus run() override {
        Diagnostics found;
        const std::string text = expandedText(model_.file(), model_.readOptions(), found);
        // Missing parts are errors here: an incomplete robot may be viewed, but must not be passed to another
        // program.
        Diagnostics problems;
        for (Diagnostic problem : found) {
            if (problem.code.ends_with("-not-found") || problem.code == "value-undefined")
                problem.severity = Severity::Error;
            problems.add(std::move(problem));
        }
        if (report(problems) != Done)
            return BadInput;
        std::cout << text;
        return Done;
    }

    ModelArguments model_;
};

} // namespace

std::unique_ptr<Verb> expandVerb() {
    return std::make_unique<ExpandVerb>();
}

} // namespace rigsight
