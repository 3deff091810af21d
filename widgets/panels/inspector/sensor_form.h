#pragma once

#include "widgets/panels/inspector/param_form.h"

namespace rigsight {

/// All of one sensor's parameters, with its device's mount and what follows from them.
class SensorForm : public ParamForm {
public:
    SensorForm(Workspace& workspace, const Sensor& sensor);

private:
    /// Null once it is gone, or has become another kind.
    const Sensor* sensor() const;
    std::optional<State> stateOf(const Field& field) const override;
    EditMaker editOf(const Field& field, const std::optional<std::string>& text) const override;
    void tryText(const Field& field, const std::string& text) override;
    std::string helpOf(const Field& field) const override;

    std::string sensorId_;
    const SensorKind* kind_;
    int repeats_;
};

} // namespace rigsight
