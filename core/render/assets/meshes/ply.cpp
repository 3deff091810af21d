// Rewrites PLY files in one plain binary layout. PLY lets a file choose its own elements, properties and
// types, and Assimp reads only the commonest choices.

#include "core/render/assets/meshes/normalised_file.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/resources/mesh_references.h"

#include <fmt/core.h>

#include <bit>
#include <charconv>

namespace rigsight {
namespace {

struct PlyType {
    enum class Kind { Signed, Unsigned, Real } kind = Kind::Real;
    size_t size = 0; ///< In bytes; 0 for no type.
};

struct PlyProperty {
    std::string name;
    PlyType type;
    PlyType lengthType; ///< The type of a list's length; size 0 for a scalar.
    int slot = -1;      ///< The index in `PlyRow::values`, or -1 if unused.
};

struct PlyElement {
    std::string name;
    size_t count = 0;
    std::vector<PlyProperty> properties;
};

constexpr int plyNormalSlot = 3;
constexpr int plyColourSlot = 6;
constexpr int plyUvSlot = 9;
constexpr int plySlots = 11;

struct PlyRow {
    std::array<double, plySlots> values{};
    std::vector<double> indices, cornerUvs;
};

/// The names that files use for each slot. The first is the one that is written.
constexpr std::array<std::string_view, plySlots> plySlotNames{"x",
                                                              "y",
                                                              "z",
                                                              "nx",
                                                              "ny",
                                                              "nz", // the position and the normal
                                                              "red r diffuse_red",
                                                              "green g diffuse_green",
                                                              "blue b diffuse_blue", // the colour
                                                              "s u texture_u texture_s tx",
                                                              "t v texture_v texture_t ty"};

int plySlotOf(std::string_view name) {
    for (int slot = 0; slot < plySlots; ++slot)
        if (std::ranges::count(splitWords(plySlotNames[slot]), name) > 0)
            return slot;
    return -1;
}

class PlyNormaliser {
public:
    explicit PlyNormaliser(const fs::path& file) : file_(file), bytes_(readFile(file)) {}

    NormalisedMesh run() {
        if (bytes_.find("end_header") == std::string::npos || bytes_.starts_with("\xEF\xBB\xBF"))
            bytes_ = meshTextOf(bytes_, file_);
        readHeader();
        if (!binary_ && rest_.find(',') != std::string_view::npos)
            useDecimalPoints();
        for (const PlyElement& element : elements_)
            readElement(element);
        write();
        return std::move(mesh_);
    }

private:
    using Vertex = std::array<float, plySlots>;

    [[noreturn]] void refuse(const std::string& cause) const {
        throw Failure({file_.string()}, "mesh-unreadable", cause);
    }

    PlyType typeNamed(std::string_view name) const {
        using enum PlyType::Kind;
        static const std::map<std::string_view, PlyType> types{
            {"char", {Signed, 1}},     {"int8", {Signed, 1}},     {"uchar", {Unsigned, 1}},
            {"uint8", {Unsigned, 1}},  {"short", {Signed, 2}},    {"int16", {Signed, 2}},
            {"ushort", {Unsigned, 2}}, {"uint16", {Unsigned, 2}}, {"int", {Signed, 4}},
            {"int32", {Signed, 4}},    {"uint", {Unsigned, 4}},   {"uint32", {Unsigned, 4}},
            {"int64", {Signed, 8}},    {"uint64", {Unsigned, 8}}, {"float", {Real, 4}},
            {"float32", {Real, 4}},    {"double", {Real, 8}},     {"float64", {Real, 8}}};
        if (!types.contains(name))
            refuse(fmt::format("its header has a property of the unknown type {}", inQuotes(name)));
        return types.at(name);
    }

    void readHeader() {
        constexpr std::string_view last = "end_header";
        const size_t end = bytes_.find(last);
        if (end == std::string::npos || !toLower(trim(bytes_.substr(0, end))).starts_with("ply"))
            refuse("it has no PLY header");
        const std::string_view header = std::string_view(bytes_).substr(0, end);
        forEachMeshLine(header, [this](std::string_view line, size_t /*number*/) { readHeaderLine(line); });
        // Binary data may start with a newline byte, so exactly one line ending is consumed.
        const size_t lineEnd = std::min(bytes_.find_first_of("\r\n", end), bytes_.size() - 1);
        const bool twoBytes = header.find("\r\n") != std::string_view::npos && bytes_[lineEnd] == '\r';
        rest_ = std::string_view(bytes_).substr(std::min(bytes_.size(), lineEnd + (twoBytes ? 2 : 1)));
    }

