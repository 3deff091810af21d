#include "widgets/scene/scene_panel.h"

#include "widgets/scene/scene_window.h"
#include "widgets/text.h"

#include <QGuiApplication>
#include <QOpenGLContext>
#include <QVBoxLayout>

namespace rigsight {
namespace {

bool hasOpenGl() {
    if (QGuiApplication::platformName() == "offscreen")
        return false; // it may lend a context, but has no window to draw in
    QSurfaceFormat format;
    format.setVersion(3, 2);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QOpenGLContext context;
    context.setFormat(format);
    return context.create() && !context.isOpenGLES() && context.format().version() >= format.version();
}

} // namespace

ScenePanel::ScenePanel(Workspace& workspace) {
    setObjectName("scene");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    if (!hasOpenGl()) {
        QLabel* reason = wrappedLabel(
            "The 3D view needs OpenGL 3.2, which this display does not offer. Everything else works.",
            "muted");
        reason->setAlignment(Qt::AlignCenter);
        layout->addWidget(reason);
        return;
    }
    qputenv("QT3D_RENDERER", "opengl"); // the shaders are GLSL, which Qt3D's default renderer does not take
    window_ = new SceneWindow(workspace);
    layout->addWidget(createWindowContainer(window_));
}

void ScenePanel::frameSelection() {
    if (window_)
        window_->frameSelection();
}

} // namespace rigsight
