#include "core/analysis/requirements/design_review.h"

#include "core/analysis/overview.h"
#include "core/analysis/requirements/result_report.h"
#include "core/analysis/sensor_facts.h"
#include "core/base/files/digest.h"
#include "core/base/text.h"
#include "core/base/units.h"
#include "core/datasets/files/image_files.h"
#include "core/datasets/frame.h"
#include "core/edits/scene/mount.h"
#include "core/model/world.h"
#include "core/perception/visibility/self_occlusion.h"
#include "core/perception/visibility/visibility_map.h"
#include "core/render/picking.h"
#include "core/render/scene.h"
#include "core/text/xml/xml_printer.h"
#include <fmt/core.h>

namespace rigsight {
namespace {

/// Returns the lines that outline what an observer sees, out to `length`, in its optical frame.
std::vector<std::vector<Vec3>> fieldLinesOf(const Observer& observer, double length) {
    constexpr int steps = 24;
    const Vec2f last(
        observer.lens ? observer.lens->width() - 1 : std::ssize(observer.azimuths.cosineAndSine) - 1,
        observer.lens ? observer.lens->height() - 1 : std::ssize(observer.elevations.cosineAndSine) - 1);
    const std::array<Vec2f, 5> corners{Vec2f(0, 0), Vec2f(last.x(), 0), last, Vec2f(0, last.y()),
                                       Vec2f(0, 0)};
    std::vector<std::vector<Vec3>> lines(1);
    for (int step = 0; step <= 4 * steps; ++step) {
        const int side = std::min(step / steps, 3);
        const Vec2f pixel = (corners[side] + (corners[side + 1] - corners[side]) *
                                                 (static_cast<float>(step - side * steps) / steps))
                                .array()
                                .round();
        VectorPerRay directions;
        observer.raysThrough({&pixel.x(), 1}, {&pixel.y(), 1}, directions);
        const Vec3 ray = vectorAt(directions, 0).cast<double>();
        const Vec3 end = length * (observer.lens && observer.lens->keepsLinesStraight()
                                       ? Vec3(ray * std::cos(observer.halfAngle))
                                       : ray.normalized());
        if (!end.allFinite())
            continue;
        lines[0].push_back(end);
        if (step % steps == 0)
            lines.push_back({Vec3::Zero(), end});
    }
    return lines;
}

/// Returns the room without what is wholly in its upper quarter, so that the ceiling does not hide it.
std::shared_ptr<const World> withoutCeiling(const Survey& survey) {
    auto room = std::make_shared<World>(*survey.world());
    const Bounds whole = boundsWhere(survey.scene(), [](const Instance&) { return true; });
    for (int link = 0; std::cmp_less(link, room->links.size()); ++link)
        if (const Bounds own =
                boundsWhere(survey.scene(), [&](const Instance& each) { return each.link == link; });
            !own.isEmpty() && own.min().z() > whole.max().z() - whole.sizes().z() / 4 &&
            own.sizes().maxCoeff() > 1)
            room->links[link].visuals.clear();
    return room;
}

/// Renders the robot, or the room if there is none, and draws each device's field of view over it.
std::string viewFigureOf(const Survey& survey, const std::string& caption, double pitch, double yaw) {
    const auto shown =
        survey.robot() == none ? withoutCeiling(survey) : robotAlone(*survey.world(), survey.robot());
    const Placement& placement = survey.scene().placement();
    Bounds bounds = boundsWhere(Scene(shown, placement, survey.assets()), [](const Instance& instance) {
        return instance.part || instance.primitive.kind != Primitive::Kind::Plane;
    });
    const double length =
        bounds.isEmpty() ? 1 : bounds.sizes().maxCoeff() * (survey.robot() == none ? 0.2 : 0.45);
    std::vector<std::pair<size_t, std::vector<Vec3>>> lines; // each with the number of its device
    for (size_t number = 0; const SurveyedDevice& device : survey.devices()) {
        const auto counted =
            std::ranges::find_if(device.observers, [&](const Observer& each) { return survey.counts(each); });
        const Observer& observer = counted == device.observers.end() ? device.observers.front() : *counted;
        for (std::vector<Vec3> line : fieldLinesOf(observer, length)) {
            for (Vec3& point : line)
                bounds.extend(point =
                                  placement.worldFromLink[observer.link] * observer.linkFromOptical * point);
            lines.emplace_back(number, std::move(line));
        }
        ++number;
    }
    if (bounds.isEmpty())
        return "";

    yaw += xyzRpyOf(survey.shape()->worldFromRegion)[5];
    const auto framed = std::make_shared<World>(withCameraOn(*shown, bounds, {0, pitch, yaw}));
    framed->environment = {};
    framed->environment.background = Colour::Constant(0.92F);
    framed->lights = {{.type = Light::Type::Directional,
                       .direction = {0.5 * std::cos(yaw + 0.5), 0.5 * std::sin(yaw + 0.5), -0.85}}};
    Frame frame(framed, survey.assets(), survey.overrides(), {});
    const Measurement picture = frame.measure(framed->sensors.back());
    std::string svg = fmt::format(
        R"(<figure><svg viewBox="0 0 960 720"><image width="960" height="720" href="data:image/png;base64,{}"/>)",
        base64Of(encodePng(picture.get<ImageReading>("rgb"))));
    const Observer camera = observersOf(framed->sensors.back(), nullptr).at(0);
    const Pose opticalFromWorld =
        (frame.scene()->placement().worldFromLink[camera.link] * camera.linkFromOptical).inverse();
    for (const auto& [number, line] : lines) {
        std::string points;
        for (const Vec3& point : line)
            if (const auto pixel = camera.lens->project(opticalFromWorld * point))
                points += fmt::format("{:.0f},{:.0f} ", pixel->x(), pixel->y());
        svg += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="3"/>)", points,
                           cssColourOf(colourOfFrustum(number)));
    }
    return svg + "</svg><figcaption>" + caption + "</figcaption></figure>\n";
}

