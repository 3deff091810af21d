#include "core/xacro/python/operators.h"

#include "core/base/text.h"
#include "core/xacro/python/methods.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rigsight::py {
namespace {

[[noreturn]] void failOnTypes(std::string_view op, const Object& left, const Object& right) {
    throw Error(fmt::format("'{}' does not apply to {} and {}", op, left.typeName(), right.typeName()));
}

void checkFits(bool overflowed) {
    if (overflowed)
        throw Error("a whole number is past the limit of 64 bits");
}

int64_t wholePower(int64_t base, int64_t exponent) {
    int64_t result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1)
            checkFits(__builtin_mul_overflow(result, base, &result));
        if (exponent > 1)
            checkFits(__builtin_mul_overflow(base, base, &base));
    }
    return result;
}

std::optional<int64_t> onWholes(std::string_view op, int64_t a, int64_t b) {
    int64_t result = 0;
    if (op == "+") {
        checkFits(__builtin_add_overflow(a, b, &result));
    } else if (op == "-") {
        checkFits(__builtin_sub_overflow(a, b, &result));
    } else if (op == "*") {
        checkFits(__builtin_mul_overflow(a, b, &result));
    } else if (op == "//" || op == "%") {
        checkFits(a == INT64_MIN && b == -1);
        const bool roundedUp = a % b != 0 && (a < 0) != (b < 0); // Python rounds down, C++ towards zero
        result = op == "//" ? a / b - static_cast<int64_t>(roundedUp)
                            : a % b + b * static_cast<int64_t>(roundedUp);
    } else if (op == "**" && b >= 0) {
        result = wholePower(a, b);
    } else if (op == "<<" && b >= 0) {
        checkFits(__builtin_mul_overflow(a, wholePower(2, b), &result));
    } else if (op == ">>" && b >= 0) {
        result = a >> std::min<int64_t>(b, 63);
    } else if (op == "&") {
        result = a & b;
    } else if (op == "|" || op == "^") {
        result = op == "|" ? a | b : a ^ b;
    } else {
        return std::nullopt;
    }
    return result;
}

std::optional<double> onReals(std::string_view op, double a, double b) {
    if (op == "+" || op == "-")
        return op == "+" ? a + b : a - b;
    if (op == "*" || op == "/")
        return op == "*" ? a * b : a / b;
    if (op == "//" || op == "%") {
        double rest = std::fmod(a, b);
        if (rest != 0 && (rest < 0) != (b < 0))
            rest += b;
        return op == "%" ? std::copysign(rest, b) : std::copysign(std::round((a - rest) / b), a / b);
    }
    if (op != "**")
        return std::nullopt;
    const double power = std::pow(a, b);
    if (!std::isfinite(power) && std::isfinite(a) && std::isfinite(b))
        throw Error("a power has no finite real value");
    return power;
}

Object repeated(const Object& pattern, int64_t times) {
    const size_t length = pattern.sequence() ? pattern.sequence()->weight - 1 : pattern.text().size();
    const size_t count =
        length == 0 ? 0 : static_cast<size_t>(std::clamp<int64_t>(times, 0, maxTextBytes + 1));
    Budget::spend(pattern.sequence() ? length * count : length * count / 32);
    if (!pattern.sequence()) {
        std::string text;
        for (size_t i = 0; i < count; ++i)
            text += *pattern.get<std::string>();
        return makeText(std::move(text));
    }
    std::vector<Object> items;
    for (size_t i = 0; i < count && items.size() <= maxItems; ++i)
        items.insert(items.end(), pattern.sequence()->items.begin(), pattern.sequence()->items.end());
    return makeSequence(std::move(items), pattern.sequence()->kind);
}

bool contains(const Object& container, const Object& item) {
    if (container.get<std::string>())
        return container.text().find(item.text()) != std::string::npos;
    return std::ranges::any_of(container.items(), [&](const Object& each) { return equal(each, item); });
}

} // namespace

