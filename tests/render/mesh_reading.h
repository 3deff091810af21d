#pragma once

// A fixture that imports mesh files in this process, where `loadMesh` would use a child process.

#include "core/render/assets/mesh_import.h"
#include "tests/support/scratch.h"

namespace rigsight {

class MeshReading : public testing::Test {
protected:
    ImportedMesh read(const std::string& name, std::string_view bytes) const {
        return importMesh(scratch.write(name, bytes).string());
    }

    /// Returns the mesh's only part.
    ImportedMesh::Part onlyPart(const std::string& name, std::string_view bytes) const {
        const ImportedMesh mesh = read(name, bytes);
        EXPECT_EQ(mesh.parts.size(), 1U);
        return mesh.parts.at(0);
    }

    /// Returns why the file is refused as unreadable.
    std::string refusal(const std::string& name, std::string_view bytes) const {
        const Diagnostic failure = failureOf([&] { read(name, bytes); });
        EXPECT_EQ(failure.code, "mesh-unreadable");
        return failure.message;
    }

    Scratch scratch;
};

/// Returns the components of a vertex attribute at each corner of each triangle, in order.
template <typename Vector>
std::vector<float> byCorner(const TriangleMesh& mesh, const std::vector<Vector>& attribute) {
    std::vector<float> values;
    for (const auto& triangle : mesh.triangles)
        for (const uint32_t corner : triangle)
            values.insert(values.end(), attribute.at(corner).begin(), attribute.at(corner).end());
    return values;
}

inline std::vector<float> cornersOf(const TriangleMesh& mesh) {
    return byCorner(mesh, mesh.positions);
}

inline std::vector<float> channelsOf(const Colour& colour) {
    return {colour[0], colour[1], colour[2]};
}

inline auto areFloats(const std::vector<float>& expected) {
    return testing::Pointwise(testing::FloatNear(1e-5F), expected);
}

/// Returns the values as the little-endian bytes of `Number`.
template <typename Number>
std::string packedAs(const std::vector<Number>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Number)};
}

} // namespace rigsight