double dataRateOf(const SurveyedDevice& device) {
    double bytes = 0;
    for (const Sensor* sensor : device.sensors)
        bytes += std::isnan(dataRateOf(*sensor)) ? 0 : dataRateOf(*sensor);
    return bytes;
}

std::string totalDataRateOf(const Survey& survey) {
    double bytes = 0;
    for (const SurveyedDevice& device : survey.devices())
        bytes += dataRateOf(device);
    return cellOf(bytes / 1e6, 1, " MB/s");
}

/// Marks as new each device that `current` lacks.
TextTable mountTableOf(const Survey& survey, const World& current) {
    const World& world = *survey.world();
    TextTable table{"Mounts",
                    {"Device", "Model", "On the link", "x, y, z in metres", "Roll, pitch, yaw", "Raw data"}};
    for (const SurveyedDevice& surveyed : survey.devices()) {
        const Sensor& sensor = *surveyed.sensors.front();
        const Device* device = world.deviceOf(sensor);
        const Link& link = world.links[device ? world.joints[device->joint].parent : sensor.link];
        const auto pose = xyzRpyOf(
            worldFromEntity(world, {Entity::Kind::Link, link.id}).inverse() *
            worldFromEntity(world, {device ? Entity::Kind::Device : Entity::Kind::Sensor, surveyed.id}));
        table.rows.push_back({surveyed.name + (current.findSensor(sensor.id) ? "" : " (new)"),
                              device && !device->preset.empty() ? device->preset : sensor.type, link.name,
                              cellOf(pose[0], 3, ", ") + cellOf(pose[1], 3, ", ") + cellOf(pose[2], 3),
                              cellOf(pose[3] / degree, 1, "°, ") + cellOf(pose[4] / degree, 1, "°, ") +
                                  cellOf(pose[5] / degree, 1, "°"),
                              cellOf(dataRateOf(surveyed) / 1e6, 1, " MB/s")});
    }
    table.rows.push_back({"All", "", "", "", "", totalDataRateOf(survey)});
    return table;
}

TextTable mountingErrorTableOf(const Survey& survey, const CoverageResult& verdict) {
    TextTable table{"What a mounting error of 2° costs", {"Turned", "Covered at worst", "Loss", "Result"}};
    for (size_t i = 0; const double covered : verdict.devices.empty()
                                                  ? std::vector<double>()
                                                  : coverageWithMountingError(survey, 2 * degree)) {
        table.rows.push_back({i < verdict.devices.size() ? verdict.devices[i].name : "All at once",
                              coveredTextOf(covered), cellOf((verdict.covered - covered) * 100, 1, " points"),
                              covered >= verdict.requirement.covered - 1e-12 ? "passes" : "fails"});
        ++i;
    }
    return table;
}

