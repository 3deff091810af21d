#include "widgets/panels/cloud/cloud_window.h"

#include "core/base/units.h"
#include "widgets/common/open_gl.h"

#include <QMouseEvent>
#include <vtkActor.h>
#include <vtkAutoInit.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkMatrix4x4.h>
#include <vtkNew.h>
#include <vtkOpenGLState.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

VTK_MODULE_INIT(vtkRenderingOpenGL2) // NOLINT

namespace rigsight {
namespace {

/// Fills `actor` with every `stride`th point, as dots or, with `lines`, as pairs of line ends.
void fillActor(vtkActor& actor, std::span<const CloudPoint> points, size_t stride, bool lines = false) {
    const auto count = static_cast<vtkIdType>((points.size() + stride - 1) / stride);
    const vtkNew<vtkPoints> positions;
    const vtkNew<vtkUnsignedCharArray> colours;
    const vtkNew<vtkCellArray> cells;
    positions->SetNumberOfPoints(count);
    colours->SetNumberOfComponents(3);
    colours->SetNumberOfTuples(count);
    for (vtkIdType i = 0; i < count; ++i) {
        const CloudPoint& point = points[i * stride];
        positions->SetPoint(i, point.position.data());
        colours->SetTypedTuple(i, std::array{point.colour.r, point.colour.g, point.colour.b}.data());
        if (lines ? i % 2 == 0 : i == 0)
            cells->InsertNextCell(lines ? 2 : static_cast<int>(count));
        cells->InsertCellPoint(i);
    }
    const vtkNew<vtkPolyData> data;
    data->SetPoints(positions);
    data->GetPointData()->SetScalars(colours);
    if (lines)
        data->SetLines(cells);
    else
        data->SetVerts(cells);
    if (!actor.GetMapper())
        actor.SetMapper(vtkNew<vtkPolyDataMapper>());
    vtkPolyDataMapper::SafeDownCast(actor.GetMapper())->SetInputData(data);
}

std::vector<CloudPoint> axesOfLength(float length) {
    std::vector<CloudPoint> ends;
    for (int axis = 0; const Rgb8 colour : {Rgb8{245, 65, 75}, Rgb8{70, 205, 90}, Rgb8{60, 130, 255}})
        ends.insert(ends.end(), {{Vec3f::Zero(), 0, colour}, {Vec3f::Unit(axis++) * length, 0, colour}});
    return ends;
}

} // namespace

struct CloudWindow::Pipeline {
    vtkNew<vtkGenericOpenGLRenderWindow> window;
    vtkNew<vtkRenderer> renderer;
    vtkNew<vtkMatrix4x4> worldFromFrame;
    vtkNew<vtkActor> all, few, axes, picked;
};

CloudWindow::CloudWindow()
    : pipeline_(std::make_unique<Pipeline>()), points_(std::make_shared<const std::vector<CloudPoint>>()) {
    setFormat(openGlFormat());
    Pipeline& vtk = *pipeline_;
    vtk.window->SetReadyForRendering(false);
    vtk.window->SetMultiSamples(0);
    vtk.window->AddRenderer(vtk.renderer);
    vtk.renderer->SetBackground(0.07, 0.08, 0.1); // dark in both themes, as points are mostly bright
    for (vtkActor* actor : {vtk.all.Get(), vtk.few.Get(), vtk.axes.Get(), vtk.picked.Get()}) {
        actor->GetProperty()->LightingOff();
        actor->SetUserMatrix(vtk.worldFromFrame);
        fillActor(*actor, {}, 1);
        vtk.renderer->AddActor(actor);
    }
    fillActor(*vtk.axes, axesOfLength(0.3F), 1, true);
}

CloudWindow::~CloudWindow() {
    makeCurrent();
    pipeline_->window->Finalize();
    pipeline_.reset();
    doneCurrent();
}

void CloudWindow::setPoints(Points points, const Pose& worldFromFrame) {
    constexpr size_t mostWhileMoving = 50'000;
    points_ = std::move(points);
    worldFromFrame_ = worldFromFrame;
    pipeline_->worldFromFrame->DeepCopy(
        Eigen::Matrix<double, 4, 4, Eigen::RowMajor>(worldFromFrame.matrix()).data());
    fillActor(*pipeline_->all, *points_, 1);
    fillActor(*pipeline_->few, *points_,
              (points_->size() / mostWhileMoving) | 1U); // odd, to avoid aliasing with image rows
    fillActor(*pipeline_->picked, {}, 1);
    update();
}

/// Fits the view to the points, ignoring outliers, from behind and above the frame's origin.
void CloudWindow::frameAll() {
    if (points_->empty())
        return;
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<double> values;
        for (size_t i = 0; i < points_->size(); i += points_->size() / 2000 + 1)
            values.push_back(inWorld((*points_)[i])[axis]);
        std::ranges::sort(values);
        bounds.min()[axis] = values[values.size() / 25];
        bounds.max()[axis] = values[values.size() - 1 - values.size() / 25];
    }
    const Vec3 outward = bounds.center() - worldFromFrame_.translation();
    orbit_ = {.heading = std::atan2(outward.y(), outward.x()) + 0.5, .pitch = 0.45};
    orbit_.frame(bounds);
    orbit_.distance *= 0.7;
    update();
}

