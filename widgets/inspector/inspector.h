#pragma once

#include <QScrollArea>

namespace rigsight {

class Workspace;

/// The selection's form: editable for a sensor, and a summary for a model or a link.
class Inspector : public QScrollArea {
public:
    explicit Inspector(Workspace& workspace);

    QSize sizeHint() const override { return {fontMetrics().height() * 24, 600}; }

private:
    void rebuild();

    Workspace& workspace_;
};

} // namespace rigsight