    void readHeaderLine(std::string_view line) {
        const std::vector<std::string_view> words = splitWords(line);
        if (words.size() < 3)
            return;
        if (words[0] == "format") {
            binary_ = words[1] != "ascii";
            bigEndian_ = words[1] == "binary_big_endian";
        } else if (words[0] == "comment" && words[1] == "TextureFile") {
            textureComment_ = std::string(line) + "\n";
        } else if (words[0] == "element") {
            const double count = parseNumber(words[2]).value_or(-1);
            if (count < 0 || count > static_cast<double>(bytes_.size()))
                refuse(fmt::format("it cannot hold the {} elements that its header counts", words[2]));
            elements_.push_back({std::string(words[1]), static_cast<size_t>(count)});
        } else if (words[0] == "property" && !elements_.empty()) {
            const bool list = words[1] == "list" && words.size() >= 5;
            const std::string_view name = words[list ? 4 : 2];
            elements_.back().properties.push_back({std::string(name), typeNamed(words[list ? 3 : 1]),
                                                   list ? typeNamed(words[2]) : PlyType(),
                                                   list ? -1 : plySlotOf(name)});
        }
    }

    void useDecimalPoints() {
        const size_t headerLines = std::ranges::count(bytes_.substr(0, bytes_.size() - rest_.size()), '\n');
        std::string body;
        forEachMeshLine(rest_, [&](std::string_view line, size_t number) {
            body += withDecimalPoints(line, headerLines + number, file_, mesh_) + "\n";
        });
        rest_ = bytes_ = std::move(body);
    }

