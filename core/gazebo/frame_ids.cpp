#include "core/gazebo/frame_ids.h"

#include "core/gazebo/plugins/plugin_table.h"
#include "core/text/xml/element_path.h"

namespace rigsight {

std::string frameIdOf(const Element& sensor, const Target& target) {
    if (target.dialect == Dialect::Classic) {
        const std::vector<std::string> paths = frameIdPathsFor(sensor, target);
        return paths.empty() ? "" : textAt(sensor, paths.front());
    }
    if (const std::string& optical = textAt(sensor, frameIdPaths[0]);
        !optical.empty() && target.release < Release::Jetty)
        return optical;
    const std::string& own = sensor.childText(target.frameTag);
    return own.empty() ? sensor.childText("gz_frame_id") : own;
}

std::string anyFrameIdOf(const Element& sensor) {
    for (const Element* plugin : sensor.childrenNamed("plugin"))
        for (const char* tag : {"frame_name", "frameName", "frameId"})
            if (!plugin->childText(tag).empty())
                return plugin->childText(tag);
    for (const std::string_view path : frameIdPaths)
        if (!textAt(sensor, path).empty())
            return textAt(sensor, path);
    return "";
}

std::vector<std::string> frameIdPathsFor(const Element& sensor, const Target& target) {
    std::vector<std::string> paths;
    if (target.dialect == Dialect::Gz) {
        // Colour and depth images use `optical_frame_id`; thermal and segmentation images use the target's
        // frame tag. Ionic warns about `optical_frame_id` but still obeys it.
        if (target.release == Release::Ionic ? findElement(sensor, frameIdPaths[0]) != nullptr
                                             : sensor.child("camera") && target.release < Release::Ionic)
            paths.emplace_back(frameIdPaths[0]);
        paths.emplace_back(target.frameTag);
        return paths;
    }
    for (int number = 1; const Element* plugin : sensor.childrenNamed("plugin")) {
        if (const PluginType* type = pluginTypeOf(*plugin, target.generation);
            type && type->generation == target.generation && type->withRole("frame"))
            paths.push_back("plugin[" + std::to_string(number) + "]/" + type->withRole("frame")->param.key);
        ++number;
    }
    return paths;
}

} // namespace rigsight
