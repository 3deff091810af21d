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

class WindowVerb final : public Verb {
    Usage usage() override {
        return {"",
                "Rigsight is a workbench for the sensors on a robot model.\n"
                "With no verb it opens the window, on FILE or on its start page.",
                "rigsight robot.urdf --path ~/ros_ws/src", model_.around({}, false)};
    }

    ExitStatus run() override {
        if (!hasDisplay())
            throw Failure({}, "no-display",
                          "the window needs a display; without one, use a verb such as 'rigsight render FILE "
                          "--out DIR'");
        return runWindow(model_.file(), model_.readOptions()) == 0 ? Done : BadInput;
    }

    ModelArguments model_;
};

} // namespace

std::unique_ptr<Verb> windowVerb() {
    return std::make_unique<WindowVerb>();
}

} // namespace rigsight
