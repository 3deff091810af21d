#include "core/io/model_format.h"

#include "core/io/road/road_world.h"
#include "core/io/sdf/sdf_reader.h"
#include "core/io/urdf/urdf_reader.h"
#include "core/io/uwsim/uwsim_scene.h"
#include "core/model/world.h"

#include <algorithm>

namespace rigsight {

const std::vector<ModelFormat>& modelFormats() {
    static const std::vector<ModelFormat> formats{
        {.title = "an SDF file",
         .rootTags = {"sdf", "gazebo"},
         .read = readSdf}, // up to SDF 1.2 the root is <gazebo>
        {.title = "a URDF file", .rootTags = {"robot"}, .read = readUrdf},
        uwsimFormat(),
        roadFormat(),
    };
    return formats;
}

const ModelFormat* formatOfRoot(const Element& root) {
    for (const ModelFormat& format : modelFormats())
        if (std::ranges::count(format.rootTags, root.name) > 0)
            return &format;
    return nullptr;
}

const ModelFormat* formatClaiming(const fs::path& file) {
    for (const ModelFormat& format : modelFormats())
        if (format.claimsFile && format.claimsFile(file))
            return &format;
    return nullptr;
}

const ModelFormat* convertedFormatOf(const World& world, const fs::path& path, FileId file) {
    bool isConverted = false;
    if (world.convertedRoot)
        forEachElement(*world.convertedRoot,
                       [&](const Element& element) { isConverted |= element.span.file == file; });
    return isConverted ? world.convertedFrom : formatClaiming(path);
}

Element withSourceSpan(const Element& original, Element made) {
    forEachElement(made, [&](Element& part) {
        if (part.span.file == noFile)
            part.span = original.span;
    });
    return made;
}

} // namespace rigsight
