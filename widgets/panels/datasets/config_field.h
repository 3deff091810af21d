#pragma once

// The editor for one key of a DatasetConfig.

#include "core/model/dataset_config.h"
#include "widgets/common/controls.h"

namespace rigsight {

/// Shows the key's value, or its default in grey if the key is not set.
class ConfigField : public QWidget {
public:
    /// `commit` receives the new value as YAML, or no value to restore the default.
    ConfigField(std::string path, std::function<void(const ConfigChange&)> commit);

    void show(const DatasetConfig& datasetConfig);
    /// Returns the key's label, followed by its display unit unless that is seconds or none.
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
