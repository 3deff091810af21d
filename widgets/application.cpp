#include "widgets/application.h"

#include "core/base/installation.h"
#include "widgets/main_window.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QApplication>

#include <array>

namespace rigsight {

bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

int runWindow(const std::string& file, const ReadOptions& options) {
    std::string program = "rigsight";
    std::array<char*, 2> arguments{program.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    QApplication::setApplicationName("Rigsight");
    theme::apply();
    Workspace workspace;
    MainWindow window(workspace, options);
    window.show();
    workspace.open(file.empty() ? sampleRover().string() : file, options);
    return QApplication::exec();
}

} // namespace rigsight
