#include "widgets/record_dialog.h"

#include "core/base/text.h"
#include "core/datasets/dataset_format.h"
#include "core/document/document.h"
#include "core/render/assets.h"
#include "core/run/frame.h"
#include "core/run/recording.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>

namespace rigsight {
namespace {

QString unusedFolder() {
    QString folder = QDir::home().filePath("rigsight-dataset");
    for (int n = 2; QFileInfo::exists(folder); ++n)
        folder = QDir::home().filePath(QString("rigsight-dataset-%1").arg(n));
    return folder;
}

} // namespace

RecordDialog::RecordDialog(const Document& document, QWidget* parent)
    : QDialog(parent),
      document_(document),
      folder_(new QLineEdit(unusedFolder())),
      frames_(new QSpinBox),
      seed_(new QSpinBox),
      format_(new QComboBox),
      sensors_(new QListWidget),
      settings_(makeSettings()),
      progress_(new QProgressBar),
      status_(wrappedLabel("Nothing moves between frames: they differ by sensor noise alone.", "muted")),
      start_(new QPushButton("Record")),
      close_(new QPushButton("Close")) {
    setWindowTitle("Record a dataset");
    setMinimumWidth(540);
    progress_->setObjectName("progress");
    progress_->setTextVisible(false);
    status_->setObjectName("status");
    status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    start_->setObjectName("start");
    start_->setDefault(true);
    close_->setObjectName("close");

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(close_);
    buttons->addWidget(start_);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(settings_);
    layout->addWidget(progress_);
    layout->addWidget(status_);
    layout->addLayout(buttons);
    connect(start_, &QPushButton::clicked, this, &RecordDialog::start);
    connect(close_, &QPushButton::clicked, this, &RecordDialog::reject);
}

QWidget* RecordDialog::makeSettings() {
    folder_->setObjectName("folder");
    frames_->setObjectName("frames");
    frames_->setRange(1, maxRecordedFrames);
    frames_->setValue(10);
    seed_->setRange(0, std::numeric_limits<int>::max());
    for (const DatasetFormat& format : datasetFormats())
        format_->addItem(qt(format.title), qt(format.name));
    const World& world = document_.world();
    const std::vector<std::string> usual = defaultRecordedSensors(world);
    for (const Sensor& sensor : world.sensors) {
        if (!isCamera(sensor))
            continue;
        auto* row = new QListWidgetItem(qt(world.shortName(sensor)), sensors_);
        row->setData(Qt::UserRole, qt(sensor.id));
        row->setCheckState(std::ranges::count(usual, sensor.id) > 0 ? Qt::Checked : Qt::Unchecked);
    }
    sensors_->setMaximumHeight(fontMetrics().height() * 9);

    auto* browse = new QPushButton("Choose…");
    connect(browse, &QPushButton::clicked, this, [this] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, "Record into an empty folder");
            !chosen.isEmpty())
            folder_->setText(chosen);
    });
    auto* where = new QHBoxLayout;
    where->addWidget(folder_);
    where->addWidget(browse);
    auto* settings = new QWidget;
    auto* form = new QFormLayout(settings);
    form->setContentsMargins({});
    form->addRow("Folder", where);
    form->addRow("Frames", frames_);
    form->addRow("Seed", seed_);
    form->addRow("Format", format_);
    form->addRow("Sensors", sensors_);
    return settings;
}

RecordingPlan RecordDialog::plan() const {
    QString folder = folder_->text().trimmed();
    if (folder.startsWith("~/"))
        folder.replace(0, 1, QDir::homePath());
    RecordingPlan plan{.world = document_.snapshot().world,
                       .assets = document_.assets(),
                       .source = document_.file(),
                       .folder = folder.toStdString(),
                       .formats = {format_->currentData().toString().toStdString()},
                       .frames = static_cast<uint64_t>(frames_->value()),
                       .seed = static_cast<uint64_t>(seed_->value())};
    for (int row = 0; row < sensors_->count(); ++row)
        if (sensors_->item(row)->checkState() == Qt::Checked)
            plan.sensors.push_back(sensors_->item(row)->data(Qt::UserRole).toString().toStdString());
    return plan;
}

void RecordDialog::start() {
    RecordingPlan wanted = plan();
    if (wanted.sensors.empty() || wanted.folder.empty()) {
        status_->setText("Choose a folder and at least one sensor.");
        return;
    }
    wanted.sourceHasErrors = document_.snapshot().problems.hasErrors();
    settings_->setEnabled(false);
    start_->setEnabled(false);
    close_->setText("Cancel");
    progress_->setRange(0, frames_->value());
    worker_ = std::jthread([this, plan = std::move(wanted)](const std::stop_token& stop) {
        std::string outcome;
        try {
            const uint64_t done = record(plan, [&](uint64_t count) {
                QMetaObject::invokeMethod(this, [this, count] {
                    progress_->setValue(static_cast<int>(count));
                    status_->setText(QString("%1 of %2 frames").arg(count).arg(progress_->maximum()));
                });
                return !stop.stop_requested();
            });
            outcome = (done == plan.frames ? "Recorded " : "Cancelled. Kept ") + counted(done, "frame") +
                      " in " + plan.folder.string();
        } catch (const std::exception& error) {
            const Diagnostic problem = diagnosticOf(error);
            outcome = problem.where.file + ": " + problem.message;
        }
        QMetaObject::invokeMethod(this, [this, outcome] { finish(qt(outcome)); });
    });
}

void RecordDialog::finish(const QString& outcome) {
    worker_.join();
    status_->setText(outcome);
    settings_->setEnabled(true);
    start_->setEnabled(true);
    close_->setText("Close");
}

void RecordDialog::reject() {
    if (worker_.joinable())
        worker_.request_stop();
    else
        QDialog::reject();
}

} // namespace rigsight