void CloudWindow::initializeGL() {
    vtkGenericOpenGLRenderWindow& window = *pipeline_->window;
    window.SetOwnContext(0);
    window.SetIsCurrent(true);
    window.SetSupportsOpenGL(1);
    window.SetIsDirect(1);
    window.SetReadyForRendering(true);
    window.OpenGLInitContext();
}

void CloudWindow::paintGL() {
    Pipeline& vtk = *pipeline_;
    const Viewpoint view = viewpoint();
    vtkCamera& camera = *vtk.renderer->GetActiveCamera();
    camera.SetPosition(view.eye().data());
    camera.SetFocalPoint(orbit_.target.data());
    camera.SetViewUp(0, 0, 1);
    camera.SetViewAngle(view.verticalFov / degree);
    camera.SetClippingRange(view.near, view.far);
    const auto scale = static_cast<float>(devicePixelRatio());
    vtk.all->GetProperty()->SetPointSize(2 * scale);
    vtk.few->GetProperty()->SetPointSize(2 * scale);
    vtk.picked->GetProperty()->SetPointSize(9 * scale);
    vtk.axes->GetProperty()->SetLineWidth(2 * scale);
    vtk.all->SetVisibility(!moving_);
    vtk.few->SetVisibility(moving_);
    const QSize pixels = size() * devicePixelRatio();
    vtk.window->SetSize(pixels.width(), pixels.height());
    vtk.window->GetState()->Reset();
    vtk.window->Render();
}

/// Returns the frontmost point drawn within 6 pixels of a screen position, or null.
const CloudPoint* CloudWindow::pointAt(const Vec2& place) const {
    const Viewpoint view = viewpoint();
    const CloudPoint* found = nullptr;
    double best = std::numeric_limits<double>::infinity();
    for (const CloudPoint& point : *points_) {
        const auto seen = view.project(inWorld(point));
        if (!seen || (*seen - place).norm() > 6)
            continue;
        const double rank = (inWorld(point) - view.eye()).norm() * (1 + 0.02 * (*seen - place).norm());
        if (rank < best) {
            best = rank;
            found = &point;
        }
    }
    return found;
}

void CloudWindow::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton)
        return;
    orbit_.drag(*event, gesture_.move(*event) / height());
    moving_ = gesture_.isDrag();
    if (moving_)
        update();
}

void CloudWindow::mouseReleaseEvent(QMouseEvent* event) {
    if (!std::exchange(moving_, false) && event->button() == Qt::LeftButton) {
        const CloudPoint* point = pointAt(placeOf(*event));
        std::vector<CloudPoint> mark;
        if (point)
            mark.push_back({point->position, 0, {255, 148, 51}});
        fillActor(*pipeline_->picked, mark, 1);
        Q_EMIT picked(point);
    }
    update();
}

void CloudWindow::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const CloudPoint* point = pointAt(placeOf(*event)))
        orbit_.target = inWorld(*point);
}

void CloudWindow::wheelEvent(QWheelEvent* event) {
    orbit_.zoom(*event);
    update();
}

} // namespace rigsight
