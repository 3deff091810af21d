#include "widgets/shell/application.h"

#include "core/datasets/readers/playback.h"
#include "widgets/common/preferences.h"
#include "widgets/common/theme.h"
#include "widgets/session/recovery.h"
#include "widgets/session/workspace.h"
#include "widgets/shell/main_window.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QFontInfo>

#include <array>

namespace rigsight {
namespace {

/// Loads the fonts that the portable archive carries, if the machine has none.
void loadFontsIfNone() {
    if (!QFontInfo(QApplication::font()).family().isEmpty())
        return;
    for (const QFileInfo& file :
         QDir(QApplication::applicationDirPath() + "/../share/rigsight/fonts").entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(file.filePath());
    QFont::insertSubstitution("monospace", "DejaVu Sans Mono");
    QApplication::setFont(QFont("DejaVu Sans", 9));
}

} // namespace

int runWindow(const std::string& file, const ReadOptions& options) {
    std::string program = "rigsight";
    std::array<char*, 2> arguments{program.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    QApplication::setApplicationName("Rigsight");
    QApplication::setDesktopFileName("org.rigsight.Rigsight");
    loadFontsIfNone();
    theme::apply(preference("theme") == "light" ? theme::Mode::Light : theme::Mode::Dark);
    Workspace workspace;
    MainWindow window(workspace, options);
    Recovery recovery(workspace, &window);
    if (looksLikeDataset(file))
        window.openDataset(QString::fromStdString(file));
    else if (!file.empty())
        workspace.open(file, options);
    window.show();
    recovery.offer();
    return QApplication::exec();
}

} // namespace rigsight