    double nextTextValue() {
        while (!rest_.empty() && (isSpace(rest_.front()) || rest_.front() == '+'))
            rest_.remove_prefix(1);
        double value = 0;
        const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
        if (end == rest_.data())
            refuse(rest_.empty() ? "it is cut short: it holds less than its header counts"
                                 : fmt::format("line {} has {} in place of a number",
                                               std::count(bytes_.c_str(), end, '\n') + 1,
                                               inQuotes(splitWords(rest_.substr(0, 20)).front())));
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    double nextValue(const PlyType& type) {
        if (!binary_)
            return nextTextValue();
        if (rest_.size() < type.size)
            refuse("it is cut short: it holds less than its header counts");
        uint64_t bits = 0;
        for (size_t i = 0; i < type.size; ++i)
            bits = bits << 8U | static_cast<uint8_t>(rest_[bigEndian_ ? i : type.size - 1 - i]);
        rest_.remove_prefix(type.size);
        if (type.kind == PlyType::Kind::Real)
            return type.size == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                                  : std::bit_cast<double>(bits);
        if (type.kind == PlyType::Kind::Unsigned)
            return static_cast<double>(bits);
        const size_t unused = 64 - 8 * type.size; // shifting back extends the sign
        return static_cast<double>(static_cast<int64_t>(bits << unused) >> unused);
    }

    void readRow(const PlyElement& element, PlyRow& row) {
        row.indices.clear();
        row.cornerUvs.clear();
        for (const PlyProperty& property : element.properties) {
            if (property.lengthType.size == 0) {
                const double value = nextValue(property.type);
                const bool isColour = property.slot >= plyColourSlot && property.slot < plyUvSlot;
                // Integer colours range up to 255 in every type but `ushort`.
                const double full =
                    property.type.size == 2 && property.type.kind == PlyType::Kind::Unsigned ? 65535 : 255;
                if (property.slot >= 0)
                    row.values[property.slot] =
                        isColour && property.type.kind != PlyType::Kind::Real ? value / full : value;
                continue;
            }
            const bool isIndices = property.name.starts_with("vertex_ind");
            const double length = nextValue(property.lengthType);
            for (size_t i = 0; static_cast<double>(i) < length; ++i)
                if (const double value = nextValue(property.type); isIndices || property.name == "texcoord")
                    (isIndices ? row.indices : row.cornerUvs).push_back(value);
        }
    }

    void readElement(const PlyElement& element) {
        const auto has = [&](int slot) {
            return std::ranges::count(element.properties, slot, &PlyProperty::slot) > 0;
        };
        const bool coloured = has(plyColourSlot);
        if (element.name == "vertex")
            for (const int slot : {plyNormalSlot, plyColourSlot, plyUvSlot})
                written_[slot] = has(slot);
        PlyRow row;
        for (size_t i = 0; i < element.count && !element.properties.empty(); ++i) {
            readRow(element, row);
            if (element.name == "vertex")
                addVertex(row);
            else if (element.name == "face")
                addFace(row, coloured && !written_[plyColourSlot]);
            else if (element.name == "tristrips")
                addStrips(row.indices);
        }
        written_[plyColourSlot] |= element.name == "face" && coloured;
    }

    void addVertex(PlyRow row) {
        constexpr double farAway = 1e4; // floats are half a metre apart at map coordinates
        if (const Vec3 first(row.values.data());
            vertices_.empty() && first.allFinite() && first.norm() > farAway)
            mesh_.origin = localOriginNear(first);
        Eigen::Map<Vec3>(row.values.data()) -= mesh_.origin;
        std::ranges::transform(row.values, vertices_.emplace_back().begin(),
                               [](double value) { return static_cast<float>(value); });
    }

    /// A face with a colour or texture coordinates of its own gets vertices of its own.
    void addFace(const PlyRow& row, bool ownColour) {
        const auto isVertex = [&](double index) {
            return index >= 0 && index < static_cast<double>(vertices_.size());
        };
        if (row.indices.size() < 3 || !std::ranges::all_of(row.indices, isVertex))
            return;
        const bool ownUvs = row.cornerUvs.size() == 2 * row.indices.size();
        written_[plyUvSlot] |= ownUvs;
        ++faceCount_;
        faces_.push_back(static_cast<uint32_t>(row.indices.size()));
        for (size_t corner = 0; corner < row.indices.size(); ++corner) {
            faces_.push_back(static_cast<uint32_t>(row.indices[corner]));
            if (!ownColour && !ownUvs)
                continue;
            Vertex vertex = vertices_[faces_.back()];
            for (int i = 0; ownColour && i < 3; ++i)
                vertex[plyColourSlot + i] = static_cast<float>(row.values[plyColourSlot + i]);
            for (int i = 0; ownUvs && i < 2; ++i)
                vertex[plyUvSlot + i] = static_cast<float>(row.cornerUvs[2 * corner + i]);
            faces_.back() = static_cast<uint32_t>(vertices_.size());
            vertices_.push_back(vertex);
        }
    }

    /// Adds triangle strips. An index of -1 ends a strip, and every second triangle has reversed winding.
    void addStrips(const std::vector<double>& indices) {
        for (size_t i = 0, length = 0; i < indices.size(); ++i)
            if (length = indices[i] < 0 ? 0 : length + 1; length >= 3)
                addFace({.indices = {indices[i - 1 - length % 2], indices[i - 2 + length % 2], indices[i]}},
                        false);
    }

    void write() {
        if (faceCount_ == 0)
            refuse("it holds no triangles");

        // Assimp loses its place when the data starts with white space, so a zero byte goes first.
        std::string& out = mesh_.bytes;
        out = fmt::format("ply\nformat binary_little_endian 1.0\n{}element vertex {}\nproperty uchar flags\n",
                          textureComment_, vertices_.size());
        std::vector<int> slots;
        for (int slot = 0; slot < plySlots; ++slot)
            if (slot < plyNormalSlot || written_[slot / 3 * 3]) {
                slots.push_back(slot);
                out += fmt::format("property float {}\n", splitWords(plySlotNames[slot]).front());
            }
        out +=
            fmt::format("element face {}\nproperty list uint uint vertex_indices\nend_header\n", faceCount_);
        for (const Vertex& vertex : vertices_) {
            out += '\0';
            for (const int slot : slots)
                out.append(reinterpret_cast<const char*>(&vertex[slot]), sizeof(float));
        }
        out.append(reinterpret_cast<const char*>(faces_.data()), faces_.size() * sizeof(uint32_t));
    }

    const fs::path& file_;
    std::string bytes_;
    std::string_view rest_; ///< The part of `bytes_` that is still to be read.
    bool binary_ = false, bigEndian_ = false;
    std::string textureComment_;
    std::vector<PlyElement> elements_;
    std::array<bool, plySlots>
        written_{}; ///< Whether there are normals, colours and UVs, by their first slot.
    std::vector<Vertex> vertices_;
    std::vector<uint32_t> faces_; ///< For each face, its number of corners and then their indices.
    size_t faceCount_ = 0;
    NormalisedMesh mesh_;
};

} // namespace

NormalisedMesh normalisedPly(const fs::path& file) {
    return PlyNormaliser(file).run();
}

} // namespace rigsight
