#pragma once

// The editor for one parameter in the inspector.

#include "core/model/settings.h"

#include <QWidget>

namespace rigsight {

struct Param;

/// A number box, pose editor, check box, combo box or text box, according to the parameter's type.
class FieldEditor : public QWidget {
    Q_OBJECT
public:
    /// `name` is the field's key, by which tests and screen readers find the control.
    FieldEditor(const Param& param, const QString& name);

    void setValue(const Setting& value) { show_(value); }

Q_SIGNALS:
    /// `tried` previews a value, `committed` applies it and `abandoned` drops the preview. `text` is in the
    /// syntax of `rigsight set`.
    void tried(const QString& text);
    void committed(const QString& text);
    void abandoned();
    /// The control has received the focus or a mouse press.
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
