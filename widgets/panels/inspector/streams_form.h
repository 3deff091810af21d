#pragma once

// The inspector's section for a device's streams.

#include "core/edits/draft/edit_consent.h"
#include "core/model/entity.h"
#include "core/sensors/presets/presets.h"
#include "widgets/common/controls.h"

class QCheckBox;

namespace rigsight {

class Workspace;

/// Has a switch and a list of modes for each stream, and tabs that choose whose settings are shown below it.
class StreamsForm : public QWidget {
public:
    StreamsForm(Workspace& workspace, Entity device);

private:
    struct Row {
        std::string stream;
        QCheckBox* isOn;
        QComboBox* modes;
    };

    void addTabs(QVBoxLayout& column);
    void commit(const EditMaker& make);
    void refresh();

    Workspace& workspace_;
    Entity device_;
    std::optional<Preset> preset_; ///< Read once, since that takes milliseconds.
    std::vector<Row> rows_;
};

} // namespace rigsight
