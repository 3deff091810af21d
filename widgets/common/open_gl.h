#pragma once

#include <QSurfaceFormat>

class QWidget;
class QWindow;

namespace rigsight {

enum class OpenGl { None, Software, Accelerated };

/// What the display offers of version 3.2.
OpenGl openGlSupport();
QSurfaceFormat openGlFormat();

/// Takes the place of the `what` when there is none.
QWidget* newOpenGlExcuse(const QString& what);
/// Owns the window, and leaves keys and dropped files to the widgets around it.
QWidget* newContainerFor(QWindow* window);

} // namespace rigsight
