#include "core/resources/mesh_references.h"

#include "core/base/bytes.h"
#include "core/base/files/folders.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/text/encoding.h"

#include <algorithm>
#include <utility>

namespace rigsight {
namespace {

constexpr size_t glbHeaderSize = 12;
constexpr size_t glbChunkHeaderSize = 8;

/// Takes a chunk off the front of `bytes`, and returns its data.
std::string_view takeGlbChunk(std::string_view& bytes) {
    if (bytes.size() < glbChunkHeaderSize)
        return {};
    const std::string_view data = bytes.substr(glbChunkHeaderSize, ByteReader(bytes).get<uint32_t>());
    bytes.remove_prefix(glbChunkHeaderSize + data.size());
    return data;
}

} // namespace

std::string meshTextOf(std::string_view bytes, const fs::path& file) {
    return encodeText(decodeText(bytes, file).text, {});
}

void forEachMeshLine(std::string_view text, const std::function<void(std::string_view, size_t)>& visit) {
    std::string joined;
    for (size_t number = 1; !text.empty(); ++number) {
        const auto end = static_cast<size_t>(
            std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
        const std::string_view line = trim(text.substr(0, end));
        text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
        if (line.ends_with('\\') && !line.starts_with('#') && !line.starts_with("comment"))
            joined.append(line.substr(0, line.size() - 1)) += ' ';
        else if (joined.empty())
            visit(line, number);
        else
            visit(std::exchange(joined, {}).append(line), number);
    }
}

std::string_view withoutTrailingComment(std::string_view name) {
    return trim(name.substr(0, std::min(name.find(" #"), name.find("\t#"))));
}

std::optional<fs::path> findBesideMesh(const fs::path& mesh, std::string_view written) {
    const std::string plain =
        replaceAll(replaceAll(replaceAll(trim(written), "\\", "/"), "file://", ""), "\"", "");
    const std::array<fs::path, 2> paths{plain, percentDecoded(plain)};
    const fs::path own = mesh.parent_path() / ".";
    const std::array folders{own, own / "../materials/textures", own / "textures"};
    for (const fs::path& folder : folders)
        for (const fs::path& path : paths)
            for (const fs::path& candidate : {folder / path, folder / path.filename()})
                if (isFile(candidate))
                    return canonicalPath(candidate.parent_path()) / candidate.filename();
    for (const fs::path& folder : {own / paths[1].parent_path(), folders[0], folders[1], folders[2]})
        for (const fs::path& entry : entriesOf(folder))
            if (toLower(entry.filename().string()) == toLower(paths[1].filename().string()) && isFile(entry))
                return canonicalPath(folder) / entry.filename();
    const std::string_view name = withoutTrailingComment(written);
    return name == trim(written) ? std::nullopt : findBesideMesh(mesh, name);
}

std::vector<std::string_view> materialLibrariesIn(std::string_view arguments, const fs::path& mesh) {
    std::vector<std::string_view> words = splitWords(arguments);
    const auto isLibrary = [](std::string_view word) { return toLower(word).ends_with(".mtl"); };
    return words.empty() || (std::ranges::all_of(words, isLibrary) && !findBesideMesh(mesh, arguments))
               ? words
               : std::vector{trim(arguments)};
}

std::optional<fs::path> findMaterialLibrary(const fs::path& mesh, std::string_view written) {
    const auto found = findBesideMesh(mesh, written);
    return found ? found : findBesideMesh(mesh, mesh.stem().string() + ".mtl");
}

MtlTexture parseMtlTexture(std::string_view arguments) {
    const std::vector<std::string_view> words = splitWords(arguments);
    MtlTexture texture;
    size_t at = 0;
    while (at + 1 < words.size() && words[at].starts_with('-')) {
        const std::string_view option = words[at++];
        texture.clamps |= option == "-clamp" && words[at] == "on";
        // Every option has a value, and some have up to three numbers.
        for (int count = 0; at + 1 < words.size() && (count == 0 || parseNumber(words[at])); ++count, ++at)
            if (const auto number = parseNumber(words[at]);
                number && count < 2 && (option == "-s" || option == "-o"))
                (option == "-s" ? texture.scale : texture.offset)[count] = *number;
    }
    if (at < words.size())
        texture.file = {words[at].begin(), words.back().end()};
    return texture;
}

GltfParts splitGltf(std::string_view bytes) {
    if (!bytes.starts_with("glTF") || bytes.size() < glbHeaderSize)
        return {bytes};
    bytes.remove_prefix(glbHeaderSize);
    const std::string_view json = takeGlbChunk(bytes);
    return {json.substr(0, json.find('\0')), takeGlbChunk(bytes), true};
}

std::string joinGltf(const GltfParts& parts, std::string json) {
    using namespace std::string_view_literals;
    if (!parts.isBinary)
        return json;
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const size_t total = glbHeaderSize + glbChunkHeaderSize + json.size() +
                         (parts.binary.empty() ? 0 : glbChunkHeaderSize + parts.binary.size());
    ByteWriter glb;
    glb.raw("glTF").put<uint32_t>(2).put<uint32_t>(total).put<uint32_t>(json.size()).raw("JSON").raw(json);
    if (!parts.binary.empty())
        glb.put<uint32_t>(parts.binary.size()).raw("BIN\0"sv).raw(parts.binary);
    return std::move(glb.bytes);
}

} // namespace rigsight
