#include "core/document/templates.h"

#include "core/base/files.h"
#include "core/base/installation.h"
#include "core/document/road_edits.h"

namespace rigsight {

std::string templateText(const std::string& kind) {
    return kind == "road" ? newRoadText() : readFile(bundledModels() / "templates" / templateFileName(kind));
}

std::string templateFileName(const std::string& kind) {
    return kind == "road" ? "new.road.yaml" : kind + ".sdf";
}

} // namespace rigsight
