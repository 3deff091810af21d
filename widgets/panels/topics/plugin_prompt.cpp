#include "widgets/panels/topics/plugin_prompt.h"

#include "core/api/plugin_project.h"
#include "widgets/common/long_job.h"
#include "widgets/common/prompts.h"
#include "widgets/common/text.h"

#include <QFileDialog>
#include <QMessageBox>

namespace rigsight {

void createSensorPlugin(QWidget* parent) {
    const fs::path folder =
        QFileDialog::getSaveFileName(parent, "A new folder, named after the kind of sensor", "my_sensor")
            .toStdString();
    if (folder.empty())
        return;
    std::string commands;
    if (const auto refusal =
            runLongJob("Writing", [&] { commands = writeSensorPlugin(folder.filename(), folder); }))
        return tell(parent, *refusal);
    QMessageBox box(QMessageBox::Information, "Sensor plugin",
                    "Run these, then start Rigsight from the same terminal:\n\n" + qt(commands),
                    QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    box.exec();
}

} // namespace rigsight
