#include "core/analysis/requirements/result_report.h"

#include "core/base/numbers.h"
#include "core/base/round_step.h"
#include "core/base/units.h"
#include "core/perception/visibility/visibility_map.h"
#include <fmt/core.h>
#include <map>

namespace rigsight {
namespace {

constexpr size_t gapsShown = 5;

std::string sizeTextOf(const CoverageResult& verdict, double size) {
    return formatNumber(size, size < 1 ? 2 : 3) + (verdict.grid->isVolume ? " m³" : " m²");
}

std::string bearingsTextOf(const CoverageGap& gap) {
    const auto [from, to] = gap.bearings;
    return to - from > 2 * pi - 1e-6
               ? "all round"
               : cellOf(from / degree, 0, "° to ") + cellOf(std::remainder(to, 2 * pi) / degree, 0, "°");
}

/// Draws in a square of 400 pixels.
class ResultMap {
public:
    ResultMap(const CoverageResult& verdict, std::string ink)
        : verdict_(verdict), ink_(std::move(ink)), extent_(boundsOf(verdict.shape->footprint)) {
        for (const Pose& place : verdict.grid->places)
            extent_.extend(place.translation().head<2>());
        for (const CoverageResult::DeviceShare& device : verdict.devices)
            extent_.extend(device.regionFromOptical.translation().head<2>());
        scale_ = 364 / (extent_.sizes().maxCoeff() + verdict.grid->spacing);
    }

    std::string draw() {
        svg_ =
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400" viewBox="0 0 400 400" font-family="sans-serif" font-size="13">)";
        drawPlaces();
        std::string corners;
        for (const Vec2& corner : verdict_.shape->footprint)
            corners += fmt::format("{:.1f},{:.1f} ", pixelOf(corner).x(), pixelOf(corner).y());
        svg_ += fmt::format(R"(<polygon points="{}" fill="#8a919c" fill-opacity="0.55" stroke="{}"/>)",
                            corners, ink_);
        for (size_t index = 0; const CoverageResult::DeviceShare& device : verdict_.devices) {
            const Vec2 at = pixelOf(device.regionFromOptical.translation().head<2>());
            const Vec2 way = device.regionFromOptical.linear().col(2).head<2>() * 16;
            svg_ += fmt::format(
                R"(<path d="M{0:.1f} {1:.1f}l{2:.1f} {3:.1f}" stroke="#000" stroke-width="2"/><circle cx="{0:.1f}" cy="{1:.1f}" r="4" fill="{4}" stroke="#000"/>)",
                at.x(), at.y(), -way.y(), -way.x(), cssColourOf(colourOfFrustum(index++)));
        }
        std::vector<Vec2> numbered;
        for (size_t gap = 0; gap < std::min(gapsShown, verdict_.gaps.size()); ++gap) {
            const Vec2 at = pixelOf(verdict_.gaps[gap].centre.head<2>());
            if (std::ranges::none_of(numbered, [&](const Vec2& other) { return (other - at).norm() < 14; }))
                write(numbered.emplace_back(at) + Vec2(0, 5), std::to_string(gap + 1), "#000");
        }
        const double metres = roundStepFrom(40 / scale_);
        svg_ +=
            fmt::format(R"(<path d="M8 390v5h{:.1f}v-5" fill="none" stroke="{}"/>)", metres * scale_, ink_);
        write({8 + metres * scale_ / 2, 389}, formatNumber(metres, 3) + " m", ink_);
        write({200, 13}, verdict_.shape->footprint.empty() ? "+X" : "front", ink_);
        return svg_ + "</svg>\n";
    }

private:
    Vec2 pixelOf(const Vec2& point) const {
        return Vec2::Constant(200) - (point - extent_.center()).reverse() * scale_;
    }

    void write(const Vec2& at, const std::string& text, const std::string& colour) {
        svg_ += fmt::format(
            R"(<text x="{:.1f}" y="{:.1f}" text-anchor="middle" font-weight="bold" fill="{}">{}</text>)",
            at.x(), at.y(), colour, text);
    }

