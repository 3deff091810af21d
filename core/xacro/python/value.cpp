#include "core/xacro/python/value.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace rigsight::py {
namespace {

using Kind = Sequence::Kind;

// The Budget is thread-local; otherwise every operator and built-in would have to pass a counter along.
thread_local size_t stepsLeft = SIZE_MAX;
thread_local int levels = 0;

[[noreturn]] void wrongType(const Object& value, std::string_view wanted) {
    throw Error(
        fmt::format("{} is of type {}, where {} is needed", inQuotes(value.str()), value.typeName(), wanted));
}

std::string reprOfReal(double value) {
    if (std::isnan(value))
        return "nan";
    const std::string text =
        fmt::format("{}", value); // the shortest digits, switching to exponents where Python does
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string reprOfText(const std::string& text) {
    const bool apostrophes = text.find('\'') != std::string::npos && text.find('"') == std::string::npos;
    const std::string quote = apostrophes ? "\"" : "'";
    std::string escaped = replaceAll(replaceAll(text, "\\", "\\\\"), quote, "\\" + quote);
    return quote + replaceAll(replaceAll(escaped, "\n", "\\n"), "\t", "\\t") + quote;
}

std::string reprOfSequence(const Sequence& sequence) {
    std::vector<std::string> parts;
    parts.reserve(sequence.items.size());
    for (const Object& item : sequence.items)
        parts.push_back(item.repr());
    const std::string inside = join(parts, ", ");
    if (sequence.kind == Kind::Tuple)
        return "(" + inside + (parts.size() == 1 ? ",)" : ")");
    if (sequence.kind == Kind::Set)
        return parts.empty() ? "set()" : "{" + inside + "}";
    return "[" + inside + "]";
}

bool holds(const std::vector<Object>& items, const Object& wanted) {
    return std::ranges::any_of(items, [&](const Object& item) { return equal(item, wanted); });
}

/// Parses a number with an optional sign and digit-separating underscores.
template <typename Number>
std::optional<Number> parseSigned(std::string_view text, auto... base) {
    text = trim(text);
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    if (text.starts_with('-') || text.starts_with('_') || text.ends_with('_'))
        return std::nullopt;
    const auto value = parseEntire<Number>(replaceAll(text, "_", ""), base...);
    return value && negative ? -*value : value;
}

} // namespace

Budget::Budget() {
    stepsLeft = maxSteps;
}

Budget::~Budget() {
    stepsLeft = SIZE_MAX;
}

void Budget::spend(size_t steps) {
    if (steps > stepsLeft)
        throw Exhausted(fmt::format("expanding takes more than the limit of {} steps", maxSteps));
    stepsLeft -= steps;
}

Budget::Level::Level() {
    constexpr int maxLevels = 600;
    spend(1);
    if (levels >= maxLevels)
        throw Exhausted(fmt::format(
            "macros, includes and expressions nest deeper than the limit of {} levels", maxLevels));
    ++levels;
}

Budget::Level::~Level() {
    --levels;
}

const Object* Dict::find(const Object& key) const {
    for (size_t i = 0; i < keys->items.size(); ++i)
        if (equal(keys->items[i], key))
            return &values->items[i];
    return nullptr;
}

const Sequence* Object::sequence() const {
    const auto* held = get<std::shared_ptr<const Sequence>>();
    return held ? held->get() : nullptr;
}

int64_t Object::whole() const {
    if (!isWhole())
        wrongType(*this, "a whole number");
    return get<bool>() ? static_cast<int64_t>(*get<bool>()) : *get<int64_t>();
}

double Object::real() const {
    if (!isNumber())
        wrongType(*this, "a number");
    return isWhole() ? static_cast<double>(whole()) : *get<double>();
}

const std::string& Object::text() const {
    if (!get<std::string>())
        wrongType(*this, "a string");
    Budget::spend(get<std::string>()->size() / 32);
    return *get<std::string>();
}

std::vector<Object> Object::items() const {
    if (const Sequence* held = get<Dict>() ? get<Dict>()->keys.get() : sequence()) {
        Budget::spend(held->weight);
        return held->items;
    }
    if (!get<std::string>())
        wrongType(*this, "a list");
    Budget::spend(text().size());
    std::vector<Object> characters;
    for (const char byte : text()) {
        if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80 || characters.empty())
            characters.push_back({std::string()});
        std::get<std::string>(characters.back().data) += byte;
    }
    return characters;
}

bool Object::truth() const {
    if (isNumber())
        return real() != 0;
    if (const auto* held = get<std::string>())
        return !held->empty();
    if (const Sequence* held = get<Dict>() ? get<Dict>()->keys.get() : sequence())
        return !held->items.empty();
    return !isNone();
}

std::string Object::typeName() const {
    constexpr std::array types{"NoneType", "bool", "int", "float", "str", "", "dict", "function", "module"};
    constexpr std::array kinds{"list", "tuple", "set"};
    return sequence() ? kinds[static_cast<size_t>(sequence()->kind)] : types[data.index()];
}

std::string Object::str() const {
    return get<std::string>() ? text() : repr();
}

std::string Object::repr() const {
    Budget::spend(1);
    if (const auto* flag = get<bool>())
        return *flag ? "True" : "False";
    if (isNumber())
        return isWhole() ? std::to_string(whole()) : reprOfReal(real());
    if (get<std::string>())
        return reprOfText(text());
    if (sequence())
        return reprOfSequence(*sequence());
    if (const auto* dict = get<Dict>()) {
        std::vector<std::string> parts;
        parts.reserve(dict->keys->items.size());
        for (size_t i = 0; i < dict->keys->items.size(); ++i)
            parts.push_back(dict->keys->items[i].repr() + ": " + dict->values->items[i].repr());
        return "{" + join(parts, ", ") + "}";
    }
    return isNone() ? "None" : "<" + typeName() + ">";
}

