#include "widgets/panels/inspector/number_editor.h"

#include "core/base/numbers.h"
#include "core/base/units.h"

#include <QKeyEvent>

#include <cmath>

namespace rigsight {

NumberEditor::NumberEditor(const QString& name, Form form) : form_(std::move(form)), box_(newTextBox(name)) {
    box_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    box_->setMinimumWidth(60);
    box_->installEventFilter(this);
    ignoreWheel(box_);

    auto* affixes = new QHBoxLayout(box_);
    affixes->setContentsMargins(6, 0, 6, 0);
    QLabel* prefix = plainLabel(form_.prefix, "muted");
    QLabel* suffix = plainLabel(qt(shownSymbolOf(form_.unit)), "muted");
    affixes->addWidget(prefix, 0, Qt::AlignLeft);
    affixes->addWidget(suffix, 0, Qt::AlignRight);
    const auto room = [&](QLabel* affix) {
        affix->setAttribute(Qt::WA_TransparentForMouseEvents);
        return affix->text().isEmpty() ? 0 : fontMetrics().horizontalAdvance(affix->text()) + 3;
    };
    box_->setTextMargins(room(prefix), 0, room(suffix), 0);

    QHBoxLayout* layout = rowIn(this, {});
    if (form_.slider.first < form_.slider.second)
        addSlider();
    layout->addWidget(box_);

    connect(box_, &QLineEdit::textEdited, this, [this] { Q_EMIT tried(typedText()); });
    connect(box_, &QLineEdit::editingFinished, this, &NumberEditor::finishTyping);
}

void NumberEditor::addSlider() {
    const double low = toShown(form_.slider.first, form_.unit);
    const double high = toShown(form_.slider.second, form_.unit);
    // Dragging gives round numbers: multiples of 8 pixels, or of a power of ten.
    sliderStep_ = form_.whole ? 8 : std::pow(10.0, std::floor(std::log10((high - low) / 90)));
    slider_ = withName(box_->objectName() + " slider", new QSlider(Qt::Horizontal));
    slider_->setRange(static_cast<int>(std::lround(low / sliderStep_)),
                      static_cast<int>(std::lround(high / sliderStep_)));
    slider_->setFocusPolicy(Qt::NoFocus);
    slider_->setTracking(false);
    ignoreWheel(slider_);
    layout()->addWidget(slider_);
    box_->setFixedWidth(fontMetrics().horizontalAdvance("0000.00 px") + 14);

    const auto showStep = [this](int step) { box_->setText(qt(formatNumber(step * sliderStep_))); };
    connect(slider_, &QSlider::sliderMoved, this, [this, showStep](int step) {
        showStep(step);
        Q_EMIT tried(typedText());
    });
    connect(slider_, &QSlider::valueChanged, this, [this, showStep](int step) {
        showStep(step);
        Q_EMIT committed(typedText());
    });
    // A drag that ends where it began emits no valueChanged, so its trial must be ended here.
    connect(slider_, &QSlider::sliderReleased, this, [this] {
        if (slider_->sliderPosition() == slider_->value()) {
            setValue(value_);
            Q_EMIT abandoned();
        }
    });
}

QString NumberEditor::shownText(double stored) const {
    // Files hold rounded radians, so degrees are rounded too: 1.5708 should show as 90.
    const double shown = toShown(stored, form_.unit);
    if (form_.unit == Unit::Metre && std::abs(shown) < 1e-6) // rounding error around zero
        return "0";
    return qt(formatNumber(form_.unit == Unit::Radian ? std::round(shown * 100) / 100 : shown, 6));
}

QString NumberEditor::typedText() const {
    const QString typed = box_->text().trimmed();
    const bool bare = parseNumber(typed.toStdString()).has_value();
    return bare && fromShown(1, form_.unit) != 1 ? typed + qt(shownSymbolOf(form_.unit))
                                                 : QString(typed).remove(' ');
}

void NumberEditor::setValue(double stored) {
    value_ = stored;
    if (const QString text = shownText(stored); text != box_->text())
        box_->setText(text);
    box_->setModified(false);
    if (slider_) {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(
            static_cast<int>(std::clamp(std::round(toShown(stored, form_.unit) / sliderStep_), -1e9, 1e9)));
    }
}

void NumberEditor::finishTyping() {
    if (!box_->isModified())
        return;
    box_->setModified(false);
    if (box_->text() == shownText(value_))
        Q_EMIT abandoned(); // keeps the file's value, which has more digits than are shown
    else
        Q_EMIT committed(typedText());
}

void NumberEditor::nudge(int steps) {
    const double fallback =
        form_.unit == Unit::Metre || (form_.unit == Unit::None && !form_.whole) ? 0.01 : 1;
    const double step = slider_ && !form_.whole ? sliderStep_ : fallback;
    const double shown = parseNumber(box_->text().toStdString()).value_or(toShown(value_, form_.unit));
    box_->setText(qt(formatNumber(std::round((shown + steps * step) * 1e9) / 1e9)));
    box_->setModified(true);
    Q_EMIT tried(typedText());
}

bool NumberEditor::eventFilter(QObject* watched, QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    const bool arrow = key && (key->key() == Qt::Key_Up || key->key() == Qt::Key_Down);
    if (arrow && event->type() == QEvent::KeyRelease && !key->isAutoRepeat())
        finishTyping(); // holding a key down makes a single edit
    if (!key || event->type() != QEvent::KeyPress)
        return QWidget::eventFilter(watched, event);
    if (key->key() == Qt::Key_Escape) {
        setValue(value_);
        Q_EMIT abandoned();
        return true;
    }
    if (arrow) {
        nudge((key->key() == Qt::Key_Up ? 1 : -1) * (key->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1));
        return true;
    }
    return false;
}

} // namespace rigsight
