#include "widgets/common/viewpoint.h"

#include <QMouseEvent>

namespace rigsight {
namespace {

double heightAtOneMetre() {
    return 2 * std::tan(Viewpoint().verticalFov / 2);
}

} // namespace

Vec3 Viewpoint::directionThrough(const Vec2& place) const {
    const Vec2 leftAndUp = size / 2 - place;
    return worldFromEye.linear() * Vec3(focalLength(), leftAndUp.x(), leftAndUp.y()).normalized();
}

std::optional<Vec2> Viewpoint::project(const Vec3& point) const {
    const Vec3 seen = worldFromEye.inverse() * point;
    if (seen.x() < near)
        return std::nullopt;
    return size / 2 - seen.tail<2>() * focalLength() / seen.x();
}

double Viewpoint::metresPerPixelAt(const Vec3& point) const {
    return std::max(near, (worldFromEye.inverse() * point).x()) / focalLength();
}

bool Viewpoint::operator==(const Viewpoint& other) const {
    return worldFromEye.matrix() == other.worldFromEye.matrix() && verticalFov == other.verticalFov &&
           near == other.near && far == other.far && size == other.size;
}

Viewpoint OrbitCamera::viewpoint(const Vec2& size) const {
    return {.worldFromEye = poseAt(target, {0, pitch, heading}) * poseAt({-distance, 0, 0}),
            .near = distance / 20,
            .far = distance * 50 + 300,
            .size = size.cwiseMax(1)};
}

void OrbitCamera::frame(const Bounds& bounds) {
    target = bounds.center();
    distance = std::max(bounds.diagonal().norm(), 0.15) / heightAtOneMetre();
}

void OrbitCamera::drag(const QMouseEvent& event, const Vec2& moved) {
    if (event.buttons() == Qt::LeftButton && !event.modifiers().testFlag(Qt::ShiftModifier)) {
        heading -= moved.x() * 2.5;
        pitch = std::clamp(pitch + moved.y() * 2.5, -1.55, 1.55);
    } else {
        target += poseAt(Vec3::Zero(), {0, pitch, heading}) * Vec3(0, moved.x(), moved.y()) * distance *
                  heightAtOneMetre();
    }
}

void OrbitCamera::zoom(const QWheelEvent& event) {
    distance = std::clamp(distance * std::pow(0.85, event.angleDelta().y() / 120.0), 0.02, 1e5);
}

void Gesture::press(const QMouseEvent& event) {
    last_ = placeOf(event);
    isDrag_ = false;
}

Vec2 Gesture::move(const QMouseEvent& event) {
    isDrag_ |= (placeOf(event) - last_).norm() > 3;
    return isDrag_ ? Vec2(placeOf(event) - std::exchange(last_, placeOf(event))) : Vec2::Zero();
}

Vec2 placeOf(const QMouseEvent& event) {
    return {event.position().x(), event.position().y()};
}

} // namespace rigsight
