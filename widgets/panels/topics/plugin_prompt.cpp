#include "widgets/panels/topics/plugin_prompt.h"

#include "core/api/plugin_project.h"
#include "widgets/common/prompts.h"
#include "widgets/common/text.h"

#include <QFileDialog>

namespace rigsight {

void createSensorPlugin(QWidget* parent) {
    const fs::path folder =
        QFileDialog::getSaveFileName(parent, "A new folder, named after the kind of sensor", "my_sensor")
            .toStdString();
    std::string commands;
    const auto write = [&] { commands = writeSensorPlugin(folder.filename(), folder); };
    if (folder.empty() || !runOrShowError(parent, "Writing", write))
        return;
    QMessageBox box(QMessageBox::Information, "Sensor plugin",
                    "Run these, then start Rigsight from the same terminal:\n\n" + qt(commands),
                    QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    box.exec();
}

} // namespace rigsight
