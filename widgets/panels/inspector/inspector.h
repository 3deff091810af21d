#pragma once

// The Inspector panel, which edits the selection.

#include "core/text/span.h"
#include "widgets/common/controls.h"
#include "widgets/session/workspace.h"

namespace rigsight {

struct Field;

/// Shows the selection's forms, above a footer that says where in the source the current field is defined.
class Inspector : public QWidget {
public:
    explicit Inspector(Workspace& workspace);

    QSize sizeHint() const override { return {fontMetrics().averageCharWidth() * 50, 600}; }
    QSize minimumSizeHint() const override { return {fontMetrics().averageCharWidth() * 44, 120}; }

private:
    void rebuild();
    void addForms(QVBoxLayout& page);
    void showProvenance(const Field& field);

    Workspace& workspace_;
    QScrollArea* area_ = new QScrollArea;
    QLabel* provenance_ = withName("provenance", wrappedLabel("", "footer"));
    std::function<Span()> writtenAt_;
    std::string shape_;
};

} // namespace rigsight
