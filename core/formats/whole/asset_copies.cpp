#include "core/formats/whole/asset_copies.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace rigsight {
namespace {

constexpr uintmax_t mostBytes = uintmax_t{2} << 30U;

/// In a mesh or a material, the words that end like a file that it could need.
std::set<std::string> namesIn(const std::string& text) {
    std::set<std::string> names;
    const std::string lower = toLower(text);
    for (const std::string_view ending : splitWords(".png .jpg .jpeg .tga .bmp .tif .tiff .dds .mtl .bin"))
        for (size_t at = lower.find(ending); at != std::string::npos; at = lower.find(ending, at + 1)) {
            // A name may hold spaces, so both readings are tried.
            for (const char* stops : {"<>\"'\n\r\t", "<>\"'\n\r\t "}) {
                const size_t start = lower.find_last_of(stops, at) + 1;
                if (at - start < 300)
                    names.insert(replaceAll(
                        replaceAll(percentDecoded(trim(text.substr(start, at + ending.size() - start))), "\\",
                                   "/"),
                        "file://", ""));
            }
        }
    return names;
}

void gather(const fs::path& path, std::set<fs::path>& files) {
    if (isFolder(path)) { // of a material script
        for (const auto& entry : fs::directory_iterator(path))
            if (isFile(entry))
                files.insert(entry.path());
        return;
    }
    const std::string ending = toLower(path.extension().string());
    if (!files.insert(path).second || std::ranges::count(splitWords(".dae .obj .mtl .gltf"), ending) == 0)
        return;
    for (const std::string& name : namesIn(readFile(path)))
        for (const fs::path& place :
             {fs::path(name), "../materials/textures" / fs::path(name).filename(), fs::path(name).filename()})
            if (const fs::path near = (path.parent_path() / place).lexically_normal(); isFile(near)) {
                gather(near, files);
                break;
            }
}

bool namesAsset(const Element& element) {
    return std::ranges::count(splitWords("uri mesh filename texture diffuse normal heat_signature"),
                              element.name) > 0 ||
           element.name.ends_with("_map");
}

} // namespace

std::vector<FileContent> takeAssets(Element& root) {
    std::vector<Value*> uses;
    forEachElement(root, [&](Element& element) {
        Value* value = &element.value;
        for (Attribute& attribute : element.attributes)
            if (attribute.name == "filename")
                value = &attribute.value;
        if (namesAsset(element) && value->text.starts_with('/') &&
            (isFile(value->text) || (element.name == "uri" && isFolder(value->text))))
            uses.push_back(value);
    });
    std::set<fs::path> files;
    for (const Value* use : uses)
        gather(fs::path(use->text).lexically_normal(), files);
    if (files.empty())
        return {};
    fs::path top = files.begin()->parent_path();
    uintmax_t bytes = 0;
    for (const fs::path& file : files) {
        while (file.lexically_relative(top).string().starts_with(".."))
            top = top.parent_path();
        if (bytes += fs::file_size(file); bytes > mostBytes)
            throw Failure({file.string()}, "limit-exceeded",
                          "the meshes and textures come to more than the limit of 2 GB");
    }
    const auto copyOf = [&](const fs::path& file) {
        return ("assets" / file.lexically_normal().lexically_relative(top)).lexically_normal();
    };
    for (Value* use : uses)
        use->text = copyOf(use->text).string();
    std::vector<FileContent> copies;
    copies.reserve(files.size());
    for (const fs::path& file : files)
        copies.push_back({copyOf(file), readFile(file)});
    return copies;
}

} // namespace rigsight
