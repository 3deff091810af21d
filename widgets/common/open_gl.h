#pragma once

// Detects OpenGL support, and embeds OpenGL windows in panels.

#include <QSurfaceFormat>

class QWidget;
class QWindow;

namespace rigsight {

enum class OpenGl { None, Software, Accelerated };

/// Returns whether the display supports OpenGL 3.2, and whether in hardware. The result is cached.
OpenGl openGlSupport();
QSurfaceFormat openGlFormat();

/// Creates a placeholder which says that the view called `what` needs OpenGL.
QWidget* newOpenGlPlaceholder(const QString& what);
/// Creates a widget that embeds and owns `window`. Key presses and dropped files go to the surrounding
/// widgets.
QWidget* newContainerFor(QWindow* window);

} // namespace rigsight
