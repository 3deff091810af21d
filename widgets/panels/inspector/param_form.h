#pragma once

#include "core/edits/draft/edit_consent.h"
#include "core/sensors/sensor_kind.h"

#include <QWidget>

class QLabel;
class QToolButton;
class QVBoxLayout;

namespace rigsight {

class FieldEditor;
class Section;
class Workspace;

/// The rows of a parameter table, in folding groups, each with help, reset and its errors.
class ParamForm : public QWidget {
    Q_OBJECT
public:
    explicit ParamForm(Workspace& workspace);

Q_SIGNALS:
    /// The user has turned to a field.
    void visited(const rigsight::Field& field);

protected:
    struct State {
        Setting value;
        bool stated = false;
        bool applies = true;
        std::string fault; ///< Why the file's own value is not the one shown.
    };

    void addField(const QString& group, const Field& field);
    /// After the group that has that parameter, or else at the end.
    void addAfter(std::string_view key, QWidget* section);
    void refresh();
    /// Shows values that are being tried, in all rows but that of the `busy` key.
    void showValues(std::string_view busy);

    /// Empty when the subject is gone.
    virtual std::optional<State> stateOf(const Field& field) const = 0;
    /// No text removes the value.
    virtual EditMaker editOf(const Field& field, const std::optional<std::string>& text) const = 0;
    virtual void tryText(const Field&, const std::string&) {}
    virtual std::string helpOf(const Field& field) const;

    bool eventFilter(QObject* watched, QEvent* event) override;

    Workspace& workspace;

private:
    struct Row {
        Field field;
        Section* section;
        QLabel* label;
        FieldEditor* editor;
        QToolButton* reset;
        QLabel* error;
    };

    void commit(size_t row, const std::optional<std::string>& text);

    QVBoxLayout* column_;
    std::map<QString, Section*> sections_;
    std::vector<Row> rows_;
};

} // namespace rigsight
