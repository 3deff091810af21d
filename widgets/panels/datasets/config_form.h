#pragma once

#include "core/model/dataset_config.h"

#include <QWidget>

class QCheckBox;
class QVBoxLayout;

namespace rigsight {

class ConfigField;
struct World;

/// Fields for a configuration, which it holds. Whatever is typed is checked at once.
class ConfigForm : public QWidget {
    Q_OBJECT
public:
    explicit ConfigForm(DatasetConfig datasetConfig);

    /// The keys of `record`, and all the randomisers. `world` must outlive the form.
    void addRecording(const World& world);
    /// Each section of `randomise` or `detect`, with a box that turns it on.
    void addSections(const std::string& group);
    /// Only those keys, with no headings.
    void addKeys(const std::vector<std::string>& paths);

    const DatasetConfig& datasetConfig() const { return datasetConfig_; }
    void setDatasetConfig(DatasetConfig datasetConfig);
    /// Why something that has been typed is not taken; empty when all is well.
    QString fault() const { return faults_.empty() ? "" : faults_.begin()->second; }

Q_SIGNALS:
    void changed();

private:
    QWidget* newRows(const std::vector<std::string>& paths);
    QWidget* newTicks(const std::string& path,
                      const std::vector<std::pair<std::string, std::string>>& namesAndHelp, int columns);
    void commit(const ConfigChange& change);
    void refresh();

    DatasetConfig datasetConfig_;
    const World* world_ = nullptr;
    QVBoxLayout* column_;
    std::map<std::string, ConfigField*> fields_;
    std::map<std::string, std::vector<QCheckBox*>> ticks_;
    std::map<std::string, QString> faults_;
    std::map<std::string, std::pair<QCheckBox*, QWidget*>> sections_;
};

} // namespace rigsight
