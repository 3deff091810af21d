#pragma once

#include "core/xacro/python/value.h"

#include <map>

namespace rigsight::xacro {

struct Property {
    py::Object value;
    bool pending = false; ///< `value` is still text, to be evaluated on first use.
    bool evaluating = false;
};

struct Parameter {
    std::string name; ///< With its `*` or `**`.
    bool forwarded = false;
    std::optional<Value> fallback;
};

struct Macro {
    Element body;
    std::vector<Parameter> parameters;
};

/// The names of one file, macro call or include namespace. Those of `parent` show through.
struct Scope : std::enable_shared_from_this<Scope> {
    std::shared_ptr<Scope> parent;
    bool isNamespace = false;
    std::map<std::string, std::shared_ptr<Property>> properties;
    std::map<std::string, Element> blocks; ///< By name with its `*` or `**`.
    std::map<std::string, std::shared_ptr<const Macro>> macros;
    std::map<std::string, Scope*> namespaces;

    /// The nearest scope that has `name` in that table.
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
