#include "widgets/theme.h"

#include "widgets/text.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

/// Outside any namespace, as the macro requires. A static library's resources do not register themselves.
static void loadResources() {
    Q_INIT_RESOURCE(resources);
}

namespace rigsight::theme {

void apply() {
    loadResources();
    QApplication::setStyle("Fusion");
    QPalette palette(raised, panel);
    palette.setColor(QPalette::Base, canvas);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, canvas);
    palette.setColor(QPalette::PlaceholderText, muted);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, muted.darker(140));
    }
    QApplication::setPalette(palette);

    QFile file(":/style.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, colour] : {std::pair{"@canvas", canvas},
                                       {"@panel", panel},
                                       {"@raised", raised},
                                       {"@line", line},
                                       {"@text", text},
                                       {"@muted", muted},
                                       {"@accent", accent},
                                       {"@error", error}})
        sheet.replace(name, colour.name());
    qApp->setStyleSheet(sheet);
    QApplication::setWindowIcon(icon("rigsight"));
}

QIcon icon(const QString& name) {
    return QIcon(":/icons/" + name + ".svg");
}

QIcon icon(Severity severity) {
    return icon(qt(nameOf(severity)));
}

} // namespace rigsight::theme
