// `rigsight expand`: prints a xacro file with its macros and expressions expanded.

#include "app/arguments/model_arguments.h"
#include "app/verbs.h"

#include <iostream>

namespace rigsight {

ExitStatus expandVerb(const CommandLine& line) {
    ModelArguments model;
    line.parse("rigsight expand robot.urdf.xacro --arg use_camera=true", model.around({}));

    Diagnostics found;
    const std::string text = expandedText(model.file(), model.readOptions(), found);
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

} // namespace rigsight
