#include "core/xacro/python/builtins.h"

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/xacro/python/operators.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

namespace rigsight::py {
namespace {

using Kind = Sequence::Kind;
using Table = std::map<std::string, Object, std::less<>>;

Table withFunctions(Table table,
                    std::initializer_list<std::pair<const char*, Object (*)(const Call&)>> functions) {
    for (const auto& [name, body] : functions)
        table[name] = makeFunction(name, body);
    return table;
}

Object inDomain(double result, const Call& call) {
    if (!std::isfinite(result) &&
        std::ranges::all_of(call.positional, [](const Object& x) { return std::isfinite(x.real()); }))
        throw Error(fmt::format("{} is outside the function's domain", call[0].repr()));
    return {result};
}

Object rounded(const Object& value, double (*direction)(double)) {
    return {value.isWhole() ? value.whole() : truncated(direction(value.real()))};
}

Object folded(std::string_view operation, const std::vector<Object>& items, Object result) {
    for (const Object& item : items)
        result = binary(operation, result, item);
    return result;
}

Object commonDivisor(const Call& call) {
    uint64_t divisor = 0;
    for (const Object& number : call.positional) {
        const auto bits = static_cast<uint64_t>(number.whole());
        divisor = std::gcd(divisor, number.whole() < 0 ? 0 - bits : bits);
    }
    return {static_cast<int64_t>(divisor)};
}

Object factorialOf(const Call& call) {
    if (call[0].whole() < 0)
        throw Error("a negative number has no factorial");
    Object product{int64_t{1}};
    for (int64_t factor = 2; factor <= call[0].whole(); ++factor)
        product = binary("*", product, {factor}); // overflows, and so stops, at 21
    return product;
}

Object distanceBetween(const Call& call) {
    const std::vector<Object> from = call[0].items();
    const std::vector<Object> to = call[1].items();
    if (from.size() != to.size())
        throw Error("the two points differ in length");
    double distance = 0;
    for (size_t i = 0; i < from.size(); ++i)
        distance = std::hypot(distance, to[i].real() - from[i].real());
    return {distance};
}

Object logarithmOf(const Call& call) {
    return inDomain(std::log(call[0].real()) / (call.optional(1, "") ? std::log(call[1].real()) : 1), call);
}

Object hypotenuseOf(const Call& call) {
    double length = 0;
    for (const Object& side : call.positional)
        length = std::hypot(length, side.real());
    return {length};
}

Object isClose(const Call& call) {
    const Object* relative = call.optional(2, "rel_tol");
    const Object* absolute = call.optional(3, "abs_tol");
    const double size = std::max(std::abs(call[0].real()), std::abs(call[1].real()));
    return {std::abs(call[0].real() - call[1].real()) <=
            std::max((relative ? relative->real() : 1e-9) * size, absolute ? absolute->real() : 0)};
}

Table mathTable() {
    Table table{{"pi", {pi}},
                {"tau", {2 * pi}},
                {"e", {std::numbers::e}},
                {"inf", {HUGE_VAL}},
                {"nan", {std::nan("")}}};
    for (const auto& [name, function] : std::initializer_list<std::pair<const char*, double (*)(double)>>{
             {"sin", ::sin},
             {"cos", ::cos},
             {"tan", ::tan},
             {"asin", ::asin},
             {"acos", ::acos},
             {"atan", ::atan},
             {"sinh", ::sinh},
             {"cosh", ::cosh},
             {"tanh", ::tanh},
             {"asinh", ::asinh},
             {"acosh", ::acosh},
             {"atanh", ::atanh},
             {"sqrt", ::sqrt},
             {"cbrt", ::cbrt},
             {"exp", ::exp},
             {"exp2", ::exp2},
             {"expm1", ::expm1},
             {"log2", ::log2},
             {"log10", ::log10},
             {"log1p", ::log1p},
             {"fabs", ::fabs},
             {"erf", ::erf},
             {"erfc", ::erfc},
             {"gamma", ::tgamma},
             {"radians", [](double x) { return x * (pi / 180); }},
             {"degrees", [](double x) { return x * (180 / pi); }}})
        table[name] =
            makeFunction(name, [f = function](const Call& c) { return inDomain(f(c[0].real()), c); });
    for (const auto& [name, function] :
         std::initializer_list<std::pair<const char*, double (*)(double, double)>>{
             {"atan2", ::atan2},
             {"pow", ::pow},
             {"fmod", ::fmod},
             {"copysign", ::copysign},
             {"remainder", ::remainder}})
        table[name] = makeFunction(
            name, [f = function](const Call& c) { return inDomain(f(c[0].real(), c[1].real()), c); });
    return withFunctions(std::move(table),
                         {
                             {"floor", [](const Call& c) { return rounded(c[0], ::floor); }},
                             {"ceil", [](const Call& c) { return rounded(c[0], ::ceil); }},
                             {"trunc", [](const Call& c) { return rounded(c[0], ::trunc); }},
                             {"log", logarithmOf},
                             {"hypot", hypotenuseOf},
                             {"gcd", commonDivisor},
                             {"factorial", factorialOf},
                             {"dist", distanceBetween},
                             {"prod", [](const Call& c) { return folded("*", c[0].items(), {int64_t{1}}); }},
                             {"fsum", [](const Call& c) { return folded("+", c[0].items(), {0.0}); }},
                             {"isnan", [](const Call& c) { return Object{std::isnan(c[0].real())}; }},
                             {"isinf", [](const Call& c) { return Object{std::isinf(c[0].real())}; }},
                             {"isfinite", [](const Call& c) { return Object{std::isfinite(c[0].real())}; }},
                             {"isclose", isClose},
                         });
}

Object toWhole(const Call& call) {
    if (!call[0].get<std::string>())
        return rounded(call[0], ::trunc);
    const Object* base = call.optional(1, "base");
    if (const auto value = parseWhole(
            call[0].text(), base ? static_cast<int>(std::clamp<int64_t>(base->whole(), 2, 36)) : 10))
        return {*value};
    throw Error(inQuotes(call[0].text()) + " is not a whole number");
}

Object toReal(const Call& call) {
    if (const auto value = call[0].get<std::string>() ? parseReal(call[0].text()) : call[0].real())
        return {*value};
    throw Error(inQuotes(call[0].text()) + " is not a number");
}

Object roundTo(const Call& call) {
    const Object* digits = call.optional(1, "ndigits");
    if (!digits)
        return rounded(call[0], ::nearbyint); // rounds half to even
    const auto places = static_cast<int>(std::clamp<int64_t>(digits->whole(), -300, 340));
    const double unit = std::pow(10.0, -places);
    const double value = places >= 0 ? parseReal(fmt::format("{:.{}f}", call[0].real(), places)).value_or(0)
                                     : std::nearbyint(call[0].real() / unit) * unit;
    return call[0].isWhole() ? Object{places >= 0 ? call[0].whole() : truncated(value)} : Object{value};
}

std::vector<Object> itemsOf(const Call& call) {
    return call.positional.empty() ? std::vector<Object>() : call[0].items();
}

Object startOf(const Call& call) {
    return call.optional(1, "start") ? *call.optional(1, "start") : Object{int64_t{0}};
}

Object keyOf(const Call& call, const Object& item) {
    const Object* key = call.optional(SIZE_MAX, "key");
    return key ? callFunction(*key, {{item}}) : item;
}

Object extreme(const Call& call, bool largest) {
    const std::vector<Object> items = call.positional.size() == 1 ? call[0].items() : call.positional;
    if (items.empty())
        throw Error("min() and max() need at least one value");
    const auto key = [&](const Object& item) { return keyOf(call, item); };
    return {(largest ? std::ranges::max(items, less, key) : std::ranges::min(items, less, key)).data};
}

Object sortedList(const Call& call) {
    const Object* reverse = call.optional(SIZE_MAX, "reverse");
    const bool down = reverse && reverse->truth();
    // A multimap keeps equal keys in order and, unlike std::sort, is safe with unordered keys such as NaN.
    const auto before = [down](const Object& a, const Object& b) { return down ? less(b, a) : less(a, b); };
    std::multimap<Object, Object, decltype(before)> ordered(before);
    for (const Object& item : call[0].items())
        ordered.emplace(keyOf(call, item), item);
    const auto items = std::views::values(ordered);
    return makeSequence({items.begin(), items.end()});
}

Object rangeList(const Call& call) {
    const bool fromZero = call.positional.size() == 1;
    const int64_t stop = call[fromZero ? 0 : 1].whole();
    const int64_t step = call.optional(2, "") ? call[2].whole() : 1;
    if (step == 0)
        throw Error("a range's step is zero");
    std::vector<Object> items;
    for (int64_t i = fromZero ? 0 : call[0].whole();
         (step > 0 ? i < stop : i > stop) && items.size() <= maxItems;) {
        items.push_back({i});
        if (__builtin_add_overflow(i, step, &i))
            break;
    }
    return makeSequence(std::move(items));
}

/// Zips the arguments from index `first` on into tuples, stopping at the shortest.
std::vector<Object> rowsOf(const Call& call, size_t first) {
    std::vector<std::vector<Object>> columns;
    for (size_t i = first; i < call.positional.size(); ++i)
        columns.push_back(call[i].items());
    std::vector<Object> rows;
    while (!columns.empty() &&
           std::ranges::all_of(columns, [&](const auto& column) { return column.size() > rows.size(); })) {
        std::vector<Object> row;
        row.reserve(columns.size());
        for (const auto& column : columns)
            row.push_back(column[rows.size()]);
        rows.push_back(makeSequence(std::move(row), Kind::Tuple));
    }
    return rows;
}

Object toDict(const Call& call) {
    std::vector<std::pair<Object, Object>> entries;
    for (const Object& item : itemsOf(call))
        entries.push_back(call[0].get<Dict>()
                              ? std::pair(item, indexed(call[0], item))
                              : std::pair(indexed(item, {int64_t{0}}), indexed(item, {int64_t{1}})));
    for (const auto& [name, value] : call.keywords)
        entries.emplace_back(Object{name}, value);
    return makeDict(entries);
}

/// Python's `type()`. A type is represented by its constructor function, and compared by name.
Object typeOf(const Call& call) {
    return builtin(call[0].typeName()).value_or(makeFunction(call[0].typeName(), [](const Call&) {
        return Object{};
    }));
}

Object isInstance(const Call& call) {
    return {std::ranges::any_of(
        call[1].sequence() ? call[1].items() : std::vector{call[1]}, [&](const Object& type) {
            return equal(type, typeOf(call)) || (call[0].isWhole() && equal(type, *builtin("int")));
        })};
}

Table pythonTable() {
    return withFunctions(
        {{"True", {true}}, {"False", {false}}, {"None", {}}},
        {
            {"int", toWhole},
            {"float", toReal},
            {"round", roundTo},
            {"sorted", sortedList},
            {"range", rangeList},
            {"dict", toDict},
            {"type", typeOf},
            {"isinstance", isInstance},
            {"bool", [](const Call& c) { return Object{c[0].truth()}; }},
            {"str", [](const Call& c) { return makeText(c.positional.empty() ? "" : c[0].str()); }},
            {"repr", [](const Call& c) { return makeText(c[0].repr()); }},
            {"len",
             [](const Call& c) {
                 return Object{static_cast<int64_t>(c[0].sequence() ? c[0].sequence()->items.size()
                                                                    : c[0].items().size())};
             }},
            {"list", [](const Call& c) { return makeSequence(itemsOf(c)); }},
            {"tuple", [](const Call& c) { return makeSequence(itemsOf(c), Kind::Tuple); }},
            {"set", [](const Call& c) { return makeSequence(itemsOf(c), Kind::Set); }},
            {"frozenset", [](const Call& c) { return makeSequence(itemsOf(c), Kind::Set); }},
            {"min", [](const Call& c) { return extreme(c, false); }},
            {"max", [](const Call& c) { return extreme(c, true); }},
            {"abs", [](const Call& c) { return unary(std::signbit(c[0].real()) ? "-" : "+", c[0]); }},
            {"all", [](const Call& c) { return Object{std::ranges::all_of(c[0].items(), &Object::truth)}; }},
            {"any", [](const Call& c) { return Object{std::ranges::any_of(c[0].items(), &Object::truth)}; }},
            {"divmod",
             [](const Call& c) {
                 return makeSequence({binary("//", c[0], c[1]), binary("%", c[0], c[1])}, Kind::Tuple);
             }},
            {"ord",
             [](const Call& c) {
                 if (c[0].text().size() != 1)
                     throw Error("ord() takes one ASCII character");
                 return Object{int64_t{c[0].text()[0]}};
             }},
            {"zip", [](const Call& c) { return makeSequence(rowsOf(c, 0)); }},
            {"reversed",
             [](const Call& c) { return sliced(makeSequence(c[0].items()), {}, {}, {int64_t{-1}}); }},
            {"sum", [](const Call& c) { return folded("+", c[0].items(), startOf(c)); }},
            {"map",
             [](const Call& c) {
                 std::vector<Object> rows = rowsOf(c, 1);
                 for (Object& row : rows)
                     row = callFunction(c[0], {row.items()});
                 return makeSequence(std::move(rows));
             }},
            {"filter",
             [](const Call& c) {
                 std::vector<Object> items = c[1].items();
                 std::erase_if(items, [&](const Object& item) {
                     return !(c[0].isNone() ? item : callFunction(c[0], {{item}})).truth();
                 });
                 return makeSequence(std::move(items));
             }},
            {"enumerate",
             [](const Call& c) {
                 Object number = startOf(c);
                 std::vector<Object> items = c[0].items();
                 for (Object& item : items) {
                     item = makeSequence({number, item}, Kind::Tuple);
                     number = binary("+", number, {int64_t{1}});
                 }
                 return makeSequence(std::move(items));
             }},
        });
}

std::optional<Object> lookIn(const Table& table, const std::string& name) {
    const auto found = table.find(name);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

std::optional<Object> builtin(const std::string& name) {
    static const Table math = mathTable();
    static const Table python = pythonTable();
    if (name == "math" || name == "python")
        return makeModule([table = name == "math" ? &math : &python](const std::string& member) {
            return lookIn(*table, member);
        });
    return lookIn(python.contains(name) ? python : math, name);
}

} // namespace rigsight::py
