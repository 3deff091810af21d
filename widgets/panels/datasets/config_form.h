#pragma once

// A form that edits a DatasetConfig.

#include "core/model/recording/dataset_config.h"
#include "widgets/common/controls.h"
#include "widgets/panels/datasets/config_field.h"

#include <QCheckBox>

namespace rigsight {

class StreamTable;
struct World;

/// Holds a configuration and the fields that edit it. Each entry is validated as soon as it is committed.
class ConfigForm : public QWidget {
    Q_OBJECT
public:
    explicit ConfigForm(DatasetConfig datasetConfig);

    /// Adds the purposes, the length, the formats and the streams, and then the other keys of `record` and
    /// all the randomisers, folded away. `world` must outlive the form.
    void addRecording(const World& world);
    /// Adds each section of `group` (`randomise`, `render` or `detect`), with a check box that enables it.
    void addSections(const std::string& group);
    /// Adds fields for just these keys, with no headings.
    void addKeys(const std::vector<std::string>& paths);

    const DatasetConfig& datasetConfig() const { return datasetConfig_; }
    void setDatasetConfig(DatasetConfig datasetConfig);
    /// Returns the error of a rejected entry, or an empty string if all entries are valid.
    QString fault() const { return faults_.empty() ? "" : faults_.begin()->second; }

Q_SIGNALS:
    void changed();

private:
    QWidget* newRows(const std::vector<std::string>& paths);
    QWidget* newPurposes();
    QWidget* newFormats();
    QWidget* newSections(const std::string& group);
    /// Commits a list of names, which must not be empty.
    void commitNames(const ConfigChange& change);
    void commit(const ConfigChange& change);
    void refresh();

    DatasetConfig datasetConfig_;
    const World* world_ = nullptr;
    QVBoxLayout* column_;
    std::map<std::string, ConfigField*> fields_;
    std::vector<QCheckBox*> formats_;
    std::vector<QPushButton*> purposes_;
    StreamTable* streams_ = nullptr;
    std::map<std::string, QString> faults_;
    std::map<std::string, std::pair<QCheckBox*, QWidget*>> sections_;
};

} // namespace rigsight
