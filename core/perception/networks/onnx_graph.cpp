#include "core/perception/networks/onnx_graph.h"

#include "core/base/diagnostic.h"
#include "core/base/geometry.h"

#include <onnx/checker.h>
#include <onnx/shape_inference/implementation.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <optional>
#include <set>
#include <stdexcept>

namespace rigsight {
namespace {

using Wholes = std::vector<int64_t>;

template <typename Number, typename Field>
std::vector<Number> numbersOf(const onnx::TensorProto& tensor, const Field& typed) {
    std::vector<Number> numbers(tensor.raw_data().size() / sizeof(Number));
    if (numbers.empty())
        return {typed.begin(), typed.end()};
    std::memcpy(numbers.data(), tensor.raw_data().data(), numbers.size() * sizeof(Number));
    return numbers;
}

/// A damaged file can give any numbers. Throws std::overflow_error if they are too large to calculate with.
int64_t checkedInt32(int64_t number) {
    if (number < INT32_MIN || number > INT32_MAX)
        throw std::overflow_error("a tensor is too large");
    return number;
}

int64_t countOf(const auto& shape) {
    return std::accumulate(shape.begin(), shape.end(), int64_t{1}, [](int64_t count, int64_t side) {
        return checkedInt32(count) * checkedInt32(side);
    });
}

std::optional<Wholes> combined(const std::string& operation, const std::vector<Wholes>& inputs) {
    Wholes result;
    if (operation == "Concat" || operation == "Unsqueeze") {
        for (size_t i = 0; i < (operation == "Concat" ? inputs.size() : 1); ++i)
            result.insert(result.end(), inputs[i].begin(), inputs[i].end());
        return result;
    }
    if (inputs.size() != 2 || inputs[1].size() != 1)
        return std::nullopt;
    const Wholes& left = inputs[0];
    const int64_t right = inputs[1][0];
    if (const int64_t index = right < 0 ? right + std::ssize(left) : right;
        operation == "Gather" && index >= 0 && index < std::ssize(left))
        return Wholes{left[index]};
    if (left.size() != 1 || left[0] < INT32_MIN || left[0] > INT32_MAX || right < INT32_MIN ||
        right > INT32_MAX)
        return std::nullopt;
    const std::map<std::string, int64_t> results{{"Add", left[0] + right},
                                                 {"Sub", left[0] - right},
                                                 {"Mul", left[0] * right},
                                                 {"Div", right > 0 ? left[0] / right : 0}};
    return results.contains(operation) ? std::optional(Wholes{results.at(operation)}) : std::nullopt;
}

class GraphRewriter {
public:
    explicit GraphRewriter(onnx::ModelProto& model) : model_(model), graph_(*model.mutable_graph()) {}

    std::vector<PlainGraph::Input> rewrite() {
        // Each round of folding makes more shapes known.
        for (int before = -1; before != graph_.node_size();) {
            before = graph_.node_size();
            findShapes();
            auto& nodes = *graph_.mutable_node();
            int kept = 0;
            for (int i = 0; i < before; ++i)
                if (!fold(nodes[i]))
                    nodes.SwapElements(kept++, i);
            nodes.DeleteSubrange(kept, before - kept);
        }
        std::vector<PlainGraph::Input> tables;
        for (onnx::NodeProto& node : *graph_.mutable_node()) {
            restateAttributes(node);
            if (std::set<std::string>{"Add", "Sub", "Mul", "Div"}.contains(node.op_type()))
                for (std::string& input : *node.mutable_input())
                    feedTable(input, node.output(0), tables);
        }
        return tables;
    }

private:
    void findShapes() {
        graph_.clear_value_info();
        onnx::shape_inference::InferShapes(model_);
        for (const auto* values : {&graph_.input(), &graph_.value_info(), &graph_.output()})
            for (const onnx::ValueInfoProto& value : *values) {
                const auto& sides = value.type().tensor_type().shape().dim();
                Wholes shape(sides.size());
                std::ranges::transform(sides, shape.begin(), &onnx::TensorShapeProto_Dimension::dim_value);
                if (!shape.empty() && std::ranges::min(shape) > 0)
                    shapes_[value.name()] = shape;
            }
        for (const onnx::TensorProto& tensor : graph_.initializer())
            constants_[tensor.name()] = &tensor;
    }

