#pragma once

#include <QWidget>

class QLineEdit;
class QSlider;

namespace rigsight {

enum class Unit;

/// A number with its unit and, given a range, a slider. Its signals carry text in the stored unit.
class NumberEditor : public QWidget {
    Q_OBJECT
public:
    struct Form {
        Unit unit{};
        bool whole = false;
        std::pair<double, double> slider; ///< In the stored unit; no slider when both are 0.
        QString prefix;                   ///< Shown inside the box, such as "x".
    };

    NumberEditor(const QString& name, Form form);

    /// Shows a value, dropping anything half typed.
    void setValue(double stored);

Q_SIGNALS:
    /// While typing or dragging.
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
    /// What was typed, with the shown unit made explicit.
    QString typedText() const;

    Form form_;
    QLineEdit* box_;
    QSlider* slider_ = nullptr;
    double sliderStep_ = 1; ///< In the shown unit.
    double value_ = 0;
};

} // namespace rigsight
