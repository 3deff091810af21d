#include "widgets/panels/scene/route_tool.h"

#include "core/base/text.h"
#include "core/document/document.h"
#include "core/edits/project/route_edits.h"
#include "core/io/stage.h"
#include "core/model/outline.h"
#include "core/render/picking.h"
#include "core/render/scene.h"
#include "widgets/common/prompts.h"
#include "widgets/panels/scene/axis_gizmo.h"
#include "widgets/panels/scene/gizmo.h"
#include "widgets/session/workspace.h"

#include <QMouseEvent>
#include <QWindow>

namespace rigsight {
namespace {

constexpr QColor green(70, 225, 150);
constexpr double aboveFloor = 0.02; // metres, so that the floor does not hide a path

bool hasSensors(const World& world, int model) {
    return std::ranges::any_of(world.sensors, [&](const Sensor& sensor) {
        return sensor.link != none && world.outermost(world.links[sensor.link].model) == model;
    });
}

void drawArrowheads(Sketch& sketch, const std::vector<Vec3>& points, const Viewpoint& viewpoint,
                    const Sketch::Pen& pen) {
    for (double gone = 0; const Vec3& point : std::span(points).subspan(1)) {
        const Vec3 step = point - (&point)[-1];
        const double size = 8 * viewpoint.metresPerPixelAt(point);
        gone += step.norm();
        if (gone < 14 * size || step.norm() < 1e-6)
            continue;
        gone = 0;
        const Vec3 aside = Vec3::UnitZ().cross(step.normalized()) * size;
        sketch.triangle(point + step.normalized() * 2 * size, point + aside, point - aside, pen);
    }
}

} // namespace

RouteTool::RouteTool(Workspace& workspace, SceneView& view, QWidget* panel)
    : workspace_(workspace), view_(view), panel_(panel) {
    view.window()->installEventFilter(this);
    view.overlays.emplace_back([this](Sketch& sketch) { draw(sketch); });
    for (const auto signal : {&Workspace::changed, &Workspace::selectionChanged})
        connect(&workspace, signal, this, &RouteTool::survey);
}

void RouteTool::setActive(bool active) {
    active_ = active;
    if (active)
        view_.window()->setCursor(Qt::CrossCursor);
    survey();
}

Entity RouteTool::subject() const {
    const World& world = workspace_.world();
    const std::optional<Entity> selected = enclosingEntitiesOf(world, workspace_.selection()).model;
    int model =
        selected && indexOf(world, *selected) != none ? world.outermost(indexOf(world, *selected)) : none;
    if (model == none || world.models[model].onStage)
        model = world.standaloneModel();
    if (model == none && !world.sensors.empty() && world.sensors[0].link != none)
        model = world.outermost(world.links[world.sensors[0].link].model);
    return model == none ? Entity() : Entity{Entity::Kind::Model, world.models[model].id};
}

void RouteTool::change(const RoutePlan& plan) {
    if (const Entity model = subject(); !model.id.empty())
        editOrShowError(panel_->window(), workspace_, [&](const Document& document, EditConsent) {
            return setRoute(document, model, plan);
        });
    Q_EMIT changed();
}

void RouteTool::survey() {
    grabbed_.reset();
    collisions_.clear();
    const World& world = workspace_.world();
    std::erase_if(paths_, [&](const auto& entry) {
        return !world.motion.models.contains(indexOf(world, {Entity::Kind::Model, entry.first}));
    });
    Q_EMIT changed();
    if (world.motion.models.empty()) {
        surveyor_.cancel();
        return view_.refresh();
    }
    surveyor_.request(0, [this, world = workspace_.document()->snapshot().world,
                          assets = workspace_.document()->assets(), own = indexOf(world, subject())] {
        std::map<std::string, Path> paths;
        constexpr size_t mostPaths = 50;
        for (const auto& [model, track] : world->motion.models) {
            if (paths.size() >= mostPaths && model != own)
                continue;
            const Bounds bounds = restingBoundsOf(*world, model, *assets);
            Path& path = paths[world->models[model].id];
            path.lift = bounds.isEmpty()
                            ? 0
                            : world->models[model].worldFromModel.translation().z() - bounds.min().z();
            for (const Vec3& point : travelledPathOf(*world, model))
                path.points.emplace_back(point + Vec3(0, 0, aboveFloor - path.lift));
        }
        return [this, paths,
                hits = world->motion.models.contains(own) && !world->road
                           ? routeCollisionsOf(world, *assets, own)
                           : std::vector<RouteCollision>()] {
            paths_ = paths;
            collisions_ = hits;
            view_.refresh();
            Q_EMIT changed();
        };
    });
}

QString RouteTool::summary() const {
    const World& world = workspace_.world();
    const Entity model = subject();
    const auto track = world.motion.models.find(indexOf(world, model));
    if (model.id.empty())
        return "Select a model to give it a route";
    if (track == world.motion.models.end())
        return "stands still. Click the floor to add a waypoint";
    const auto path = paths_.find(model.id);
    QString text = QString("travels %1 m in %2 s")
                       .arg(path == paths_.end() ? 0 : lengthOf(path->second.points), 0, 'f', 1)
                       .arg(durationOf(track->second), 0, 'f', 1);
    if (!collisions_.empty())
        text += QString(", and hits %1 at %2 s")
                    .arg(qt(collisions_[0].model))
                    .arg(collisions_[0].from, 0, 'f', 1);
    return collisions_.size() > 1 ? text + QString(", the first of %1 collisions").arg(collisions_.size())
                                  : text;
}

Vec3 RouteTool::handleOf(const RoutePlan& plan, size_t waypoint) const {
    Vec3 point = plan.points[waypoint];
    if (const auto path = paths_.find(subject().id); path != paths_.end() && !path->second.points.empty())
        point.z() = plan.isFlat ? path->second.points[0].z() : point.z() + aboveFloor - path->second.lift;
    return point;
}

void RouteTool::draw(Sketch& sketch) const {
    if (view_.looksThroughSensor())
        return;
    const Viewpoint viewpoint = view_.viewpoint();
    const std::string own = subject().id;

    const QColor red(255, 70, 70);
    for (const auto& [id, path] : paths_) {
        if (path.points.empty() || (id == own && grabbed_))
            continue;
        const Sketch::Pen pen{id == own ? green : faded(green, 0.6F), id == own ? 3.0F : 2.0F,
                              id == own && active_};
        sketch.path(path.points, pen);
        drawArrowheads(sketch, path.points, viewpoint, pen);
        for (const RouteCollision& hit :
             id == own ? std::span(collisions_) : std::span<const RouteCollision>()) {
            std::vector<Vec3> points = hit.path;
            for (Vec3& point : points)
                point.z() += aboveFloor - path.lift;
            sketch.path(points, {red, 7, true});
            if (const auto place = viewpoint.project(points.front()))
                sketch.label(viewpoint, *place - Vec2(0, 14), "!", Qt::white, red);
        }
    }
    if (active_)
        drawWaypoints(sketch);
}

void RouteTool::drawWaypoints(Sketch& sketch) const {
    const Viewpoint viewpoint = view_.viewpoint();
    const RoutePlan plan = grabbed_ ? dragged_ : routeOf(workspace_.world(), subject());
    for (size_t i = 0; i < plan.points.size(); ++i) {
        if (i > 0 || plan.closed)
            sketch.line(handleOf(plan, (i + plan.points.size() - 1) % plan.points.size()), handleOf(plan, i),
                        {faded(green, grabbed_ ? 1 : 0.6F), grabbed_ ? 2.0F : 1.0F, true});
        if (const auto place = viewpoint.project(handleOf(plan, i))) {
            sketch.screenPolygon(viewpoint, disc(*place, 8), QColor(20, 22, 26));
            sketch.screenPolygon(viewpoint, disc(*place, 6), grabbed_ == i ? QColor(Qt::white) : green);
        }
    }
}

std::optional<size_t> RouteTool::waypointAt(const Vec2& place) const {
    const RoutePlan plan = routeOf(workspace_.world(), subject());
    for (size_t i = plan.points.size(); i-- > 0;)
        if (const auto seen = view_.viewpoint().project(handleOf(plan, i));
            seen && (*seen - place).norm() < 11)
            return i;
    return std::nullopt;
}

bool RouteTool::eventFilter(QObject*, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (!mouse || !active_ || !workspace_.isReady() || !workspace_.live().scene() ||
        view_.looksThroughSensor())
        return false;
    if (event->type() == QEvent::MouseButtonRelease)
        return release(*mouse);
    if (event->type() == QEvent::MouseMove) {
        if (mouse->buttons() != Qt::NoButton)
            gesture_.move(*mouse);
        if (grabbed_ && gesture_.isDrag() && mouse->buttons() == Qt::LeftButton)
            dragTo(placeOf(*mouse));
        return grabbed_.has_value();
    }
    gesture_.press(*mouse);
    grabbed_ = waypointAt(placeOf(*mouse));
    dragged_ = routeOf(workspace_.world(), subject());
    return grabbed_ || event->type() == QEvent::MouseButtonDblClick;
}

void RouteTool::dragTo(const Vec2& place) {
    const Viewpoint viewpoint = view_.viewpoint();
    const Vec3 from = viewpoint.pointAt(place, viewpoint.near);
    const Vec3 way = viewpoint.directionThrough(place);
    if (const double reach = (handleOf(dragged_, *grabbed_).z() - from.z()) / way.z();
        reach > 0 && reach < 1e4)
        dragged_.points[*grabbed_].head<2>() = (from + way * reach).head<2>();
    view_.refresh();
}

bool RouteTool::release(const QMouseEvent& event) {
    const std::optional<size_t> grabbed = std::exchange(grabbed_, std::nullopt);
    if (!grabbed)
        return !gesture_.isDrag() && event.button() == Qt::LeftButton && addWaypointAt(placeOf(event));
    if (event.button() == Qt::RightButton)
        dragged_.points.erase(dragged_.points.begin() + static_cast<std::ptrdiff_t>(*grabbed));
    if (event.button() == Qt::RightButton || gesture_.isDrag())
        change(RoutePlan(dragged_));
    view_.refresh();
    return true;
}

bool RouteTool::addWaypointAt(const Vec2& place) {
    const Scene& scene = *workspace_.live().scene();
    const World& world = scene.world();
    const int own = indexOf(world, subject());
    const auto surface = view_.cutawayOf(scene).pickAt(view_.viewpoint(), place);
    const int clicked = surface ? world.outermost(world.links[surface->link].model) : none;
    if (!surface || own == none || axisGizmoEndAt(view_.viewpoint(), place) || world.models[clicked].actor ||
        isStandaloneModel(world, clicked) || hasSensors(world, clicked))
        return false;

    RoutePlan plan = routeOf(workspace_.world(), subject());
    if (plan.points.empty())
        plan.points = {rigsight::place(world).worldFromModel[own].translation()};
    // A click on a leg goes between that leg's ends.
    size_t at = plan.points.size();
    for (size_t i = 1; i < plan.points.size(); ++i) {
        const auto from = view_.viewpoint().project(handleOf(plan, i - 1));
        const auto to = view_.viewpoint().project(handleOf(plan, i));
        if (from && to && (place - *from).dot(place - *to) < 0 &&
            Eigen::ParametrizedLine<double, 2>::Through(*from, *to).distance(place) < 6)
            at = i;
    }
    plan.points.insert(plan.points.begin() + static_cast<std::ptrdiff_t>(at),
                       {surface->point.x(), surface->point.y(), plan.points[at - 1].z()});
    change(plan);
    return true;
}

} // namespace rigsight
