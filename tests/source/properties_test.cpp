#include "core/base/numbers.h"
#include "core/source/xacro/py_eval.h"
#include "tests/fuzz/properties.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

namespace rigsight {
namespace {

class Dice {
public:
    size_t below(size_t count) { return random_() % count; }
    std::string oneOf(std::initializer_list<const char*> choices) {
        return choices.begin()[below(choices.size())];
    }

private:
    std::mt19937 random_{3};
};

std::string randomElement(Dice& dice, int depth, const std::string& lineEnd) {
    const std::string name = dice.oneOf({"a", "pose", "gz:b"});
    std::string xml = "<" + name + dice.oneOf({"", " x='1'", " x = \"a>b\" y='1 2 3' ", "\n y=\"\""});
    if (dice.below(4) == 0)
        return xml + dice.oneOf({"/>", "\n/>"});
    xml += ">";
    const size_t children = depth > 0 ? dice.below(4) : 0;
    for (size_t i = 0; i < children; ++i)
        xml.append(dice.below(4) == 0 ? "" : lineEnd).append(dice.oneOf({"", "  ", "\t", "<!-- <a> -->"})) +=
            randomElement(dice, depth - 1, lineEnd);
    xml += children > 0
               ? dice.oneOf({"", "\n", " "})
               : dice.oneOf({"", " ", "5", " 1 2.50 -3 ", "1 <!-- c --> 2 3", "<![CDATA[<x>]]>", "&lt;"});
    return xml + "</" + name + ">";
}

TEST(Properties, ASpliceGivesTheTreeThatItAsksForAndUndoesExactly) {
    Dice dice;
    for (int round = 0; round < 3000; ++round) {
        std::string input;
        for (int i = 0; i < 3; ++i)
            input += static_cast<char>(dice.below(256));
        ASSERT_TRUE(checkSplice(input + randomElement(dice, 3, dice.oneOf({"\n", "\r\n", ""}))));
    }
}

/// An expression with every bracket written, and its value by the processor's own arithmetic.
std::pair<std::string, double> randomSum(Dice& dice, int depth) {
    if (depth == 0 || dice.below(5) == 0) {
        const double number = (static_cast<double>(dice.below(2000)) + 0.5) / 8;
        return {formatNumber(number), number};
    }
    const auto [left, a] = randomSum(dice, depth - 1);
    const auto [right, b] = randomSum(dice, depth - 1);
    switch (dice.below(6)) {
    case 0: return {fmt::format("({} + {})", left, right), a + b};
    case 1: return {fmt::format("({}-{})", left, right), a - b};
    case 2: return {fmt::format("({} * -{})", left, right), a * -b};
    case 3: return {fmt::format("({} / (1 + abs({})))", left, right), a / (1 + std::abs(b))};
    case 4: return {fmt::format("({0} if {0} < {1} else {1})", left, right), std::min(a, b)};
    default: return {fmt::format("max(*[{}, {}])", left, right), std::max(a, b)};
    }
}

TEST(Properties, AnExpressionHasItsArithmeticValueAndADamagedOneAClearError) {
    Dice dice;
    int refused = 0;
    for (int round = 0; round < 1000; ++round) {
        auto [text, expected] = randomSum(dice, 4);
        {
            const py::Budget budget;
            ASSERT_EQ(py::evaluate(text, [](const std::string&) { return std::nullopt; }).real(), expected)
                << text;
        }
        text.replace(dice.below(text.size()), dice.below(3),
                     dice.oneOf({"", "(", "'", "**", "x", "[", ".", ",", " not "}));
        refused += checkExpression(text) ? 0 : 1;
    }
    EXPECT_GT(refused, 500);
}

} // namespace
} // namespace rigsight
