#pragma once

#include "core/model/dataset_config.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace rigsight {

/// The control for one key of a configuration. What is not stated shows its default, greyed.
class ConfigField : public QWidget {
public:
    /// `commit` is given the new value as YAML, or nothing for the default.
    ConfigField(std::string path, std::function<void(const ConfigChange&)> commit);

    void show(const DatasetConfig& datasetConfig);
    /// With its unit.
    QString title() const;

private:
    QStringList textsOf(const ConfigValue& value) const;
    std::optional<std::string> typedYaml() const;
    void commitTyped();

    std::string path_;
    const ConfigKey& key_;
    std::function<void(const ConfigChange&)> commit_;
    fs::path baseFolder_;
    std::vector<QLineEdit*> boxes_;
    QComboBox* choice_ = nullptr;
};

} // namespace rigsight