    const onnx::TensorProto* constantOf(const std::string& name, int type) const {
        const auto found = constants_.find(name);
        return found != constants_.end() && found->second->data_type() == type ? found->second : nullptr;
    }

    /// Replaces the node's output with a constant if it can be computed now. Returns whether it did.
    bool fold(const onnx::NodeProto& node) {
        const std::optional<onnx::TensorProto> value = valueOf(node);
        if (!value)
            return false;
        onnx::TensorProto& added = *graph_.add_initializer() = *value;
        added.set_name(node.output(0));
        constants_[added.name()] = &added;
        return true;
    }

    std::optional<onnx::TensorProto> valueOf(const onnx::NodeProto& node) const {
        const std::string& operation = node.op_type();
        if (operation == "Constant" && node.attribute_size() == 1 && node.attribute(0).has_t())
            return node.attribute(0).t();
        if (node.input().empty())
            return std::nullopt;
        if (operation == "Identity" && constants_.contains(node.input(0)))
            return *constants_.at(node.input(0));
        std::vector<Wholes> inputs;
        bool isList = operation == "Shape" || operation == "Unsqueeze";
        for (const std::string& name : node.input())
            if (const onnx::TensorProto* tensor = constantOf(name, onnx::TensorProto::INT64);
                tensor && tensor->dims_size() <= (operation == "Unsqueeze" && inputs.empty() ? 0 : 1)) {
                isList = (isList && operation != "Gather") || tensor->dims_size() == 1;
                inputs.push_back(numbersOf<int64_t>(*tensor, tensor->int64_data()));
            }
        std::optional<Wholes> result =
            std::ssize(inputs) == node.input_size() ? combined(operation, inputs) : std::nullopt;
        if (operation == "Shape" && node.attribute().empty() && shapes_.contains(node.input(0)))
            result = shapes_.at(node.input(0));
        if (!result)
            return std::nullopt;
        onnx::TensorProto tensor;
        tensor.set_data_type(onnx::TensorProto::INT64);
        if (isList)
            tensor.add_dims(std::ssize(*result));
        tensor.mutable_int64_data()->Add(result->begin(), result->end());
        return tensor;
    }

    /// Makes negative axes positive, and states a split's sizes as an attribute, as in opset 12.
    void restateAttributes(onnx::NodeProto& node) const {
        for (onnx::AttributeProto& attribute : *node.mutable_attribute())
            if (attribute.name() == "axis" && attribute.i() < 0 && !node.input().empty() &&
                shapes_.contains(node.input(0)))
                attribute.set_i(attribute.i() + std::ssize(shapes_.at(node.input(0))));
        if (const onnx::TensorProto* sizes = node.op_type() == "Split" && node.input_size() == 2
                                                 ? constantOf(node.input(1), onnx::TensorProto::INT64)
                                                 : nullptr) {
            onnx::AttributeProto& split = *node.add_attribute();
            split.set_name("split");
            split.set_type(onnx::AttributeProto::INTS);
            for (const int64_t size : numbersOf<int64_t>(*sizes, sizes->int64_data()))
                split.add_ints(size);
            node.mutable_input()->RemoveLast();
        }
    }

    /// Turns a constant into a graph input, broadcast to the output's shape, and renames `input` to it.
    void feedTable(std::string& input, const std::string& output, std::vector<PlainGraph::Input>& tables) {
        constexpr int64_t largest = int64_t{1} << 24U;
        const onnx::TensorProto* tensor = constantOf(input, onnx::TensorProto::FLOAT);
        if (!tensor || !shapes_.contains(output))
            return;
        const Wholes& shape = shapes_.at(output);
        const std::vector<float> values = numbersOf<float>(*tensor, tensor->float_data());
        if (values.size() < 2 || std::ssize(values) != countOf(tensor->dims()) || countOf(shape) > largest ||
            tensor->dims_size() > std::ssize(shape) || std::ranges::min(tensor->dims()) < 1)
            return;
        input = "table " + std::to_string(tables.size());
        PlainGraph::Input& table = tables.emplace_back(
            PlainGraph::Input{input, {shape.begin(), shape.end()}, std::vector<float>(countOf(shape))});
        for (int64_t index = 0; float& value : table.values) {
            int64_t from = 0;
            for (int64_t back = 1, rest = index++, stride = 1; back <= tensor->dims_size(); ++back) {
                const int64_t own = tensor->dims().end()[-back];
                from += rest % shape.end()[-back] % own * stride;
                rest /= shape.end()[-back];
                stride *= own;
            }
            value = values[from];
        }
        onnx::ValueInfoProto& declared = *graph_.add_input();
        declared.set_name(input);
        onnx::TypeProto_Tensor& type = *declared.mutable_type()->mutable_tensor_type();
        type.set_elem_type(onnx::TensorProto::FLOAT);
        for (const int64_t length : shape)
            type.mutable_shape()->add_dim()->set_dim_value(length);
    }

