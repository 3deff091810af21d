#include "core/export/whole/relinking.h"

#include "core/base/text.h"
#include "core/resources/mesh_references.h"
#include "core/text/xml/xml_tokens.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace rigsight {
namespace {

/// Returns whether free text, such as an exporter's comment, contains an absolute Unix or Windows path.
bool holdsAbsolutePath(std::string_view text) {
    std::string spaced = replaceAll(text, "\\", "/");
    std::ranges::replace_if(
        spaced, [](char c) { return std::string_view("'\"(=\0", 5).find(c) != std::string_view::npos; }, ' ');
    return std::ranges::any_of(splitWords(spaced), [](std::string_view word) {
        return word.starts_with("file:/") || word.substr(1).starts_with(":/") ||
               (word.starts_with('/') && word.find('/', 2) != std::string_view::npos);
    });
}

bool startsAsImage(const fs::path& file) {
    const std::string bytes = readFile(file);
    return bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8\xFF");
}

/// Returns the new path for a referenced file. A file that is missing or is not an asset is not copied, and
/// only its file name is kept.
std::string relinked(const std::optional<fs::path>& found, std::string_view written, const Relink& relink) {
    return found && (isAssetFile(*found) || startsAsImage(*found)) ? relink(*found) : fileNameIn(written);
}

/// Returns whether `file` is a glTF mesh's buffer. A buffer may have any name, so to stop a mesh from pulling
/// the user's other files into an export, the file must be under the mesh's folder and have the stated
/// `byteLength`, give or take padding.
bool isBufferOf(const fs::path& mesh, const fs::path& file, const nlohmann::ordered_json& buffer) {
    const auto length = buffer.find("byteLength");
    return length != buffer.end() && length->is_number() && isBelow(file, mesh.parent_path()) &&
           std::abs(length->get<double>() - static_cast<double>(fs::file_size(file))) < 4;
}

std::string relinkedObjLine(std::string_view line, const fs::path& file, const Relink& relink) {
    const std::string_view text = trim(line);
    const std::string_view keyword = text.substr(0, text.find_first_of(" \t"));
    const std::string_view rest = trim(text.substr(keyword.size()));
    const std::string kind = toLower(keyword);
    if (kind.starts_with('#'))
        return holdsAbsolutePath(text.substr(1)) ? "#" : std::string(line);
    if ((kind == "o" || kind == "g") && holdsAbsolutePath(rest))
        return kind + " " + fileNameIn(rest);
    if (kind == "mtllib") {
        std::string statement = "mtllib";
        for (const std::string_view name : materialLibrariesIn(rest, file))
            statement += " " + relinked(findMaterialLibrary(file, name), name, relink);
        return statement;
    }
    const bool namesTexture = kind.starts_with("map_") || kind == "bump" || kind == "disp" ||
                              kind == "decal" || kind == "refl" || kind == "norm";
    const std::string_view texture = namesTexture ? parseMtlTexture(rest).file : "";
    if (texture.empty())
        return std::string(line);
    return std::string(line.begin(), texture.begin()) +
           relinked(findBesideMesh(file, texture), texture, relink);
}

std::string relinkedPlyHeaderLine(std::string_view line, const fs::path& file, const Relink& relink) {
    constexpr std::string_view texture = "comment TextureFile ";
    if (line.starts_with(texture)) {
        const std::string_view name = trim(line.substr(texture.size()));
        return std::string(texture) + relinked(findBesideMesh(file, name), name, relink);
    }
    return holdsAbsolutePath(line) ? "comment" : std::string(line);
}

template <typename Change>
std::string withEachLine(std::string_view text, Change change) {
    std::string result;
    result.reserve(text.size());
    for (size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size()))) {
        end = std::min(text.find_first_of("\r\n"), text.size());
        result.append(change(text.substr(0, end))).append(text.substr(end, 1));
    }
    return result;
}

std::string relinkedCollada(std::string_view text, const fs::path& file, const Relink& relink) {
    std::string result;
    std::string_view tag;
    bool inImage = false;
    for (auto token = xmlTokenAt(text, 0); token; token = xmlTokenAt(text, token->range.end)) {
        const std::string_view piece = text.substr(token->range.begin, token->range.size());
        const bool opens = token->kind == XmlToken::Kind::StartTag;
        if (opens || token->kind == XmlToken::Kind::EndTag) {
            inImage = tagName(text, *token) == "image" ? opens : inImage;
            tag = opens ? tagName(text, *token) : "";
        }
        const bool isText = (token->kind == XmlToken::Kind::Text && !trim(piece).empty()) ||
                            token->kind == XmlToken::Kind::CData;
        const bool isRemark = token->kind == XmlToken::Kind::Comment ||
                              (isText && !tag.ends_with("_array") && tag != "p" && tag != "vcount");
        if (isText && inImage && (tag == "init_from" || tag == "ref")) {
            const std::string name = characterDataOf(trim(piece));
            result += replaceAll(relinked(findBesideMesh(file, name), name, relink), "&", "&amp;");
        } else if (piece.starts_with("<?xml ") && piece.find("encoding") != std::string_view::npos &&
                   toLower(piece).find("utf-8") == std::string::npos) {
            result += R"(<?xml version="1.0" encoding="utf-8"?>)";
        } else if (!isRemark || !holdsAbsolutePath(piece)) {
            result += piece;
        }
    }
    return result;
}

/// Reduces the absolute paths in the JSON's strings to file names. Returns whether it changed any.
bool shortenPaths(nlohmann::ordered_json& value) {
    bool changed = false;
    if (value.is_structured()) {
        for (nlohmann::ordered_json& member : value)
            changed |= shortenPaths(member);
    } else if (const auto* text = value.get_ptr<const std::string*>();
               text && !text->starts_with("data:") && !text->starts_with("/nodes/") &&
               !text->starts_with("/materials/") && holdsAbsolutePath(*text)) {
        value = fileNameIn(*text);
        changed = true;
    }
    return changed;
}

