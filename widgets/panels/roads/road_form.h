#pragma once

// The form that edits a road file.

#include "core/edits/road/road_edits.h"

#include <QScrollArea>

#include <functional>

namespace rigsight {

/// Shows fields for parts of a road file, generated from their RoadFields tables.
class RoadForm : public QScrollArea {
public:
    /// Applies a change, and returns whether it was accepted.
    using Changer = std::function<bool(const RoadChange&)>;
    struct Part {
        QString title;
        YamlPath path; ///< The path of the part's YAML map.
        Yaml values;
        RoadFields fields;
        Changer change;
    };

    RoadForm();

    /// Shows `parts`. If the fields are unchanged, only their values are updated, so the focus is kept.
    void setParts(const std::vector<Part>& parts);

private:
    struct Row {
        QString group;
        YamlPath path;
        RoadField field;
        std::string value;
        Changer change;
        bool endsItem = false; ///< True for a list item's Remove button; `path` is then the item's.
    };

    static void listRows(const Part& part, std::vector<Row>& rows);
    QWidget* newControl(const Row& row);

    std::vector<std::pair<QString, YamlPath>> shown_;
    /// For each row, the function that displays its value.
    std::vector<std::function<void(const std::string&)>> showers_;
};

} // namespace rigsight
