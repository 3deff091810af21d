#pragma once

#include "core/text/span.h"

#include <QWidget>

class QLabel;
class QScrollArea;
class QVBoxLayout;

namespace rigsight {

struct Field;
class Workspace;

/// The selection's form, over a line that says where the field in hand is written.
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
    QScrollArea* area_;
    QLabel* provenance_;
    std::function<Span()> writtenAt_;
    std::string shape_;
};

} // namespace rigsight
