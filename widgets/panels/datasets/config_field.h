#pragma once

// The editor for one key of a DatasetConfig.

#include "core/model/recording/dataset_config.h"
#include "widgets/common/controls.h"
#include "widgets/common/range_slider.h"

namespace rigsight {

/// Shows the key's value, or its default in grey if the key is not set.
class ConfigField : public QWidget {
public:
    /// `commit` receives the new value as YAML, or no value to restore the default. A key of names gets a
    /// menu of the `names`, if there are any.
    ConfigField(std::string path, std::function<void(const ConfigChange&)> commit,
                const std::vector<std::string>& names = {});

    void show(const DatasetConfig& datasetConfig);
    /// Returns the key's label, followed by its display unit unless that is seconds or none.
    QString title() const;

private:
    QStringList textsOf(const ConfigValue& value) const;
    std::optional<std::string> typedYaml() const;
    void commitTyped();
    void addSlider(QHBoxLayout& row, std::pair<double, double> extent);
    void addPicker(QHBoxLayout& row, const std::vector<std::string>& names);

    std::string path_;
    const ConfigKey& key_;
    std::function<void(const ConfigChange&)> commit_;
    fs::path baseFolder_;
    std::vector<QLineEdit*> boxes_;
    QComboBox* choice_ = nullptr;
    RangeSlider* slider_ = nullptr;
};

} // namespace rigsight
