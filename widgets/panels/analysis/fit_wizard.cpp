#include "widgets/panels/analysis/fit_wizard.h"

#include "core/analysis/fit/preset_fit.h"
#include "core/base/text.h"
#include "widgets/common/prompts.h"

#include <QFileDialog>

namespace rigsight {

FitWizard::FitWizard(QWidget* parent) : FormDialog(parent) {
    setWindowTitle("Make a preset from a recording");
    resize(1080, 660);
    Diagnostics ignored;
    for (const Preset& preset : allPresets(ignored))
        like_->addItem(qt(preset.title), qt(preset.name));
    name_->setPlaceholderText("A name, such as my-camera");
    auto* grid = new QGridLayout(this);
    grid->addWidget(showIn(new QScrollArea, newChoices()), 0, 0);
    grid->addWidget(results_, 0, 1);
    grid->addLayout(
        rowIn(nullptr, {plainLabel("Preset"), name_, newButton("", "Cancel", [this] { reject(); }), save_}),
        1, 0, 1, 2);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 3);
    connect(recording_, &FolderBox::committed, this, [this] {
        stream_->setCurrentIndex(0);
        start();
    });
    connect(calibration_, &FolderBox::committed, this, &FitWizard::start);
    for (const QComboBox* choice : {like_, stream_, kind_, depthModel_})
        connect(choice, &QComboBox::activated, this, &FitWizard::start);
    connect(fisheye_, &QCheckBox::toggled, this, &FitWizard::start);
    save_->setDefault(true);
    recording_->setFocus();
    start();
}

QWidget* FitWizard::newChoices() {
    const auto addNumber = [this](Section& section, const QString& label, const QString& example) {
        QLineEdit* box = numbers_[label] = newTextBox(label.toLower());
        box->setPlaceholderText(example);
        onEdited(box, [this] { start(); });
        section.addRow(label, box);
    };
    recording_->box().setPlaceholderText("A folder, a bag or a log");
    auto* source = new Section("Recording");
    source->addRow("", recording_);
    source->addRow("", newButton("", "Choose a bag or one file…", [this] {
                       if (const QString file = QFileDialog::getOpenFileName(this, "Choose a recording");
                           !file.isEmpty()) {
                           recording_->box().setText(file);
                           Q_EMIT recording_->committed();
                       }
                   }));
    source->addRow("Stream", stream_);
    source->addRow("Start from", like_);
    auto* known = new Section("What you know");
    known->addRow("Kind", kind_);
    known->addRow("Intrinsics", calibration_);
    addNumber(*known, "Rate", "In Hz, if the frames have no times");
    addNumber(*known, "Count", "Metres or kelvin for a pixel value of 1");
    known->addRow("Depth camera", depthModel_);
    addNumber(*known, "Baseline", "As in 50mm");
    addNumber(*known, "Board square", "As in 25mm");
    known->addRow("", fisheye_);
    addNumber(*known, "Gyroscope", "rad/s in one count");
    addNumber(*known, "Accelerometer", "m/s² in one count");
    auto* page = new QWidget;
    stackIn(page, {source, known})->addStretch();
    return page;
}

FitOptions FitWizard::options() const {
    const auto numberOf = [this](const QString& label, Unit unit) {
        const std::string text = numbers_.at(label)->text().trimmed().toStdString();
        const double value = text.empty() ? 0 : parseQuantity(text, unit).value_or(-1);
        if (value < 0 || value > 1e6)
            throw Failure({}, "value-invalid",
                          label.toStdString() + " is " + inQuotes(text) + ", which is not a positive number");
        return value;
    };
    FitOptions options{.reading = {.unitsPerCount = numberOf("Count", Unit::None)},
                       .basePreset = like_->currentData().toString().toStdString(),
                       .calibration = calibration_->path(),
                       .depthModel = depthModel_->currentData().toString().toStdString(),
                       .baseline = numberOf("Baseline", Unit::Metre),
                       .square = numberOf("Board square", Unit::Metre),
                       .isFisheye = fisheye_->isChecked(),
                       .rate = numberOf("Rate", Unit::Hertz),
                       .gyroscopeScale = numberOf("Gyroscope", Unit::None),
                       .accelerometerScale = numberOf("Accelerometer", Unit::None)};
    if (stream_->currentIndex() > 0)
        options.reading.streams = {stream_->currentText().toStdString()};
    if (kind_->currentIndex() > 0)
        options.reading.kind = static_cast<Modality>(kind_->currentData().toInt());
    return options;
}

void FitWizard::start() try {
    fit_ = nullptr;
    save_->setEnabled(false);
    job_.cancel();
    if (recording_->path().empty())
        return results_->setPage(
            {.note = "Choose a recording of your device.\n\n"
                     "A depth camera should see a wall or a table.\n"
                     "A colour or thermal camera should stand still for thirty frames.\n"
                     "An IMU should rest for a minute, or for hours to show its drift.\n"
                     "A lens needs camera info, or photos of a chessboard or a ChArUco board."});
    results_->setPage({.note = "Fitting…"});
    job_.request(0, [this, path = recording_->path(), chosen = options()] {
        Diagnostics problems;
        auto fit = std::make_shared<const PresetFit>(fitPreset(path, chosen, problems));
        return [this, fit, problems] {
            fit_ = fit;
            ResultsView::Page page{.tables = tablesOf(*fit)};
            for (const Diagnostic& problem : problems)
                page.note += qt(problem.text()) + "\n";
            results_->setPage(std::move(page));
            save_->setEnabled(true);
            if (stream_->currentIndex() > 0)
                return;
            stream_->clear();
            stream_->addItem("All");
            for (const SensorFit& sensor : fit->sensors)
                stream_->addItem(qt(sensor.stream.source->name));
        };
    });
} catch (const Failure& failure) {
    results_->setFailure(failure.diagnostic());
}

void FitWizard::save() {
    if (presetName().isEmpty())
        return name_->setFocus();
    Preset preset = fit_->preset;
    preset.title = preset.name = presetName().toStdString();
    if (createOrAsk(this, "Saving the preset", [&](bool overwrite) { savePreset(preset, overwrite); }))
        accept();
}

} // namespace rigsight
