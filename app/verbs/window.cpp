// The default verb, which opens the window when no other verb is named.

#include "app/arguments/model_arguments.h"
#include "app/verbs.h"
#include "widgets/shell/application.h"

namespace rigsight {
namespace {

/// Whether Qt has anywhere to put a window.
bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) {
                                   const char* value = std::getenv(name);
                                   return value && *value != 0;
                               });
}

} // namespace

ExitStatus windowVerb(const CommandLine& line) {
    ModelArguments model;
    line.parse("rigsight robot.urdf --path ~/ros_ws/src", model.around({}, false));

    if (!hasDisplay())
        throw Failure({}, "no-display",
                      "the window needs a display; without one, use a verb such as 'rigsight render FILE "
                      "--out DIR'");
    return runWindow(model.file(), model.readOptions()) == 0 ? Done : BadInput;
}

} // namespace rigsight
