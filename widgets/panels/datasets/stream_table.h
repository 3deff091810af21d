// The sensors to record, each with its rate.
#pragma once

#include "core/model/recording/dataset_config.h"
#include "widgets/common/controls.h"
#include <QCheckBox>

class QDoubleSpinBox;

namespace rigsight {

struct Sensor;
struct World;

/// Edits `record/sensors` and `record/rates`.
class StreamTable : public QWidget {
public:
    /// `world` must outlive the table. `commit` receives each change, which is `[]` if no sensor is left.
    StreamTable(const World& world, std::function<void(const ConfigChange&)> commit);

    void show(const DatasetConfig& config);

private:
    struct Row {
        const Sensor* sensor;
        QCheckBox* tick;
        QDoubleSpinBox* rate;
    };

    void commitRate(const Row& row);

    const World& world_;
    std::function<void(const ConfigChange&)> commit_;
    std::vector<Row> rows_;
    ConfigValue rates_;
};

} // namespace rigsight
