// The layouts of a detection network's output, and the networks that are refused. The networks are encoded
// here, by the field numbers of onnx.proto.

#include "core/base/bytes.h"
#include "core/perception/networks/network.h"
#include "core/perception/networks/onnx_graph.h"
#include "tests/support/scratch.h"

namespace rigsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string varintOf(uint64_t value) {
    std::string bytes;
    for (; value >= 128; value >>= 7U)
        bytes += static_cast<char>(value % 128 + 128);
    return bytes + static_cast<char>(value);
}

std::string protoField(uint64_t number, int64_t value) {
    return varintOf(number * 8) + varintOf(value);
}

std::string protoField(uint64_t number, std::string_view bytes) {
    return varintOf(number * 8 + 2) + varintOf(bytes.size()) + std::string(bytes);
}

/// A graph's input (field 11) or output (field 12).
std::string onnxPort(uint64_t field, const std::string& name, const std::vector<int>& shape, int type = 1) {
    std::string sides;
    for (const int side : shape)
        sides += protoField(1, side > 0 ? protoField(1, side) : protoField(2, "any"));
    return protoField(field, protoField(1, name) +
                                 protoField(2, protoField(1, protoField(1, type) + protoField(2, sides))));
}

template <typename Number>
std::string onnxConstant(const std::string& name, const std::vector<int>& shape,
                         const std::vector<Number>& values) {
    std::string tensor;
    for (const int side : shape)
        tensor += protoField(1, side);
    return protoField(5, tensor + protoField(2, std::is_integral_v<Number> ? 7 : 1) + protoField(8, name) +
                             protoField(9, bytesOf(values)));
}

std::string onnxNode(const std::string& operation, const std::vector<std::string>& inputs,
                     const std::string& output) {
    std::string node;
    for (const std::string& input : inputs)
        node += protoField(1, input);
    return protoField(1, node + protoField(2, output) + protoField(4, operation));
}

std::string onnxModel(const std::string& graph, const std::map<std::string, std::string>& metadata = {}) {
    std::string model =
        protoField(1, 7) + protoField(7, graph + protoField(2, "g")) + protoField(8, protoField(2, 12));
    for (const auto& [key, value] : metadata)
        model += protoField(14, protoField(1, key) + protoField(2, value));
    return model;
}

/// A graph with an 8x8 input. For a black image, its output of 192 numbers starts with `values`.
std::string graphGiving(int rows, std::vector<float> values) {
    const std::vector shape{1, rows, 192 / rows};
    values.resize(192);
    return onnxPort(11, "in", {1, 3, 8, 8}) + onnxPort(12, "out", shape) +
           onnxConstant<int64_t>("shape", {3}, {1, rows, 192 / rows}) +
           onnxConstant("values", shape, values) + onnxNode("Reshape", {"in", "shape"}, "flat") +
           onnxNode("Add", {"flat", "values"}, "out");
}

/// Each detection in a black 80x80 image, as text.
std::vector<std::string> detectionsOf(const std::string& model, const std::vector<std::string>& names,
                                      Network::Limits limits) {
    const Scratch scratch;
    std::vector<std::string> texts;
    for (const auto& [name, box, score] :
         Network(scratch.write("n.onnx", model), 8).detect({80, 80, {0, 0, 0}}, names, limits))
        texts.push_back(fmt::format("{} {} {} {} {} {}", name, box.min().x(), box.min().y(), box.max().x(),
                                    box.max().y(), score));
    return texts;
}

TEST(NetworkOutputs, RowsMultiplyObjectnessByTheBestClassAndSuppressOverlaps) {
    // Centre, size, objectness and three classes. The first two boxes have an IoU of 0.75.
    const std::string model = onnxModel(graphGiving(
        24, {2, 3, 4, 2, 1, 0.75, 0, 0, 2.5, 3, 3, 2, 1, 0.5, 0, 0, 7, 7, 4, 4, 0.5, 0, 0.25, 0.5}));
    EXPECT_THAT(detectionsOf(model, {"a", "b", "c"}, {0.25, 0.74}),
                ElementsAre("a 0 20 40 40 0.75", "c 50 50 80 80 0.25"));
    EXPECT_THAT(detectionsOf(model, {"a", "b", "c"}, {0.26, 0.76}),
                ElementsAre("a 0 20 40 40 0.75", "a 10 20 40 40 0.5"));
    EXPECT_THAT(detectionsOf(model, {"a", "b", "c", "d"}, {0.9, 0.8}),
                ElementsAre("a 0 20 40 40 1", "a 10 20 40 40 1"))
        << "with four classes there is no objectness";
}

