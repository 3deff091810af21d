#include "tests/support/worlds.h"

#include "core/render/assets.h"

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
