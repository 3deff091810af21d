#include "core/base/numbers.h"
#include "core/xacro/python/eval.h"
#include "tests/fuzz/properties.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

namespace rigsight {
namespace {

class Rng {
public:
    size_t below(size_t count) { return random_() % count; }
    std::string oneOf(std::initializer_list<const char*> choices) {
        return choices.begin()[below(choices.size())];
    }

private:
    std::mt19937 random_{3};
};

std::string randomElement(Rng& rng, int depth, const std::string& lineEnd) {
    const std::string name = rng.oneOf({"a", "pose", "gz:b"});
    std::string xml = "<" + name + rng.oneOf({"", " x='1'", " x = \"a>b\" y='1 2 3' ", "\n y=\"\""});
    if (rng.below(4) == 0)
        return xml + rng.oneOf({"/>", "\n/>"});
    xml += ">";
    const size_t children = depth > 0 ? rng.below(4) : 0;
    for (size_t i = 0; i < children; ++i)
        xml.append(rng.below(4) == 0 ? "" : lineEnd).append(rng.oneOf({"", "  ", "\t", "<!-- <a> -->"})) +=
            randomElement(rng, depth - 1, lineEnd);
    xml += children > 0
               ? rng.oneOf({"", "\n", " "})
               : rng.oneOf({"", " ", "5", " 1 2.50 -3 ", "1 <!-- c --> 2 3", "<![CDATA[<x>]]>", "&lt;"});
    return xml + "</" + name + ">";
}

TEST(Properties, ASpliceGivesTheTreeThatItAsksForAndUndoesExactly) {
    Rng rng;
    for (int round = 0; round < 3000; ++round) {
        std::string input;
        for (int i = 0; i < 3; ++i)
            input += static_cast<char>(rng.below(256));
        ASSERT_TRUE(checkSplice(input + randomElement(rng, 3, rng.oneOf({"\n", "\r\n", ""}))));
    }
}

/// An expression with every bracket written, and its value by the processor's own arithmetic.
std::pair<std::string, double> randomSum(Rng& rng, int depth) {
    if (depth == 0 || rng.below(5) == 0) {
        const double number = (static_cast<double>(rng.below(2000)) + 0.5) / 8;
        return {formatNumber(number), number};
    }
    const auto [left, a] = randomSum(rng, depth - 1);
    const auto [right, b] = randomSum(rng, depth - 1);
    switch (rng.below(6)) {
    case 0: return {fmt::format("({} + {})", left, right), a + b};
    case 1: return {fmt::format("({}-{})", left, right), a - b};
    case 2: return {fmt::format("({} * -{})", left, right), a * -b};
    case 3: return {fmt::format("({} / (1 + abs({})))", left, right), a / (1 + std::abs(b))};
    case 4: return {fmt::format("({0} if {0} < {1} else {1})", left, right), std::min(a, b)};
    default: return {fmt::format("max(*[{}, {}])", left, right), std::max(a, b)};
    }
}

TEST(Properties, AnExpressionHasItsArithmeticValueAndADamagedOneAClearError) {
    Rng rng;
    int refused = 0;
    for (int round = 0; round < 1000; ++round) {
        auto [text, expected] = randomSum(rng, 4);
        {
            const py::Budget budget;
            ASSERT_EQ(py::evaluate(text, [](const std::string&) { return std::nullopt; }).real(), expected)
                << text;
        }
        text.replace(rng.below(text.size()), rng.below(3),
                     rng.oneOf({"", "(", "'", "**", "x", "[", ".", ",", " not "}));
        refused += checkExpression(text) ? 0 : 1;
    }
    EXPECT_GT(refused, 500);
}

} // namespace
} // namespace rigsight