Object unary(std::string_view op, const Object& value) {
    if (op == "not")
        return {!value.truth()};
    if (op == "~")
        return {~value.whole()};
    if (value.isWhole())
        return {*onWholes(op, 0, value.whole())};
    return {op == "-" ? -value.real() : value.real()};
}

Object binary(std::string_view op, const Object& left, const Object& right) {
    if (left.isNumber() && right.isNumber()) {
        if ((op == "/" || op == "//" || op == "%") && right.real() == 0)
            throw Error("division by zero");
        if (const auto result =
                left.isWhole() && right.isWhole() ? onWholes(op, left.whole(), right.whole()) : std::nullopt)
            return left.get<bool>() && right.get<bool>() && op.find_first_of("&|^") == 0
                       ? Object{*result != 0}
                       : Object{*result};
        if (const auto result = onReals(op, left.real(), right.real()))
            return {*result};
    }
    const auto repeatable = [](const Object& value) { return value.sequence() || value.get<std::string>(); };
    if (op == "%" && left.get<std::string>())
        return makeText(percentFormatted(left.text(), right));
    if (op == "*" && repeatable(left) && right.isWhole())
        return repeated(left, right.whole());
    if (op == "*" && repeatable(right) && left.isWhole())
        return repeated(right, left.whole());
    if (op != "+" || !repeatable(left) || left.typeName() != right.typeName())
        failOnTypes(op, left, right);
    if (!left.sequence())
        return makeText(left.text() + right.text());
    std::vector<Object> items = left.items();
    std::ranges::move(right.items(), std::back_inserter(items));
    return makeSequence(std::move(items), left.sequence()->kind);
}

bool compare(std::string_view op, const Object& left, const Object& right) {
    if (op == "==" || op == "!=")
        return equal(left, right) == (op == "==");
    if (op == "in" || op == "not in")
        return contains(right, left) == (op == "in");
    if (op == "is" || op == "is not")
        return (left.data.index() == right.data.index() && equal(left, right)) == (op == "is");
    return (op.starts_with('<') ? less(left, right)
                                : less(right, left)) || // NOLINT(readability-suspicious-call-argument)
           (op.ends_with('=') && equal(left, right));
}

Object indexed(const Object& container, const Object& index) {
    if (const auto* dict = container.get<Dict>()) {
        if (const Object* value = dict->find(index))
            return *value;
        throw Error(fmt::format("there is no key {}", inQuotes(index.str())));
    }
    const std::vector<Object> characters = container.sequence() ? std::vector<Object>() : container.items();
    const std::vector<Object>& items = container.sequence() ? container.sequence()->items : characters;
    const auto size = static_cast<int64_t>(items.size());
    if (index.whole() < -size || index.whole() >= size)
        throw Error(
            fmt::format("the index {} is outside a {} of {}", index.whole(), container.typeName(), size));
    return items[(index.whole() + size) % size];
}

Object sliced(const Object& container, const Object& start, const Object& stop, const Object& step) {
    const std::vector<Object> items = container.items();
    const auto size = static_cast<int64_t>(items.size());
    const int64_t stride = step.isNone() ? 1 : std::clamp(step.whole(), -size - 1, size + 1);
    if (stride == 0)
        throw Error("a slice's step is zero");
    const int64_t low = stride > 0 ? 0 : -1;
    const auto bound = [&](const Object& given, bool atFront) {
        if (given.isNone())
            return atFront ? low : low + size;
        return std::clamp(given.whole() < 0 ? given.whole() + size : given.whole(), low, low + size);
    };
    std::vector<Object> taken;
    for (int64_t i = bound(start, stride > 0), end = bound(stop, stride < 0); stride > 0 ? i < end : i > end;
         i += stride)
        taken.push_back(items[i]);
    if (container.sequence())
        return makeSequence(std::move(taken), container.sequence()->kind);
    std::string text;
    for (const Object& character : taken)
        text += character.text();
    return makeText(std::move(text));
}

} // namespace rigsight::py