const Object& Call::operator[](size_t index) const {
    if (index >= positional.size())
        throw Error(fmt::format("a call has {} but needs more", counted(positional.size(), "argument")));
    return positional[index];
}

const Object* Call::optional(size_t index, std::string_view keyword) const {
    const Object* found = index < positional.size() ? &positional[index] : nullptr;
    for (const auto& [name, value] : keywords)
        if (name == keyword)
            found = &value;
    return found && !found->isNone() ? found : nullptr;
}

Object makeText(std::string text) {
    if (text.size() > maxTextBytes)
        throw Budget::Exhausted(
            fmt::format("a string is longer than the limit of {} MiB", maxTextBytes >> 20U));
    Budget::spend(text.size() / 32);
    return {std::move(text)};
}

Object makeSequence(std::vector<Object> items, Kind kind) {
    Sequence sequence{kind};
    for (Object& item : items) {
        const Sequence* inner = item.get<Dict>() ? item.get<Dict>()->values.get() : item.sequence();
        if (inner)
            sequence.depth = std::max(sequence.depth, inner->depth + 1);
        sequence.weight +=
            inner ? inner->weight : 1 + (item.get<std::string>() ? item.get<std::string>()->size() / 32 : 0);
        if (kind != Kind::Set || !holds(sequence.items, item))
            sequence.items.push_back(std::move(item));
    }
    if (sequence.depth > maxNesting || sequence.weight > maxItems)
        throw Budget::Exhausted(
            fmt::format("a list is past the limit of {} items or {} levels", maxItems, maxNesting));
    Budget::spend(sequence.items.size());
    return {std::make_shared<const Sequence>(std::move(sequence))};
}

Object makeDict(const std::vector<std::pair<Object, Object>>& entries) {
    std::vector<Object> keys;
    std::vector<Object> values;
    for (const auto& entry : entries) {
        const auto known =
            std::ranges::find_if(keys, [&](const Object& key) { return equal(key, entry.first); });
        if (known != keys.end()) {
            values[known - keys.begin()] = entry.second;
        } else {
            keys.push_back(entry.first);
            values.push_back(entry.second);
        }
    }
    using Held = std::shared_ptr<const Sequence>;
    return {Dict{std::get<Held>(makeSequence(std::move(keys)).data),
                 std::get<Held>(makeSequence(std::move(values)).data)}};
}

Object makeFunction(std::string name, std::function<Object(const Call&)> run) {
    return {std::make_shared<const Function>(Function{std::move(name), std::move(run)})};
}

Object makeModule(std::function<std::optional<Object>(const std::string&)> member) {
    return {std::make_shared<const Module>(Module{std::move(member)})};
}

Object callFunction(const Object& function, const Call& call) {
    const Budget::Level level;
    const auto* held = function.get<std::shared_ptr<const Function>>();
    if (!held)
        wrongType(function, "a function");
    return (*held)->run(call);
}

bool equal(const Object& a, const Object& b) {
    Budget::spend(1);
    if (a.isNumber() && b.isNumber())
        return a.isWhole() && b.isWhole() ? a.whole() == b.whole() : a.real() == b.real();
    if (a.data.index() != b.data.index())
        return false;
    if (a.get<std::string>())
        return a.text() == b.text();
    if (const Sequence* first = a.sequence()) {
        const Sequence& second = *b.sequence();
        if (first->kind != second.kind || first->items.size() != second.items.size())
            return false;
        return first->kind == Kind::Set
                   ? std::ranges::all_of(first->items,
                                         [&](const Object& item) { return holds(second.items, item); })
                   : std::ranges::equal(first->items, second.items, equal);
    }
    if (const auto* first = a.get<Dict>()) {
        const Dict& second = *b.get<Dict>();
        return first->keys->items.size() == second.keys->items.size() &&
               std::ranges::all_of(first->keys->items, [&](const Object& key) {
                   const Object* own = first->find(key);
                   const Object* other = second.find(key);
                   return own && other && equal(*own, *other);
               });
    }
    const auto* function = a.get<std::shared_ptr<const Function>>();
    return a.isNone() || (function && (*function)->name == (*b.get<std::shared_ptr<const Function>>())->name);
}

bool less(const Object& a, const Object& b) {
    Budget::spend(1);
    if (a.isNumber() && b.isNumber())
        return a.isWhole() && b.isWhole() ? a.whole() < b.whole() : a.real() < b.real();
    if (a.get<std::string>() && b.get<std::string>())
        return a.text() < b.text();
    if (a.sequence() && b.sequence()) {
        const auto [first, second] = std::ranges::mismatch(a.sequence()->items, b.sequence()->items, equal);
        return second != b.sequence()->items.end() &&
               (first == a.sequence()->items.end() || less(*first, *second));
    }
    throw Error(fmt::format("{} and {} cannot be compared with '<' or '>'", a.typeName(), b.typeName()));
}

int64_t truncated(double value) {
    if (!(std::abs(value) < 9e18))
        throw Error(reprOfReal(value) + " is past the limit of 64 bits for a whole number");
    return static_cast<int64_t>(value);
}

std::optional<int64_t> parseWhole(std::string_view text, int base) {
    return parseSigned<int64_t>(text, base);
}

std::optional<double> parseReal(std::string_view text) {
    return parseSigned<double>(text);
}

} // namespace rigsight::py
