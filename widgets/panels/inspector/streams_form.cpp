#include "widgets/panels/inspector/streams_form.h"

#include "core/edits/devices/device_elements.h"
#include "core/edits/devices/streams.h"
#include "core/model/world.h"
#include "widgets/common/prompts.h"
#include "widgets/session/workspace.h"

#include <QCheckBox>
#include <QPointer>
#include <QTabBar>

namespace rigsight {
namespace {

/// Spells out a mode's name: `848x480@30` gives "848 × 480 at 30 Hz".
QString labelOf(const Preset::Mode& mode) {
    return qt(mode.name)
               .replace("x", " × ")
               .replace("@", mode.name.find('x') == std::string::npos ? " samples at " : " at ") +
           " Hz";
}

} // namespace

StreamsForm::StreamsForm(Workspace& workspace, Entity device)
    : workspace_(workspace), device_(std::move(device)), preset_(presetBehind(*workspace.selectedDevice())) {
    const std::vector<Stream> streams = streamsOf(workspace.world(), *workspace.selectedDevice(), preset_);
    if (streams.size() == 1 && streams.front().modes.empty() && streams.front().sensor) {
        hide(); // there is nothing to choose
        return;
    }
    auto* section = new Section(streams.size() == 1 ? "Mode" : "Streams");
    QVBoxLayout* column = stackIn(this, {section});
    for (const Stream& stream : streams) {
        const QString name = qt(stream.name);
        const Row row{
            stream.name,
            withName("stream " + name, new QCheckBox(fontMetrics()
                                                         .elidedText(name, Qt::ElideMiddle,
                                                                     fontMetrics().averageCharWidth() * 13)
                                                         .replace("&", "&&"))),
            newChoice("stream mode " + name, "The resolutions and rates of the real device")};
        row.isOn->setAccessibleName("Stream " + name);
        row.isOn->setToolTip(tooltipOf(stream.name));
        row.modes->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        ignoreWheel(row.modes);
        for (const Preset::Mode& mode : stream.modes) {
            row.modes->addItem(labelOf(mode), qt(mode.name));
            if (!mode.isVerified)
                row.modes->setItemData(row.modes->count() - 1,
                                       "No manufacturer's document confirms this mode's figures",
                                       Qt::ToolTipRole);
        }
        section->grid().addWidget(row.isOn, section->grid().rowCount(), 0, 1, stream.modes.empty() ? 2 : 1);
        section->grid().addWidget(row.modes, section->grid().rowCount() - 1, 1);
        row.modes->setVisible(!stream.modes.empty());
        if (streams.size() == 1 && stream.sensor) { // a device's only stream cannot be switched off
            row.isOn->hide();
            section->grid().addWidget(row.modes, section->grid().rowCount() - 1, 0, 1, 2);
        }
        connect(row.isOn, &QCheckBox::clicked, this, [this, row](bool on) {
            commit([device = device_, row, on](const Document& document, EditConsent consent) {
                return switchStream(document, device, row.stream, on, consent);
            });
        });
        connect(row.modes, &QComboBox::activated, this, [this, row] {
            commit([device = device_, row, mode = row.modes->currentData().toString().toStdString()](
                       const Document& document, EditConsent consent) {
                return chooseMode(document, device, row.stream, mode, consent);
            });
        });
        rows_.push_back(row);
    }
    if (rows_.empty())
        section->addRow(
            "", wrappedLabel("This device has no sensor. Add its preset from the Library to give it some.",
                             "muted"));
    addTabs(*column);
    connect(&workspace, &Workspace::changed, this, &StreamsForm::refresh);
    refresh();
}

void StreamsForm::addTabs(QVBoxLayout& column) {
    const Device& device = *workspace_.selectedDevice();
    if (device.sensors.size() < 2)
        return;
    auto* tabs = withName("stream tabs", new QTabBar);
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setElideMode(Qt::ElideMiddle);
    tabs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    ignoreWheel(tabs);
    for (const int index : device.sensors) {
        const Sensor& sensor = workspace_.world().sensors[index];
        const int tab = tabs->addTab(qt(streamNameOf(device, sensor.name)).replace("&", "&&"));
        tabs->setTabData(tab, qt(sensor.id));
        if (&sensor == workspace_.selectedSensor())
            tabs->setCurrentIndex(tab);
    }
    connect(tabs, &QTabBar::currentChanged, this,
            [this, tabs](int tab) { workspace_.selectStream(tabs->tabData(tab).toString().toStdString()); });
    column.addSpacing(8);
    column.addWidget(tabs);
}

void StreamsForm::commit(const EditMaker& make) {
    const QPointer alive(this);
    editOrShowError(window(), workspace_, make);
    if (alive)
        refresh();
}

void StreamsForm::refresh() {
    const int index = indexOf(workspace_.world(), device_);
    for (const Stream& stream :
         index == none ? std::vector<Stream>()
                       : streamsOf(workspace_.world(), workspace_.world().devices[index], preset_))
        if (const auto row = std::ranges::find(rows_, stream.name, &Row::stream); row != rows_.end()) {
            row->isOn->setChecked(stream.sensor != nullptr);
            row->modes->setPlaceholderText(stream.sensor ? "Custom" : "Off");
            row->modes->setCurrentIndex(row->modes->findData(qt(stream.mode)));
        }
}

} // namespace rigsight
