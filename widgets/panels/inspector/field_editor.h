#pragma once

#include "core/model/settings.h"

#include <QWidget>

namespace rigsight {

struct Param;

/// The control for one row of a parameter table, chosen by the row's type.
class FieldEditor : public QWidget {
    Q_OBJECT
public:
    /// `name` is the field's key, by which tests and screen readers find the control.
    FieldEditor(const Param& param, const QString& name);

    void setValue(const Setting& value) { show_(value); }

Q_SIGNALS:
    /// The text is as `set` would take it.
    void tried(const QString& text);
    void committed(const QString& text);
    void abandoned();
    /// It has been given the focus, or pressed.
    void entered();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeNumber(const Param& param, const QString& name);
    QWidget* makePose(const QString& name);
    void choose(const QString& text);
    QWidget* makeFlag(const QString& name);
    QWidget* makeChoice(const Param& param, const QString& name);
    QWidget* makeText(const QString& name);

    std::function<void(const Setting&)> show_;
    std::vector<double> pose_;
};

} // namespace rigsight