TEST(NetworkOutputs, RowsOfSixWithWholeClassesAreFinalCorners) {
    EXPECT_THAT(detectionsOf(onnxModel(graphGiving(32, {1, 2, 3, 5, 0.5, 1, 4, 4, 6, 7, 0.75, 9})),
                             {"a", "b"}, {0.25, 0.5}),
                ElementsAre("b 10 20 30 50 0.5", "9 40 40 60 70 0.75"));
}

TEST(NetworkOutputs, MaskCoefficientsAfterTheNamedClassesAreNotScores) {
    std::vector<float> columns(192);
    for (size_t row = 0; const float value : {4.0F, 4.0F, 2.0F, 2.0F, 0.25F, 0.5F, 9.0F, 9.0F})
        columns[24 * row++] = value;
    const std::string model =
        onnxModel(graphGiving(8, columns), {{"names", "{0: 'cup', 1: 'pen'}"}, {"task", "segment"}});
    const Scratch scratch;
    EXPECT_THAT(Network(scratch.write("n.onnx", model), 8).classes(), ElementsAre("cup", "pen"));
    EXPECT_THAT(detectionsOf(model, {"cup", "pen"}, {0.1, 0.5}), ElementsAre("pen 30 30 50 50 0.5"));
}

TEST(NetworkOutputs, ConstantsAreBroadcastAndOpenSidesAreFixed) {
    const PlainGraph graph = plainGraphOf(
        onnxModel(onnxPort(11, "in", {0, 1, 0, 3}) + onnxPort(12, "out", {1, 1, 2, 3}) +
                  onnxConstant<float>("rows", {2, 1}, {5, 7}) + onnxNode("Mul", {"in", "rows"}, "out")),
        2);
    EXPECT_THAT(graph.image.shape, ElementsAre(1, 1, 2, 3));
    EXPECT_EQ(graph.output, "out");
    EXPECT_THAT(graph.tables.at(0).values, ElementsAre(5, 5, 5, 7, 7, 7));
}

TEST(NetworkOutputs, OtherKindsOfNetworkAreRefusedWithTheReason) {
    const auto through = [](const std::string& operation, const std::vector<int>& shape, int type = 1) {
        return onnxPort(11, "in", shape, type) + onnxPort(12, "out", shape) +
               onnxNode(operation, {"in"}, "out");
    };
    const std::vector usual{1, 3, 8, 8};
    const Scratch scratch;
    for (const auto& entry : std::vector<std::pair<std::string, std::string>>{
             {onnxModel(through("Relu", usual, 10)), "32-bit floats"},
             {onnxModel(through("Relu", {1, 2, 8, 8})), "1 x 3 x height x width"},
             {onnxModel(through("Relu", {2, 3, 8, 8})), "1 x 3 x height x width"},
             {onnxModel(through("Relu", {1, 3, 8, 4097})), "at most 4096"},
             {onnxModel(through("Relu", usual), {{"task", "classify"}}), "its task is 'classify'"},
             {onnxModel(through("Sin", usual) + onnxNode("Cos", {"in"}, "c")), "oriented boxes"},
             {onnxModel(through("NonMaxSuppression", usual)), "without nms=True"},
             {onnxModel(through("TopK", usual)), "OpenCV has no TopK"},
             {onnxModel(through("Relu", usual)), "its output is 1 x 3 x 8 x 8"},
             {onnxModel(through("Relu", usual) +
                        protoField(1, protoField(4, "Conv") + protoField(5, protoField(1, "strides") +
                                                                                protoField(8, int64_t{0})))),
              "'strides' is out of range"},
             {onnxModel(through("Unheard", usual) +
                        onnxConstant<float>("huge", {1 << 30, 1 << 30, 1 << 30}, {1, 2}) +
                        onnxNode("Add", {"in", "huge"}, "sum")),
              "OpenCV 4"},
             {onnxModel(through("Unheard", usual)), "OpenCV 4"}}) {
        const Diagnostic problem =
            failureOf([&] { const Network network(scratch.write("n.onnx", entry.first), 8); });
        EXPECT_EQ(problem.code, "model-unusable");
        EXPECT_THAT(problem.message, HasSubstr(entry.second));
    }
}

} // namespace
} // namespace rigsight
