#include "widgets/panels/roads/road_form.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "widgets/common/controls.h"

#include <QCheckBox>

namespace rigsight {
namespace {

/// Turns a key into a label: `lane_width` gives "Lane width".
QString titleOf(const std::string& key) {
    static const std::map<std::string, QString> unclear{{"tiles/size", "Tile size"},
                                                        {"tiles/pixels", "Pixels per tile"},
                                                        {"labels/least_visible", "Visible at least"},
                                                        {"labels/drop_behind", "Drop if behind"}};
    if (unclear.contains(key))
        return unclear.at(key);
    const QString words = qt(key.starts_with("labels/") ? key.substr(key.find('/') + 1) : key)
                              .replace('_', ' ')
                              .replace('/', ' ');
    return words.left(1).toUpper() + words.mid(1);
}

QString nameOf(const YamlPath& path) {
    QStringList steps;
    for (const auto& step : path)
        steps << (std::holds_alternative<size_t>(step) ? QString::number(std::get<size_t>(step))
                                                       : qt(std::get<std::string>(step)));
    return steps.join('/');
}

QString shownTextOf(const RoadField& field, const std::string& value) {
    if (value.starts_with('['))
        return qt(value.substr(1, value.size() - 2));
    const auto number = field.unit() == Unit::None ? std::nullopt : parseQuantity(value, field.unit());
    if (!number)
        return qt(value);
    return field.unit() == Unit::Radian ? qt(formatNumber(*number / degree, 7)) + "°"
                                        : qt(formatNumber(*number, 9)) + " m";
}

/// Converts typed text to YAML. Angles are typed in degrees, and lists without brackets.
std::string yamlOfTyped(const RoadField& field, std::string typed) {
    if (typed.empty())
        return typed;
    if (field.type == RoadField::Type::Point || field.type == RoadField::Type::Free)
        return "[" + (typed.find(',') == std::string::npos ? replaceAll(typed, " ", ", ") : typed) + "]";
    if (field.unit() == Unit::Radian && parseNumber(typed))
        typed += "deg";
    const auto number = parseQuantity(typed, field.unit());
    if (!number)
        return yamlQuoted(typed);
    return field.unit() == Unit::Radian ? formatNumber(*number / degree) + "deg" : formatNumber(*number);
}

} // namespace

RoadForm::RoadForm() {
    showIn(this, nullptr);
    setMinimumWidth(fontMetrics().averageCharWidth() * 38);
}

void RoadForm::listRows(const Part& part, std::vector<Row>& rows) {
    const auto pathOf = [&](const std::string& key) {
        YamlPath path = part.path;
        std::ranges::copy(roadPathOf(key), std::back_inserter(path));
        return path;
    };
    for (const RoadField& field : part.fields) {
        Yaml value = part.values;
        for (const std::string_view key : split(field.key, '/'))
            value = value[std::string(key)];
        rows.push_back({part.title, pathOf(field.key), field,
                        field.type == RoadField::Type::List ? "" : flowTextOf(value), part.change});
    }
    for (const RoadField& field : part.fields)
        for (size_t i = 0; const Yaml& item : field.type == RoadField::Type::List
                                                  ? part.values[field.key].items()
                                                  : std::vector<Yaml>()) {
            const Part own{titleOf(field.key).chopped(1) + " " + QString::number(i),
                           pathOf(field.key + "/" + std::to_string(i)), item, field.items, part.change};
            listRows(own, rows);
            rows.push_back({own.title, own.path, field, "", part.change, true});
            ++i;
        }
}

QWidget* RoadForm::newControl(const Row& row) {
    using enum RoadField::Type;
    const RoadField& field = row.field;
    const auto set = [row](const std::string& value) {
        return row.change(
            {value.empty() ? RoadChange::Kind::Remove : RoadChange::Kind::Set, row.path, value});
    };
    if (field.type == List) {
        showers_.emplace_back([](const std::string&) {});
        const QString text =
            (row.endsItem ? "Remove this " : "Add ") + titleOf(field.key).chopped(1).toLower();
        return newButton("", text, [row] {
            row.change({row.endsItem ? RoadChange::Kind::Remove : RoadChange::Kind::Add, row.path,
                        row.field.example});
        });
    }
    if (field.type == Flag) {
        auto* box = new QCheckBox;
        const bool usual = field.usual == "true";
        connect(box, &QCheckBox::clicked, this, [box, set, usual](bool on) {
            if (const char* word = on ? "true" : "false"; !set(on == usual ? "" : word))
                box->setChecked(!on);
        });
        showers_.emplace_back([box, usual](const std::string& value) {
            box->setChecked(Yaml::parseValue(value, "").flag(usual));
        });
        return box;
    }
    if (field.type == Choice) {
        QComboBox* box = newChoice("", "");
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        for (const std::string& choice : field.choices)
            box->addItem(titleOf(choice), qt(choice));
        connect(box, &QComboBox::activated, this, [box, set] {
            if (!set(box->currentData().toString().toStdString()))
                box->setCurrentIndex(box->property("kept").toInt());
        });
        showers_.emplace_back([box, usual = field.usual](const std::string& value) {
            box->setCurrentIndex(box->findData(qt(value.empty() ? usual : value)));
            box->setProperty("kept", box->currentIndex());
        });
        return box;
    }
    QLineEdit* box = newTextBox("");
    box->setPlaceholderText(field.usual.empty() ? "auto" : shownTextOf(field, field.usual));
    onEdited(box, [box, set, field] { set(yamlOfTyped(field, box->text().trimmed().toStdString())); });
    showers_.emplace_back([box, field](const std::string& value) {
        box->setText(shownTextOf(field, value));
        box->setCursorPosition(0);
    });
    return box;
}

void RoadForm::setParts(const std::vector<Part>& parts) {
    std::vector<Row> rows;
    for (const Part& part : parts)
        listRows(part, rows);
    std::vector<std::pair<QString, YamlPath>> wanted(rows.size());
    std::ranges::transform(rows, wanted.begin(),
                           [](const Row& row) { return std::pair(row.group, row.path); });
    if (wanted != shown_ || !widget()) {
        shown_ = std::move(wanted);
        showers_.clear();
        QVBoxLayout* column = newPageIn(*this);
        Section* section = nullptr;
        for (size_t i = 0; i < rows.size(); ++i) {
            const Row& row = rows[i];
            if (i == 0 || row.group != rows[i - 1].group)
                column->addWidget(section = new Section(row.group));
            QWidget* control = withName("road " + nameOf(row.path), newControl(row));
            control->setToolTip(row.field.help.empty() ? "" : tooltipOf(replaceAll(row.field.help, "`", "")));
            section->addRow(row.field.type == RoadField::Type::List ? "" : titleOf(row.field.key), control);
        }
        column->addStretch();
    }
    for (size_t i = 0; i < rows.size(); ++i)
        showers_[i](rows[i].value);
}

} // namespace rigsight
