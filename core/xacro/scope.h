#pragma once

// The symbol tables of xacro expansion: properties, blocks, macros and namespaces.

#include "core/xacro/python/value.h"

#include <map>

namespace rigsight::xacro {

struct Property {
    py::Object value;
    bool pending = false; ///< `value` is still text, to be evaluated on first use.
    bool evaluating = false;
};

struct Parameter {
    std::string name; ///< The name, including any `*` or `**`.
    /// Whether the default is `^`, which takes the caller's property of the same name.
    bool forwarded = false;
    std::optional<Value> fallback;
};

struct Macro {
    Element body;
    std::vector<Parameter> parameters;
};

/// The names defined in one file, macro call or include namespace. Look-ups fall back to `parent`.
struct Scope : std::enable_shared_from_this<Scope> {
    std::shared_ptr<Scope> parent;
    bool isNamespace = false;
    std::map<std::string, std::shared_ptr<Property>> properties;
    std::map<std::string, Element> blocks; ///< Keyed by name, including the `*` or `**`.
    std::map<std::string, std::shared_ptr<const Macro>> macros;
    std::map<std::string, Scope*> namespaces;

    /// Returns the nearest scope that has `name` in `table`, or null.
    template <typename Table>
    Scope* owner(Table Scope::* table, const std::string& name) {
        Scope* scope = this;
        while (scope && !(scope->*table).contains(name))
            scope = scope->parent.get();
        return scope;
    }

    std::shared_ptr<Scope> child() {
        auto inner = std::make_shared<Scope>();
        inner->parent = shared_from_this();
        return inner;
    }
};

} // namespace rigsight::xacro
