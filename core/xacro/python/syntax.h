#pragma once

// The syntax tree and parser of Python expressions.

#include "core/xacro/python/value.h"

namespace rigsight::py {

/// A node of the syntax tree. The comment on each kind says what `parts` holds.
struct Node {
    enum class Kind {
        Literal,
        Name,
        Unary,
        Binary,
        Logic,      ///< `and` or `or`.
        Comparison, ///< A chain; each operand after the first has its operator in `label`.
        Choice,     ///< The value, the condition, the alternative.
        Member,
        Index,
        Slice, ///< The container, start, stop and step.
        Call,  ///< The function, then the arguments, each with any keyword, `*` or `**` in `label`.
        List,
        Tuple,
        Dict,          ///< Keys and values in turn.
        Comprehension, ///< The item, then its `For` and `If` clauses.
        For,           ///< The target and what to loop over.
        If,
        Lambda ///< The parameters as a tuple, and the body.
    };

    Kind kind = Kind::Literal;
    std::string text; ///< A name or an operator.
    std::vector<Node> parts;
    Object value;
    std::string label;
};

/// Parses one Python expression. Throws Error.
Node parseExpression(std::string_view source);

bool isIdentifier(std::string_view text);

} // namespace rigsight::py
