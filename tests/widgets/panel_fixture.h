#pragma once

// Helpers for tests of single controls and panels, which need no main window and no OpenGL.

#include "tests/widgets/window_fixture.h"

namespace rigsight {

/// Throws if `parent` has no such descendant.
template <typename Child>
Child& childOf(const QObject& parent, const QString& name = {}) {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (auto* child = parent.findChild<Child*>(name))
        return *child;
    throw std::runtime_error("no widget is named " + name.toStdString());
}

/// Replaces the box's text by typing, without committing it.
inline void retype(QLineEdit& box, const QString& text) {
    box.selectAll();
    QTest::keyClick(&box, Qt::Key_Delete);
    QTest::keyClicks(&box, text);
}

inline void commitText(QLineEdit& box, const QString& text) {
    retype(box, text);
    QTest::keyClick(&box, Qt::Key_Return);
}

inline QMouseEvent mouseEventAt(QEvent::Type type, QPointF place, Qt::MouseButtons held = Qt::LeftButton,
                                Qt::KeyboardModifiers modifiers = {}) {
    return {type, place, place, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, held, modifiers};
}

inline void sendMouse(QWidget& widget, QEvent::Type type, QPointF place,
                      Qt::MouseButtons held = Qt::LeftButton) {
    QMouseEvent event = mouseEventAt(type, place, held);
    QCoreApplication::sendEvent(&widget, &event);
}

inline QWheelEvent wheelEventAt(QPointF place, int notches) {
    return {place, place, {}, {0, 120 * notches}, Qt::NoButton, {}, Qt::NoScrollPhase, false};
}

inline void sendWheel(QWidget& widget, QPointF place, int notches) {
    QWheelEvent event = wheelEventAt(place, notches);
    QCoreApplication::sendEvent(&widget, &event);
}

/// Runs `act` on the next modal dialog other than the progress dialog, once it is shown.
inline void onNextDialog(const std::function<void(QDialog&)>& act) {
    QTimer::singleShot(5, [act] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        dialog && dialog->objectName() != "wait" ? act(*dialog) : onNextDialog(act);
    });
}

/// Clicks `answer` in the next message box, and stores the box's text in `text`.
inline void answerNextBox(QMessageBox::StandardButton answer, std::string& text) {
    onNextDialog([answer, &text](QDialog& dialog) {
        auto& box = dynamic_cast<QMessageBox&>(dialog);
        text = box.text().toStdString();
        box.button(answer)->click();
    });
}

/// Returns the text of each label in `parent`, one on each line.
inline std::string labelsIn(const QWidget& parent) {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QStringList texts;
    for (const QLabel* label : parent.findChildren<QLabel*>())
        texts << label->text();
    return texts.join('\n').toStdString();
}

/// An empty workspace with default preferences.
class WorkspaceTest : public testing::Test {
protected:
    /// Writes a file and waits until it has opened or failed to.
    void open(const std::string& name, const std::string& content) {
        workspace.open(scratch.write(name, content), {});
        ASSERT_TRUE(eventually([&] { return !workspace.isOpening(); }));
    }

    const std::string& text() const { return workspace.document()->sources().file(0).text(); }

    FreshSettings settings;
    Scratch scratch;
    Workspace workspace;
};

} // namespace rigsight
