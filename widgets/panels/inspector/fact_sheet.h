#pragma once

#include "core/model/entity.h"
#include "widgets/common/controls.h"

namespace rigsight {

class Workspace;

/// What cannot be edited: for a sensor, what follows from its values, also while they are being tried.
class FactSheet : public Section {
public:
    FactSheet(Workspace& workspace, Entity entity);

private:
    void addDistance();
    void refresh();

    Workspace& workspace_;
    Entity entity_;
    double distance_; ///< In metres.
    std::vector<std::pair<QLabel*, QLabel*>> rows_;
};

} // namespace rigsight
