#include "core/edits/scene/templates.h"

#include "core/base/files/files.h"
#include "core/base/installation.h"
#include "core/base/text.h"
#include "core/edits/road/road_edits.h"
#include "core/gazebo/world_systems.h"
#include "core/text/xml/xml_printer.h"

namespace rigsight {

std::string templateText(const std::string& kind, const Target& target) {
    if (kind == "road")
        return newRoadText();
    std::string systems;
    for (const Element& system :
         target.dialect == Dialect::Gz ? worldSystems(target, {"Sensors"}) : std::vector<Element>())
        systems += "    " + printXml(system, {.margin = "    "}) + "\n";
    std::string text = readFile(bundledModels() / "templates" / templateFileName(kind));
    if (kind == "world" && target.dialect == Dialect::Classic)
        text = replaceAll(text, "<sdf version=\"1.9\">",
                          "<sdf version=\"" + std::string(target.sdfVersion) + "\">");
    return replaceAll(text, "    <!-- systems -->\n", systems.empty() ? "" : systems + "\n");
}

std::string templateFileName(const std::string& kind) {
    return kind == "road" ? "new.road.yaml" : kind + ".sdf";
}

} // namespace rigsight
