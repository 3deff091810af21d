#pragma once

// The inspector's section of read-only values.

#include "core/model/entity.h"
#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"

namespace rigsight {

/// Shows facts about a model or link, or a sensor's derived values, which also follow trial values.
class DerivedValuesSection : public Section {
public:
    DerivedValuesSection(Workspace& workspace, Entity entity);

private:
    void addDistance();
    void refresh();

    Workspace& workspace_;
    Entity entity_;
    double distance_; ///< The distance for which values are derived, in metres.
    std::vector<std::pair<QLabel*, QLabel*>> rows_;
};

} // namespace rigsight
