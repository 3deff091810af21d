#include "core/optics/lens_window.h"

#include <algorithm>

namespace rigsight {

LensWindow::LensWindow(std::shared_ptr<const Lens> whole, int firstRow, int rows, const Vec2& stretch)
    : Lens(whole->calibration()), whole_(std::move(whole)), firstRow_(firstRow), stretch_(stretch) {
    calibration_.height = rows;
    calibration_.cy -= firstRow;
    calibration_.fx /= stretch.x();
    calibration_.fy /= stretch.y();
}

bool LensWindow::sameAs(const Lens& other) const {
    const auto* window = dynamic_cast<const LensWindow*>(&other);
    return window && Lens::sameAs(other) && window->whole_->sameAs(*whole_);
}

void LensWindow::raysThrough(std::span<const float> x, std::span<const float> y, float* directionX,
                             float* directionY, float* directionZ) const {
    std::vector<float> rows(y.size());
    std::ranges::transform(y, rows.begin(), [&](float row) { return row + static_cast<float>(firstRow_); });
    whole_->raysThrough(x, rows, directionX, directionY, directionZ);
    for (size_t i = 0; i < x.size(); ++i) {
        directionX[i] *= static_cast<float>(stretch_.x());
        directionY[i] *= static_cast<float>(stretch_.y());
    }
}

std::optional<Vec2> LensWindow::project(const Vec3& pointInOptical) const {
    const auto pixel = whole_->project(pointInOptical.cwiseQuotient(Vec3(stretch_.x(), stretch_.y(), 1)));
    return pixel ? std::optional<Vec2>(*pixel - Vec2(0, firstRow_)) : std::nullopt;
}

} // namespace rigsight
