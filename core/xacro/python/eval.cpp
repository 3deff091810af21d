#include "core/xacro/python/eval.h"

#include "core/base/text.h"
#include "core/xacro/python/builtins.h"
#include "core/xacro/python/methods.h"
#include "core/xacro/python/operators.h"
#include "core/xacro/python/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace rigsight::py {
namespace {

class Evaluator {
public:
    Evaluator(std::shared_ptr<const Node> tree, Lookup lookup)
        : tree_(std::move(tree)), lookup_(std::move(lookup)) {}

    Object valueOf(const Node& node) const {
        using enum Node::Kind;
        const Budget::Level level;
        const std::vector<Node>& parts = node.parts;
        switch (node.kind) {
        case Literal: return charged(node.value);
        case Name: return charged(named(node.text));
        case Unary: return unary(node.text, valueOf(parts[0]));
        case Logic: {
            Object left = valueOf(parts[0]);
            return left.truth() == (node.text == "or") ? left : valueOf(parts[1]);
        }
        case Comparison: return {chainHolds(parts)};
        case Choice: return valueOf(parts[valueOf(parts[1]).truth() ? 0 : 2]);
        case Member: return charged(memberOf(valueOf(parts[0]), node.text));
        case Call: return called(parts);
        case Comprehension: return collected(parts);
        case Lambda: return closure(node);
        default: return combined(node);
        }
    }

private:
    static Object charged(Object value) {
        Budget::spend(value.get<std::string>() ? value.get<std::string>()->size() / 32 : 0);
        return value;
    }

    /// Evaluates a node that needs the values of all its operands.
    Object combined(const Node& node) const {
        std::vector<Object> values;
        values.reserve(node.parts.size());
        for (const Node& part : node.parts)
            values.push_back(valueOf(part));
        if (node.kind == Node::Kind::Binary)
            return binary(node.text, values[0], values[1]);
        if (node.kind == Node::Kind::Index)
            return charged(indexed(values[0], values[1]));
        if (node.kind == Node::Kind::Slice)
            return sliced(values[0], values[1], values[2], values[3]);
        if (node.kind != Node::Kind::Dict)
            return makeSequence(std::move(values),
                                node.kind == Node::Kind::List ? Sequence::Kind::List : Sequence::Kind::Tuple);
        std::vector<std::pair<Object, Object>> entries;
        for (size_t i = 0; i + 1 < values.size(); i += 2)
            entries.emplace_back(values[i], values[i + 1]);
        return makeDict(entries);
    }

    Object named(const std::string& name) const {
        if (const auto local = locals_.find(name); local != locals_.end())
            return local->second;
        if (auto value = lookup_(name))
            return std::move(*value);
        if (auto value = builtin(name))
            return std::move(*value);
        const bool lowerCaseTruth = name == "true" || name == "false";
        throw Error(fmt::format("{} is not defined{}", inQuotes(name),
                                lowerCaseTruth ? "; inside an expression, write True or False" : ""));
    }

    bool chainHolds(const std::vector<Node>& operands) const {
        Object left = valueOf(operands[0]);
        for (size_t i = 1; i < operands.size(); ++i) {
            Object right = valueOf(operands[i]);
            if (!compare(operands[i].label, left, right))
                return false;
            left = std::move(right);
        }
        return true;
    }

    Object called(const std::vector<Node>& parts) const {
        const Object function = valueOf(parts[0]);
        Call call;
        for (size_t i = 1; i < parts.size(); ++i) {
            Object value = valueOf(parts[i]);
            if (parts[i].label.empty())
                call.positional.push_back(std::move(value));
            else if (parts[i].label == "*")
                std::ranges::move(value.items(), std::back_inserter(call.positional));
            else if (parts[i].label == "**")
                for (const Object& key : value.items())
                    call.keywords.emplace_back(key.text(), indexed(value, key));
            else
                call.keywords.emplace_back(parts[i].label, std::move(value));
        }
        return callFunction(function, call);
    }

    void bind(const Node& target, const Object& value) {
        if (target.kind == Node::Kind::Name) {
            locals_[target.text] = value;
            return;
        }
        const std::vector<Object> items = value.items();
        if (target.kind != Node::Kind::Tuple || items.size() != target.parts.size())
            throw Error(fmt::format("cannot unpack {} into {}", counted(items.size(), "value"),
                                    counted(target.parts.size(), "name")));
        for (size_t i = 0; i < items.size(); ++i)
            bind(target.parts[i], items[i]);
    }

    Evaluator inner() const {
        for (const auto& local : locals_)
            Budget::spend(1 + (local.second.get<std::string>() ? local.second.text().size() / 32 : 0));
        return *this;
    }

    Object collected(const std::vector<Node>& parts) const {
        std::vector<Object> items;
        inner().collect(parts, 1, items);
        return makeSequence(std::move(items));
    }

    void collect(const std::vector<Node>& parts, size_t clause, std::vector<Object>& items) {
        const Budget::Level level;
        if (items.size() > maxItems)
            return; // makeSequence will then report the limit
        if (clause == parts.size()) {
            items.push_back(valueOf(parts[0]));
        } else if (parts[clause].kind == Node::Kind::If) {
            if (valueOf(parts[clause].parts[0]).truth())
                collect(parts, clause + 1, items);
        } else {
            for (const Object& item : valueOf(parts[clause].parts[1]).items()) {
                bind(parts[clause].parts[0], item);
                collect(parts, clause + 1, items);
            }
        }
    }

    Object closure(const Node& lambda) const {
        return makeFunction("lambda", [around = inner(), &lambda](const Call& call) {
            Evaluator inside = around.inner();
            inside.bind(lambda.parts[0], makeSequence(call.positional));
            return inside.valueOf(lambda.parts[1]);
        });
    }

    std::shared_ptr<const Node> tree_; ///< Keeps a lambda's nodes alive.
    Lookup lookup_;
    std::map<std::string, Object> locals_;
};

} // namespace

Object evaluate(std::string_view expression, const Lookup& lookup) {
    const auto tree = std::make_shared<const Node>(parseExpression(expression));
    return Evaluator(tree, lookup).valueOf(*tree);
}

} // namespace rigsight::py
