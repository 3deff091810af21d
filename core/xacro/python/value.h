#pragma once

// The Python values that xacro expressions work on, and the limits that stop a runaway expansion.

#include "core/text/xml/element.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <variant>

namespace rigsight::py {

/// An error in an expression. The expander adds the file and line.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

constexpr size_t maxTextBytes = size_t{4} << 20U;
constexpr size_t maxItems = 200'000;
constexpr int maxNesting = 100;

struct Object;
struct Call;

struct Sequence {
    enum class Kind { List, Tuple, Set };
    Kind kind;
    std::vector<Object> items;
    int depth = 1;
    /// The total size of the items at every depth, counting shared ones each time they occur.
    size_t weight = 1;
};

/// A Python dict, in insertion order. `keys` and `values` are parallel lists.
struct Dict {
    std::shared_ptr<const Sequence> keys, values;

    /// Returns null when the key is absent.
    const Object* find(const Object& key) const;
};

struct Function {
    std::string name;
    std::function<Object(const Call&)> run;
};

/// Anything with named members: `math`, or an include's namespace.
struct Module {
    std::function<std::optional<Object>(const std::string&)> member;
};

struct Object {
    using Data =
        std::variant<std::monostate, bool, int64_t, double, std::string, std::shared_ptr<const Sequence>,
                     Dict, std::shared_ptr<const Function>, std::shared_ptr<const Module>>;

    Data data;
    /// Where the value was written, if it has been passed on unchanged. Empty for a computed value.
    std::vector<Origin> origins;
    /// Whether this is a placeholder for a name that a fragment leaves undefined. `data` then holds that
    /// name.
    bool isPlaceholder = false;

    template <typename T>
    const T* get() const {
        return std::get_if<T>(&data);
    }
    bool isNone() const { return data.index() == 0; }
    bool isWhole() const { return get<bool>() || get<int64_t>(); }
    bool isNumber() const { return isWhole() || get<double>(); }
    /// Returns null unless the value is a list, tuple or set.
    const Sequence* sequence() const;

    // These throw Error for a value of another type.
    int64_t whole() const;
    double real() const;
    const std::string& text() const;
    /// Returns what iterating would give: a sequence's items, a dict's keys or a string's characters.
    std::vector<Object> items() const;

    bool truth() const;
    std::string typeName() const;
    std::string str() const;
    std::string repr() const;
};

/// The arguments of a function call.
struct Call {
    std::vector<Object> positional;
    std::vector<std::pair<std::string, Object>> keywords;

    /// Returns a positional argument. Throws Error when it was not given.
    const Object& operator[](size_t index) const;
    /// Finds an argument by position or keyword; null when it was not given or is None.
    const Object* optional(size_t index, std::string_view keyword) const;
};

// These throw Error when a value exceeds the limits above.
Object makeText(std::string text);
Object makeSequence(std::vector<Object> items, Sequence::Kind kind = Sequence::Kind::List);
Object makeDict(const std::vector<std::pair<Object, Object>>& entries);
Object makeFunction(std::string name, std::function<Object(const Call&)> run);
Object makeModule(std::function<std::optional<Object>(const std::string&)> member);

Object callFunction(const Object& function, const Call& call);
bool equal(const Object& a, const Object& b);
bool less(const Object& a, const Object& b);

/// These parse what Python's `int()` and `float()` accept, and return nullopt for anything else.
std::optional<int64_t> parseWhole(std::string_view text, int base = 10);
std::optional<double> parseReal(std::string_view text);

/// Rounds towards zero. Throws Error when the result does not fit in 64 bits.
int64_t truncated(double value);

/// Counts the work of one expansion on this thread, so that a runaway one is stopped.
class Budget {
public:
    Budget();
    ~Budget();
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;

    static constexpr size_t maxSteps = 4'000'000;

    struct Exhausted : Error {
        using Error::Error;
    };
    /// Charges `steps` to the budget, and throws Exhausted when it runs out. One step is about one element,
    /// operation or item, or 32 bytes of text.
    static void spend(size_t steps);

    /// A scope guard for one level of recursion. Throws Exhausted before the stack can overflow.
    struct Level {
        Level();
        ~Level();
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
    };
};

} // namespace rigsight::py