std::string relinkedGltf(std::string bytes, const fs::path& file, const Relink& relink) {
    const GltfParts parts = splitGltf(bytes);
    auto json = nlohmann::ordered_json::parse(parts.json, nullptr, false);
    if (!json.is_object())
        return bytes;
    bool changed = false;
    for (const char* list : {"buffers", "images"}) {
        if (!json.contains(list) || !json[list].is_array())
            continue;
        for (nlohmann::ordered_json& item : json[list]) {
            if (!item.contains("uri") || !item["uri"].is_string())
                continue;
            if (const auto uri = item["uri"].get<std::string>(); !uri.starts_with("data:")) {
                const auto found = findBesideMesh(file, uri);
                item["uri"] =
                    found && isBufferOf(file, *found, item) ? relink(*found) : relinked(found, uri, relink);
                changed |= item["uri"] != uri;
            }
        }
    }
    changed |= shortenPaths(json);
    return changed ? joinGltf(parts, json.dump()) : bytes;
}

std::string stlWithoutPaths(std::string bytes) {
    constexpr size_t headerSize = 80;
    if (bytes.find('\0') == std::string::npos)
        return withEachLine(bytes, [](std::string_view line) {
            return holdsAbsolutePath(line) ? splitWords(line).front() : line;
        });
    if (bytes.size() > headerSize && holdsAbsolutePath(std::string_view(bytes).substr(0, headerSize)))
        bytes.replace(0, headerSize, headerSize, ' ');
    return bytes;
}

/// Removes the PNG text chunks that contain an absolute path. Blender, for example, records its file there.
std::string pngWithoutPaths(std::string_view bytes) {
    constexpr size_t signatureSize = 8;
    constexpr size_t framing = 12; // length, type and checksum

    std::string result(bytes.substr(0, signatureSize));
    for (bytes.remove_prefix(result.size()); bytes.size() >= framing;) {
        size_t length = 0;
        for (const char byte : bytes.substr(0, 4))
            length = length << 8U | static_cast<uint8_t>(byte);
        const std::string_view chunk = bytes.substr(0, framing + length);
        const std::string_view type = chunk.substr(4, 4);
        if ((type != "tEXt" && type != "iTXt") || !holdsAbsolutePath(chunk.substr(8, length)))
            result += chunk;
        bytes.remove_prefix(chunk.size());
    }
    return result.append(bytes);
}

/// Removes the JPEG metadata that contains an absolute path. Editors record their files in comments, EXIF,
/// XMP and Photoshop's own segment.
std::string jpegWithoutPaths(std::string_view bytes) {
    std::string result(bytes.substr(0, 2));
    // The loop stops at the start-of-scan marker, 0xDA, which the compressed image follows.
    for (bytes.remove_prefix(result.size()); bytes.size() >= 4 && bytes[0] == '\xFF' && bytes[1] != '\xDA';) {
        const size_t length = 256 * size_t{static_cast<uint8_t>(bytes[2])} + static_cast<uint8_t>(bytes[3]);
        const std::string_view segment = bytes.substr(0, std::max<size_t>(length, 2) + 2);
        const bool isMetadata = bytes[1] == '\xFE' || bytes[1] == '\xE1' || bytes[1] == '\xED';
        if (!isMetadata || !holdsAbsolutePath(replaceAll(segment.substr(4), ">", " ")))
            result += segment;
        bytes.remove_prefix(segment.size());
    }
    return result.append(bytes);
}

} // namespace

std::string relinkedCopyOf(const fs::path& file, const Relink& relink) {
    const std::string ending = toLower(file.extension().string());
    std::string bytes = readFile(file);
    if (ending == ".obj" || ending == ".mtl") {
        std::string copy;
        forEachMeshLine(meshTextOf(bytes, file), [&](std::string_view line, size_t /*number*/) {
            copy.append(relinkedObjLine(line, file, relink)) += '\n';
        });
        return copy;
    }
    if (ending == ".ply") {
        const size_t header = std::min(bytes.find("end_header"), bytes.size());
        return bytes.replace(0, header, withEachLine(bytes.substr(0, header), [&](std::string_view line) {
                                 return relinkedPlyHeaderLine(line, file, relink);
                             }));
    }
    if (ending == ".dae")
        return relinkedCollada(meshTextOf(bytes, file), file, relink);
    if (ending == ".gltf" || ending == ".glb")
        return relinkedGltf(std::move(bytes), file, relink);
    if (ending == ".stl")
        return stlWithoutPaths(std::move(bytes));
    if (bytes.starts_with("\xFF\xD8\xFF"))
        return jpegWithoutPaths(bytes);
    return bytes.starts_with("\x89PNG") ? pngWithoutPaths(bytes) : bytes;
}

bool isAssetFile(const fs::path& file) {
    static const std::vector<std::string_view> endings = splitWords(
        ".dae .obj .mtl .stl .ply .gltf .glb .bin .glbin .glbuf .fbx .3ds .off .bvh .mesh .png .jpg "
        ".jpeg .tga .bmp .gif .tif .tiff .webp .dds .ktx .ktx2 .hdr .exr .pgm .ppm .dem .svg");
    return std::ranges::count(endings, toLower(file.extension().string())) > 0;
}

std::string fileNameIn(std::string_view path) {
    path = path.substr(0, path.find_last_not_of("/\\") + 1);
    return std::string(path.substr(path.find_last_of("/\\") + 1));
}

} // namespace rigsight