    void drawPlaces() {
        std::map<std::pair<int, int>, size_t> worstInColumn;
        const auto rankOf = [&](size_t place) {
            return static_cast<unsigned>(verdict_.counts[place]);
        }; // occupied is last
        for (size_t place = 0; place < verdict_.counts.size(); ++place) {
            size_t& worst =
                worstInColumn
                    .try_emplace({verdict_.grid->cells[place].x(), verdict_.grid->cells[place].y()}, place)
                    .first->second;
            worst = rankOf(place) < rankOf(worst) ? place : worst;
        }
        // The squares of one colour are one path, which leaves no seams between them.
        std::map<std::string, std::string> paths;
        const Vec2 sides = verdict_.grid->cell.head<2>().reverse() * scale_;
        for (const auto& [column, place] : worstInColumn) {
            const Vec2 corner = pixelOf(verdict_.grid->places[place].translation().head<2>()) - sides / 2;
            paths[cssColourOf(colourOfCount(verdict_, verdict_.counts[place]))] +=
                fmt::format("M{0:.1f} {1:.1f}h{2:.1f}v{3:.1f}h-{2:.1f}z", corner.x(), corner.y(),
                            sides.x() + 0.2, sides.y() + 0.2);
        }
        for (const auto& [colour, path] : paths)
            svg_ += fmt::format(R"(<path fill="{}" d="{}"/>)", colour, path);
    }

    const CoverageResult& verdict_;
    std::string ink_;
    Eigen::AlignedBox2d extent_;
    double scale_; ///< In pixels per metre.
    std::string svg_;
};

} // namespace

std::string coveredTextOf(double share) {
    return percentCellOf(std::floor(share * 1000 + 1e-9) / 1000);
}

std::string summaryOf(const CoverageResult& verdict) {
    return fmt::format("{}: {} of {} is covered.", verdict.passes() ? "Passes" : "Fails",
                       coveredTextOf(verdict.covered), sizeTextOf(verdict, verdict.size)) +
           (verdict.gaps.empty() ? ""
                                 : " The largest gap is " + sizeTextOf(verdict, verdict.gaps[0].size) + ".") +
           (verdict.missingMeshes == 0
                ? ""
                : fmt::format(
                      " This may be too high: {} of the meshes could not be loaded, and block nothing.",
                      verdict.missingMeshes));
}

std::vector<TextTable> tablesOf(const CoverageResult& verdict) {
    TextTable devices{
        "What each device detects",
        {"Device",
         verdict.requirement.over == Requirement::Over::Pose ? "Share of the region" : "Share in every state",
         "Lost without it"}};
    for (const CoverageResult::DeviceShare& device : verdict.devices)
        devices.rows.push_back({device.name, coveredTextOf(device.detects), coveredTextOf(device.neededFor)});
    TextTable gaps{
        verdict.gaps.size() > gapsShown ? fmt::format("The largest of {} gaps", verdict.gaps.size()) : "Gaps",
        {"Gap", "Size", "Around x, y, z"}};
    const bool hasRobot = !verdict.shape->footprint.empty();
    if (hasRobot)
        gaps.heads.insert(gaps.heads.end(), {"Bearings", "From the robot"});
    for (const CoverageGap& gap : std::span(verdict.gaps).first(std::min(gapsShown, verdict.gaps.size()))) {
        gaps.rows.push_back({std::to_string(gaps.rows.size() + 1), sizeTextOf(verdict, gap.size),
                             cellOf(gap.centre.x(), 2, ", ") + cellOf(gap.centre.y(), 2, ", ") +
                                 cellOf(gap.centre.z(), 2, " m")});
        if (hasRobot)
            gaps.rows.back().insert(gaps.rows.back().end(),
                                    {bearingsTextOf(gap), cellOf(gap.distances.first, 2, " to ") +
                                                              cellOf(gap.distances.second, 2, " m")});
    }
    return {devices, gaps};
}

Rgb8 colourOfCount(const CoverageResult& verdict, int count) {
    if (count <= 0)
        return count == 0 ? Rgb8{214, 55, 50} : Rgb8{120, 125, 135};
    if (count < verdict.requirement.devices)
        return {240, 170, 50};
    return count == verdict.requirement.devices ? Rgb8{150, 214, 170} : Rgb8{84, 178, 150};
}

std::vector<std::pair<Rgb8, std::string>> legendOf(const CoverageResult& verdict) {
    const int wanted = verdict.requirement.devices;
    std::vector<std::pair<Rgb8, std::string>> legend{
        {colourOfCount(verdict, wanted), "covered"},
        {colourOfCount(verdict, wanted + 1), "with a device to spare"},
        {colourOfCount(verdict, 0), "blind"}};
    if (wanted > 1)
        legend.emplace_back(colourOfCount(verdict, 1), "too few devices");
    if (std::ranges::count(verdict.counts, CoverageResult::occupied) > 0)
        legend.emplace_back(colourOfCount(verdict, CoverageResult::occupied), "occupied");
    return legend;
}

std::string mapSvgOf(const CoverageResult& verdict, const std::string& ink) {
    return ResultMap(verdict, ink).draw();
}

std::string cssColourOf(const Rgb8& colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

} // namespace rigsight
