#include "core/xacro/python/syntax.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace rigsight::py {
namespace {

using NodeKind = Node::Kind;

/// Bounds the depth of the tree, which is freed by recursion.
constexpr size_t maxOperations = 2000;

bool isNameCharacter(char c) {
    return isAsciiLetter(c) || isAsciiDigit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

bool startsNumber(std::string_view text) {
    const size_t at = text.starts_with('.') ? 1 : 0;
    return text.size() > at && isAsciiDigit(text[at]);
}

class Parser {
public:
    explicit Parser(std::string_view source) : rest_(trim(source)) {}

    Node parse() {
        Node node = tupleOr(&Parser::expression);
        if (!rest_.empty())
            fail();
        return node;
    }

private:
    [[noreturn]] void fail() const {
        throw Error(rest_.empty() ? "the expression ends too soon"
                                  : fmt::format("the expression has a syntax error at {}", inQuotes(rest_)));
    }

    /// The next name, keyword or operator.
    std::string_view peek() const {
        if (const auto length =
                static_cast<size_t>(std::ranges::find_if_not(rest_, isNameCharacter) - rest_.begin()))
            return rest_.substr(0, length);
        constexpr std::array pairs{"**", "//", "<<", ">>", "<=", ">=", "==", "!="};
        return rest_.substr(0, std::ranges::count(pairs, rest_.substr(0, 2)) > 0 ? 2 : 1);
    }

    std::string take(size_t length) {
        std::string taken(rest_.substr(0, length));
        rest_ = trim(rest_.substr(length));
        return taken;
    }

    bool accept(std::string_view token) { return peek() == token && !take(token.size()).empty(); }

    void expect(std::string_view token) {
        if (!accept(token))
            fail();
    }

    std::string name() {
        constexpr std::array keywords{"and", "or", "not", "if", "else", "in", "is", "for", "lambda"};
        if (!isIdentifier(peek()) || std::ranges::count(keywords, peek()) > 0)
            fail();
        if (peek().starts_with("__"))
            throw Error(
                fmt::format("{} is not allowed: names may not start with two underscores", inQuotes(peek())));
        return take(peek().size());
    }

    template <typename... Parts>
    Node make(NodeKind kind, std::string text, Parts&&... parts) {
        if (++operations_ > maxOperations)
            throw Budget::Exhausted(
                fmt::format("an expression has more than the limit of {} operations", maxOperations));
        Node node{kind, std::move(text)};
        (node.parts.push_back(std::forward<Parts>(parts)), ...);
        return node;
    }

    bool atCloser() const {
        return rest_.empty() || rest_.substr(0, 1).find_first_of(")]}:") == 0 || peek() == "in";
    }

    Node tupleOr(Node (Parser::*item)()) {
        Node first = (this->*item)();
        if (peek() != ",")
            return first;
        Node tuple = make(NodeKind::Tuple, "", std::move(first));
        while (accept(",") && !atCloser())
            tuple.parts.push_back((this->*item)());
        return tuple;
    }

    Node expression() {
        const Budget::Level level;
        if (accept("lambda")) {
            Node parameters = make(NodeKind::Tuple, "");
            while (!accept(":")) {
                parameters.parts.push_back({NodeKind::Name, name()});
                accept(",");
            }
            return make(NodeKind::Lambda, "", std::move(parameters), expression());
        }
        Node value = logic("or");
        if (!accept("if"))
            return value;
        Node condition = logic("or");
        expect("else");
        return make(NodeKind::Choice, "", std::move(value), std::move(condition), expression());
    }

    Node logic(std::string_view op) {
        const auto operand = [&] { return op == "or" ? logic("and") : negation(); };
        Node left = operand();
        while (accept(op))
            left = make(NodeKind::Logic, std::string(op), std::move(left), operand());
        return left;
    }

    Node negation() {
        if (accept("not")) {
            const Budget::Level level;
            return make(NodeKind::Unary, "not", negation());
        }
        Node first = arithmetic(0);
        std::string op = comparisonOperator();
        if (op.empty())
            return first;
        Node chain = make(NodeKind::Comparison, "", std::move(first));
        for (; !op.empty(); op = comparisonOperator())
            chain.parts.emplace_back(arithmetic(0)).label = op;
        return chain;
    }

    std::string comparisonOperator() {
        if (accept("is"))
            return accept("not") ? "is not" : "is";
        if (accept("not")) {
            expect("in");
            return "not in";
        }
        constexpr std::array simple{"==", "!=", "<", "<=", ">", ">=", "in"};
        return std::ranges::count(simple, peek()) > 0 ? take(peek().size()) : "";
    }

    static int precedenceOf(std::string_view op) {
        // The binary operators, from the loosest to the tightest.
        static const std::vector<std::vector<std::string_view>> levels{
            {"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "//", "%"}};
        for (size_t level = 0; level < levels.size(); ++level)
            if (std::ranges::count(levels[level], op) > 0)
                return static_cast<int>(level) + 1;
        return 0;
    }

    Node arithmetic(int above) {
        Node left = factor();
        for (int precedence = 0; (precedence = precedenceOf(peek())) > above;) {
            std::string op = take(peek().size());
            left = make(NodeKind::Binary, std::move(op), std::move(left), arithmetic(precedence));
        }
        return left;
    }

    /// `**` binds tighter than a sign on its left, and looser than one on its right.
    Node factor() {
        const Budget::Level level;
        for (const char* sign : {"-", "+", "~"})
            if (accept(sign))
                return make(NodeKind::Unary, sign, factor());
        Node base = trailers(atom());
        return accept("**") ? make(NodeKind::Binary, "**", std::move(base), factor()) : std::move(base);
    }

    Node trailers(Node node) {
        while (true) {
            if (accept("."))
                node = make(NodeKind::Member, name(), std::move(node));
            else if (accept("("))
                node = arguments(std::move(node));
            else if (accept("["))
                node = subscript(std::move(node));
            else
                return node;
        }
    }

    Node arguments(Node function) {
        Node call = make(NodeKind::Call, "", std::move(function));
        while (!accept(")")) {
            const std::string_view after = trim(rest_.substr(peek().size()));
            std::string keyword;
            if (peek() == "*" || peek() == "**") {
                keyword = take(peek().size());
            } else if (isIdentifier(peek()) && after.starts_with('=') && !after.starts_with("==")) {
                keyword = name();
                expect("=");
            }
            call.parts.emplace_back(itemOrComprehension()).label = keyword;
            if (peek() != ")")
                expect(",");
        }
        return call;
    }

    Node subscript(Node container) {
        if (peek() == "]")
            fail();
        const auto bound = [&] { return atCloser() ? Node{} : expression(); };
        Node node = make(NodeKind::Index, "", std::move(container), bound());
        if (accept(":")) {
            node.kind = NodeKind::Slice;
            node.parts.push_back(bound());
            node.parts.push_back(accept(":") ? bound() : Node{});
        }
        expect("]");
        return node;
    }

    Node itemOrComprehension() {
        Node item = expression();
        if (peek() != "for")
            return item;
        Node comprehension = make(NodeKind::Comprehension, "", std::move(item));
        while (peek() == "for" || peek() == "if") {
            if (accept("if")) {
                comprehension.parts.push_back(make(NodeKind::If, "", logic("or")));
                continue;
            }
            expect("for");
            Node target = tupleOr(&Parser::factor);
            expect("in");
            comprehension.parts.push_back(make(NodeKind::For, "", std::move(target), logic("or")));
        }
        return comprehension;
    }

    Node bracketed(NodeKind kind, std::string_view closer) {
        Node node = make(kind, "");
        while (!accept(closer)) {
            node.parts.push_back(itemOrComprehension());
            const bool bare =
                node.parts.back().kind == NodeKind::Comprehension && node.parts.back().text.empty();
            if (node.parts.size() == 1 && (bare || kind == NodeKind::Tuple) && accept(closer)) {
                if (bare)
                    node.parts[0].text = "closed"; // so that [[x for x in y]] is a list of one list
                return std::move(node.parts[0]);
            }
            if (kind == NodeKind::Dict) {
                expect(":");
                node.parts.push_back(expression());
            }
            if (peek() != closer)
                expect(",");
        }
        return node;
    }

    Node atom() {
        if (accept("("))
            return bracketed(NodeKind::Tuple, ")");
        if (accept("["))
            return bracketed(NodeKind::List, "]");
        if (accept("{"))
            return bracketed(NodeKind::Dict, "}");
        if (startsNumber(rest_))
            return {.value = number()};
        if (!startsString())
            return {NodeKind::Name, name()};
        std::string text;
        while (startsString())
            text += quotedText();
        return {.value = {std::move(text)}};
    }

    Object number() {
        for (const auto& [prefix, base] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}}) {
            if (const auto value =
                    rest_.starts_with(prefix) ? parseWhole(peek().substr(2), base) : std::nullopt) {
                take(peek().size());
                return {*value};
            }
        }
        const auto digitsFrom = [&](size_t at) {
            return std::min(rest_.find_first_not_of("0123456789_", at), rest_.size());
        };
        size_t end = digitsFrom(0);
        if (rest_.substr(end).starts_with('.'))
            end = digitsFrom(end + 1);
        if (rest_.substr(end, 1).find_first_of("eE") == 0)
            if (const size_t digits = end + (rest_.substr(end + 1, 1).find_first_of("+-") == 0 ? 2 : 1);
                digitsFrom(digits) > digits)
                end = digitsFrom(digits);
        const std::string text = take(end);
        if (const auto value = parseWhole(text))
            return {*value};
        if (const auto value = parseReal(text))
            return {*value};
        throw Error(inQuotes(text) + " is not a valid number, or is too large");
    }

    bool startsString() const {
        return rest_.substr(0, 2).find_first_of("'\"") == (rest_.starts_with('r') ? 1 : 0);
    }

    std::string quotedText() {
        const bool raw = rest_.starts_with('r');
        size_t at = raw ? 1 : 0;
        const char quote = rest_[at++];
        std::string text;
        for (; at < rest_.size() && rest_[at] != quote; ++at) {
            const size_t escape = !raw && rest_[at] == '\\' && at + 1 < rest_.size()
                                      ? std::string_view("nt\\'\"").find(rest_[at + 1])
                                      : std::string::npos;
            text += escape == std::string::npos ? rest_[at] : "\n\t\\'\""[escape];
            at += escape == std::string::npos ? 0 : 1;
        }
        if (at >= rest_.size())
            throw Error("a string is never closed");
        take(at + 1);
        return text;
    }

    std::string_view rest_;
    size_t operations_ = 0;
};

} // namespace

bool isIdentifier(std::string_view text) {
    return !text.empty() && !startsNumber(text) && std::ranges::all_of(text, isNameCharacter);
}

Node parseExpression(std::string_view source) {
    Budget::spend(source.size() / 4);
    return Parser(source).parse();
}

} // namespace rigsight::py
