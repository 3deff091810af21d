#pragma once

// The editor for one number with a unit.

#include "widgets/common/controls.h"

#include <QSlider>

namespace rigsight {

enum class Unit;

/// A number box with a unit and, if a range is given, a slider. Values are in the stored unit (such as
/// radians) but displayed in the shown unit (such as degrees). Signals carry text with a unit suffix where
/// the two differ.
class NumberEditor : public QWidget {
    Q_OBJECT
public:
    struct Form {
        Unit unit{};
        bool whole = false;
        /// The slider's range, in the stored unit. There is no slider if both ends are 0.
        std::pair<double, double> slider;
        QString prefix; ///< Shown inside the box, such as "x".
    };

    NumberEditor(const QString& name, Form form);

    /// Shows a value given in the stored unit, discarding any uncommitted typing.
    void setValue(double stored);

Q_SIGNALS:
    /// Emitted while the user types or drags, to preview the value.
    void tried(const QString& text);
    void committed(const QString& text);
    void abandoned();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addSlider();
    void finishTyping();
    void nudge(int steps);
    QString shownText(double stored) const;
    /// Returns the typed text, appending the shown unit to a bare number if it differs from the stored unit.
    QString typedText() const;

    Form form_;
    QLineEdit* box_;
    QSlider* slider_ = nullptr;
    double sliderStep_ = 1; ///< In the shown unit.
    double value_ = 0;
};

} // namespace rigsight
