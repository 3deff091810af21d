#pragma once

#include "core/edits/road/road_edits.h"

#include <QScrollArea>

#include <functional>

namespace rigsight {

/// Fields for parts of a road file, made from their tables.
class RoadForm : public QScrollArea {
public:
    /// Returns whether the change was made.
    using Changer = std::function<bool(const RoadChange&)>;
    struct Part {
        QString title;
        YamlPath path; ///< Of its map.
        Yaml values;
        RoadFields fields;
        Changer change;
    };

    RoadForm();

    /// The same fields as before only get their values anew, and so keep the focus.
    void setParts(const std::vector<Part>& parts);

private:
    struct Row {
        QString group;
        YamlPath path;
        RoadField field;
        std::string value;
        Changer change;
        bool endsItem = false; ///< Its path is then that of the item, which it removes.
    };

    static void listRows(const Part& part, std::vector<Row>& rows);
    QWidget* newControl(const Row& row);

    std::vector<std::pair<QString, YamlPath>> shown_;
    std::vector<std::function<void(const std::string&)>> showers_; ///< One for each row.
};

} // namespace rigsight
