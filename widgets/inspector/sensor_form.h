#pragma once

#include <QWidget>

#include <optional>

class QGridLayout;
class QLabel;
class QToolButton;

namespace rigsight {

struct Field;
class FieldEditor;
struct Sensor;
class Workspace;

/// All of one sensor's parameters, laid out from its kind's table.
class SensorForm : public QWidget {
public:
    SensorForm(Workspace& workspace, const Sensor& sensor);

private:
    struct Row {
        std::string key;      ///< With its repeat number.
        std::string tableKey; ///< Without.
        int repeat;
        QLabel* label;
        FieldEditor* editor;
        QToolButton* reset;
        QLabel* error;
    };

    void addRow(QGridLayout& grid, const Field& field);
    void commit(size_t row, std::optional<std::string> text);
    void refresh();

    Workspace& workspace_;
    std::string sensorId_;
    std::vector<Row> rows_;
};

} // namespace rigsight
