#include "tests/support/worlds.h"

#include "core/render/assets/assets.h"

#include <fmt/core.h>

namespace rigsight {

std::string prop(const std::string& name, const std::string& pose, const std::string& geometry,
                 const std::string& inVisual, int label) {
    const std::string plugin = label == 0
                                   ? ""
                                   : fmt::format("<plugin filename='gz-sim-label-system' "
                                                 "name='gz::sim::systems::Label'><label>{}</label></plugin>",
                                                 label);
    return fmt::format("<model name='{}'><pose>{}</pose><link name='link'><visual "
                       "name='visual'><geometry>{}</geometry>{}</visual></link>{}</model>\n",
                       name, pose, geometry, inVisual, plugin);
}

std::string boxOf(const std::string& size) {
    return "<box><size>" + size + "</size></box>";
}

std::string coloured(const std::string& rgba) {
    return "<material><diffuse>" + rgba + "</diffuse></material>";
}

std::string sun(const std::string& direction) {
    return "<light name='sun' type='directional'><cast_shadows>true</cast_shadows><direction>" + direction +
           "</direction></light>";
}

std::string glowing(const std::string& rgb) {
    return "<material><emissive>" + rgb + "</emissive></material>";
}

double srgbLevel(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

std::string own(const std::string& name, const std::string& content) {
    return fmt::format("<rigsight:{0} xmlns:rigsight='urn:rigsight:1'>{1}</rigsight:{0}>", name, content);
}

std::string heated(double kelvin) {
    return fmt::format("<plugin filename='gz-sim-thermal-system' "
                       "name='gz::sim::systems::Thermal'><temperature>{}</temperature></plugin>",
                       kelvin);
}

std::string wallAt(double x, const std::string& inVisual) {
    return prop("wall", fmt::format("{} 0 0 0 0 0", x + 0.5), boxOf("1 90 90"), inVisual);
}

Statistics statisticsOf(const std::vector<double>& values) {
    const Eigen::Map<const Eigen::ArrayXd> all(values.data(), std::ssize(values));
    return {all.mean(), std::sqrt((all - all.mean()).square().mean())};
}

Document openProject(const Scratch& scratch, const std::string& content, const std::string& motion) {
    scratch.write("world.sdf", worldOf(content));
    return openToRender(
        scratch.write("test.rigsight.yaml", "version: 1\nmodel: world.sdf\nmotion:\n" + motion));
}

Measurement measureAt(const Document& document, double time, const FrameOptions& options) {
    return Frame(document.snapshot().world, *document.assets(), {.time = time}, options)
        .measure(document.world().sensorNamed("s", ""));
}

std::vector<double> numbersIn(const Measurement& measurement, std::string_view reading,
                              std::string_view field) {
    for (const auto& [name, value] : measurement.get<RecordReading>(reading).fields)
        if (name == field)
            return std::get<std::vector<double>>(value);
    return {};
}

std::string sensorXml(const std::string& name, const std::string& type, const std::string& inCamera,
                      const std::string& inSensor) {
    return fmt::format(
        "<sensor name='{}' type='{}'><camera>{}<horizontal_fov>{}</horizontal_fov><image><width>100</width>"
        "<height>80</height></image></camera>{}</sensor>\n",
        name, type, inCamera, 2 * std::atan(0.5), inSensor);
}

std::string rig(const std::string& inLink) {
    return "<model name='rig'><link name='link'>" + inLink + "</link></model>\n";
}

std::string worldOf(const std::string& content) {
    return "<sdf version='1.11'><world name='test'>\n" + content + "</world></sdf>\n";
}

Document openText(const Scratch& scratch, const std::string& xml, const std::string& name) {
    return {scratch.write(name, xml), {}, nullptr};
}

Document openToRender(const fs::path& file, ReadOptions options) {
    return {file, std::move(options), std::make_shared<Assets>()};
}

Measurement measure(const Document& document, const std::string& sensor, const FrameOptions& options) {
    return Frame(document.snapshot().world, *document.assets(), {}, options)
        .measure(document.world().sensorNamed(sensor, ""));
}

Measurement measureWorld(const std::string& content, const FrameOptions& options) {
    const Scratch scratch;
    const Document document = openToRender(scratch.write("world.sdf", worldOf(content)));
    EXPECT_THAT(textsOf(document.snapshot().problems), testing::IsEmpty());
    return measure(document, "s", options);
}

} // namespace rigsight