    onnx::ModelProto& model_;
    onnx::GraphProto& graph_;
    std::map<std::string, Wholes> shapes_;
    std::map<std::string, const onnx::TensorProto*> constants_;
};

bool hasOperation(const onnx::GraphProto& graph, const std::string& operation) {
    return std::ranges::count(graph.node(), operation, &onnx::NodeProto::op_type) > 0;
}

/// Ends the graph at the tensor that its first `TopK` selects from. YOLOv10's and YOLO26's heads transpose
/// that tensor, split it into boxes and scores, and reduce it to the best class. Returns whether the graph
/// has such a head.
bool cutBeforeTopK(onnx::GraphProto& graph) {
    auto& nodes = *graph.mutable_node();
    auto node = std::ranges::find(nodes, "TopK", &onnx::NodeProto::op_type);
    if (node == nodes.end())
        return false;
    for (auto earlier = node;
         earlier != nodes.begin() && node->op_type() != "Transpose" && !node->input().empty();)
        if (--earlier; std::ranges::count(earlier->output(), node->input(0)) > 0)
            node = earlier;
    if (node->op_type() != "Transpose" || node->input().empty())
        throw Failure(
            {}, "model-unusable",
            "it selects its boxes with TopK in a way that YOLO's heads do not, and OpenCV has no TopK");
    std::set<std::string> needed{node->input(0)};
    graph.clear_output();
    onnx::ValueInfoProto& output = *graph.add_output();
    output.set_name(node->input(0));
    output.mutable_type()->mutable_tensor_type()->set_elem_type(onnx::TensorProto::FLOAT);
    for (int axis = 0; axis < 3; ++axis)
        output.mutable_type()->mutable_tensor_type()->mutable_shape()->add_dim();
    for (int i = nodes.size() - 1; i >= 0; --i)
        if (std::ranges::any_of(nodes[i].output(),
                                [&](const std::string& name) { return needed.contains(name); }))
            needed.insert(nodes[i].input().begin(), nodes[i].input().end());
        else
            nodes.DeleteSubrange(i, 1);
    return true;
}

/// The linked ONNX library supports up to opset 17. The attributes that later opsets add to a YOLO's layers
/// only restate their defaults.
void lowerOpset(onnx::ModelProto& model) {
    constexpr int64_t newest = 17;
    for (onnx::OperatorSetIdProto& opset : *model.mutable_opset_import())
        if (opset.domain().empty())
            opset.set_version(std::min(opset.version(), newest));
    for (onnx::NodeProto& node : *model.mutable_graph()->mutable_node())
        for (int i = node.attribute_size() - 1; i >= 0; --i) {
            const onnx::AttributeProto& attribute = node.attribute(i);
            const std::string& name = attribute.name();
            const bool undilated = node.op_type() == "AveragePool" && name == "dilations" &&
                                   std::ranges::count(attribute.ints(), 1) == attribute.ints_size();
            if (name == "num_outputs" || name == "saturate" || (name == "antialias" && attribute.i() == 0) ||
                (name == "keep_aspect_ratio_policy" && attribute.s() == "stretch") || undilated)
                node.mutable_attribute()->DeleteSubrange(i, 1);
        }
}

/// Refuses other kinds of network, whose outputs could be mistaken for boxes and scores.
void requireDetector(const onnx::GraphProto& graph, const std::string& task) {
    if (task == "obb" || (task.empty() && hasOperation(graph, "Sin") && hasOperation(graph, "Cos")))
        throw Failure({}, "model-unusable",
                      "it finds oriented boxes, and Rigsight scores upright ones; train or export it for the "
                      "task 'detect'");
    if (!task.empty() && task != "detect" && task != "segment" && task != "pose")
        throw Failure({}, "model-unusable", "its task is '" + task + "', which gives no boxes");
    if (hasOperation(graph, "NonMaxSuppression"))
        throw Failure(
            {}, "model-unusable",
            "it has non-maximum suppression built in, which OpenCV cannot run; export it without nms=True");
}

/// ONNX's shape inference and OpenCV divide by these attributes without checking them.
void requirePositiveSteps(const onnx::GraphProto& graph) {
    const std::set<std::string> divisors{"strides", "dilations", "kernel_shape", "group", "blocksize"};
    for (const onnx::NodeProto& node : graph.node())
        for (const onnx::AttributeProto& attribute : node.attribute())
            if (const auto isInvalid = [](int64_t value) { return value < 1 || value > 1 << 15; };
                divisors.contains(attribute.name()) &&
                (attribute.ints().empty() ? isInvalid(attribute.i())
                                          : std::ranges::any_of(attribute.ints(), isInvalid)))
                throw Failure({}, "model-unusable",
                              "it is damaged: one layer's '" + attribute.name() + "' is out of range");
}

PlainGraph::Input fixImageSize(onnx::GraphProto& graph, int side) {
    constexpr int64_t longest = 4096;
    for (onnx::ValueInfoProto& input : *graph.mutable_input()) {
        if (std::ranges::count(graph.initializer(), input.name(), &onnx::TensorProto::name) > 0)
            continue;
        onnx::TypeProto_Tensor& type = *input.mutable_type()->mutable_tensor_type();
        auto& sides = *type.mutable_shape()->mutable_dim();
        if (type.elem_type() != onnx::TensorProto::FLOAT)
            throw Failure({}, "model-unusable",
                          "its input must be of 32-bit floats; export it without half or int8");
        std::vector<int> shape{1, 3, side, side};
        for (int i = 0; i < 4 && sides.size() == 4; ++i) {
            shape[i] = sides[i].dim_value() > 0
                           ? static_cast<int>(std::min(sides[i].dim_value(), longest + 1))
                           : shape[i];
            sides[i].set_dim_value(shape[i]);
        }
        if (sides.size() == 4 && shape[0] == 1 && (shape[1] == 1 || shape[1] == 3) &&
            std::max(shape[2], shape[3]) <= longest)
            return {input.name(), shape};
        break;
    }
    throw Failure({}, "model-unusable",
                  "its input must be 1 x 3 x height x width, of at most 4096 pixels a side");
}

} // namespace

PlainGraph plainGraphOf(const std::string& bytes, int side) {
    onnx::ModelProto model;
    if (!model.ParseFromString(bytes) || model.graph().node().empty())
        throw Failure({}, "model-unusable", "it is not an ONNX network, or it is cut short");
    PlainGraph plain{.image = fixImageSize(*model.mutable_graph(), side)};

    for (const onnx::StringStringEntryProto& entry : model.metadata_props())
        plain.metadata[entry.key()] = entry.value();
    requireDetector(model.graph(), plain.metadata["task"]);
    requirePositiveSteps(model.graph());
    plain.isEndToEnd = cutBeforeTopK(*model.mutable_graph());
    plain.output = model.graph().output().empty() ? "" : model.graph().output(0).name();
    const std::string unchanged = plain.isEndToEnd ? model.SerializeAsString() : bytes;
    lowerOpset(model);
    model.set_ir_version(std::min<int64_t>(model.ir_version(), onnx::IR_VERSION));
    try {
        onnx::checker::check_model(model);
        GraphRewriter rewriter(model);
        plain.tables = rewriter.rewrite();
        plain.bytes = model.SerializeAsString();
    } catch (const std::exception&) {
        plain.bytes = unchanged; // too new for this library; OpenCV may run it, or will say why not
    }
    return plain;
}

} // namespace rigsight