std::string keysOf(const std::vector<std::pair<Rgb8, std::string>>& legend) {
    std::string html;
    for (const auto& [colour, meaning] : legend)
        html += fmt::format(R"(<span><i style="background: {}"></i>{}</span> )", cssColourOf(colour),
                            escapeXml(meaning));
    return html;
}

std::string deviceKeysOf(const CoverageResult& verdict) {
    std::vector<std::pair<Rgb8, std::string>> legend;
    legend.reserve(verdict.devices.size());
    for (const CoverageResult::DeviceShare& device : verdict.devices)
        legend.emplace_back(colourOfFrustum(legend.size()), device.name);
    return keysOf(legend);
}

std::string comparisonOf(std::span<const ReviewedLayout> layouts, const Requirement& requirement,
                         const Overrides& overrides) {
    std::string maps = "<h3>Layouts side by side</h3>\n";
    std::string mounts;
    TextTable table{"", {"Layout", "Devices", "Raw data", "Verdict"}};
    for (const auto& [title, document] : layouts) {
        const Survey survey(document.world(), document.assets(), requirement, overrides);
        const CoverageResult verdict = coverageResultOf(survey);
        maps += fmt::format("<figure class=\"small\">{}<figcaption><b>{}</b>: {}</figcaption></figure>\n",
                            mapSvgOf(verdict, "#22262c"), escapeXml(title), coveredTextOf(verdict.covered));
        table.rows.push_back(
            {title, std::to_string(verdict.devices.size()), totalDataRateOf(survey), summaryOf(verdict)});
        if (TextTable own = mountTableOf(survey, layouts.back().document.world());
            &document != &layouts.front().document && !verdict.devices.empty()) {
            own.title = title + ": mounts";
            mounts += htmlOf(own);
        }
    }
    return maps + htmlOf(table) + mounts;
}

} // namespace

std::string designReviewOf(std::span<const ReviewedLayout> layouts, std::span<const Requirement> requirements,
                           const Overrides& overrides) {
    const Document& document = layouts.front().document;
    std::string verdicts;
    std::string design;
    std::string details;
    for (const Requirement& requirement : requirements) {
        const Survey survey(document.world(), document.assets(), requirement, overrides);
        const CoverageResult verdict = coverageResultOf(survey);
        const std::string name = escapeXml(requirement.name.empty() ? "The requirement" : requirement.name);
        verdicts += fmt::format("<p class=\"{}\"><b>{}.</b> {}<br><b>{}</b></p>\n",
                                verdict.passes() ? "pass" : "fail", name, escapeXml(requirement.text()),
                                summaryOf(verdict));
        if (design.empty())
            design = "<h2>" + escapeXml(layouts.front().title) + "</h2>\n" +
                     viewFigureOf(survey, deviceKeysOf(verdict), survey.robot() == none ? 1 : 0.45, -2.5) +
                     viewFigureOf(survey, "From above, with +X at the top", pi / 2, 0) +
                     htmlOf(mountTableOf(survey, layouts.back().document.world()));
        details +=
            fmt::format("<h2>{}: where it holds</h2>\n<figure>{}<figcaption>{}</figcaption></figure>\n", name,
                        mapSvgOf(verdict, "#22262c"), keysOf(legendOf(verdict)));
        const std::vector<TextTable> tables = tablesOf(verdict);
        details += "<figure>" + htmlOf(tables[0]) + htmlOf(mountingErrorTableOf(survey, verdict)) +
                   "</figure>\n" + htmlOf(tables[1]);
        details += fmt::format("<p>The object was tried at {} places, {} cm apart{}. The sensors' own rays "
                               "were cast at it, within their ranges, and the scene's shapes "
                               "blocked them. Places where it does not fit are left out of the region's "
                               "size. Lighting and surface reflectance were not considered.</p>\n",
                               verdict.counts.size(), cellOf(verdict.grid->spacing * 100, 1),
                               survey.stateCount() > 1
                                   ? fmt::format(", in each of {} states of the robot", survey.stateCount())
                                   : "");
        if (layouts.size() > 1)
            details += comparisonOf(layouts, requirement, overrides);
    }
    return verdicts + design + details;
}

} // namespace rigsight
