#include "core/xacro/xacro.h"

#include "core/base/text.h"
#include "core/text/xml/xml_parser.h"
#include "core/xacro/macro_parameters.h"
#include "core/xacro/python/syntax.h"
#include "core/xacro/standalone_macro.h"
#include "core/xacro/text_expander.h"

#include <fmt/core.h>

#include <glob.h>

#include <algorithm>
#include <array>
#include <deque>
#include <ranges>
#include <utility>

namespace rigsight {
namespace {

using namespace xacro;

constexpr std::string_view tagPrefix = "xacro:";

bool usesXacroTags(const Element& element) {
    return element.name.starts_with(tagPrefix) || std::ranges::any_of(element.children, usesXacroTags);
}

bool holdsExpressions(const Element& element) {
    const auto holds = [](const Value& value) {
        return value.text.find("${") != std::string::npos || value.text.find("$(") != std::string::npos;
    };
    return !element.isComment() &&
           (holds(element.value) || std::ranges::any_of(element.attributes, holds, &Attribute::value) ||
            std::ranges::any_of(element.children, holdsExpressions));
}

/// Whether an attribute or element holds a name. An undefined name needs a placeholder, but any other
/// undefined value is left empty so that its default applies.
bool holdsName(std::string_view place) {
    constexpr std::array<std::string_view, 8> places{"name",   "type",  "reference", "link",
                                                     "parent", "child", "filename",  "macro"};
    return std::ranges::count(places, place) > 0;
}

/// Returns the files that match a glob pattern, sorted by name.
std::vector<fs::path> filesMatching(const fs::path& pattern) {
    glob_t found{};
    ::glob(pattern.c_str(), 0, nullptr, &found);
    std::vector<fs::path> files(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
    return files;
}

class Expander {
public:
    explicit Expander(const XacroContext& context) : context_(context), text_(context) {}

    Element expand(const Element& root) {
        const py::Budget budget;
        text_.openFiles() = {root.span.file};
        if (context_.needs &&
            (root.implied || (root.name == "robot" && !root.findAttribute("name") && !root.child("link"))))
            text_.tolerateUndefined();
        Element result = expandedCopy(root, *top_, root.name);
        if (const auto call =
                context_.needs ? callOfStandaloneMacro(result, *top_, text_, context_) : std::nullopt) {
            text_.tolerateUndefined();
            expandChild(*call, *top_, result);
        }
        for (const Attribute& declaration : importedNamespaces_)
            if (!result.findAttribute(declaration.name))
                result.attributes.push_back(declaration);
        std::erase_if(result.attributes, [](const Attribute& a) { return a.name == "xmlns:xacro"; });
        if (const Value* target = root.findAttribute("xacro:targetNamespace"))
            result.set("xmlns", target->text);
        return result;
    }

private:
    Value valueOf(const Value& written, Scope& scope, std::string_view place) {
        // The content of a block has already been expanded once, and keeps the origins from that pass.
        if (written.text.find('$') == std::string::npos) {
            py::Budget::spend(1 + written.origins.size() + written.text.size() / 32);
            return written;
        }
        py::Object value = text_.expand(written, scope);
        return {value.isPlaceholder && !holdsName(place) ? "" : value.str(), std::move(value.origins)};
    }

    static const Value& required(const Element& tag, std::string_view attribute) {
        if (const Value* value = tag.findAttribute(attribute))
            return *value;
        throw py::Error(fmt::format("<{}> needs the attribute '{}'", tag.name, attribute));
    }

    std::string textOf(const Element& tag, std::string_view attribute, Scope& scope) {
        return valueOf(required(tag, attribute), scope, "name").text;
    }

    bool truthOf(const Element& tag, std::string_view attribute, Scope& scope) {
        const py::Object value = text_.expand(required(tag, attribute), scope);
        // For an undefined condition, the first branch met is taken, so that an `if` and its `unless` are not
        // both expanded.
        if (value.isPlaceholder)
            return assumed_.try_emplace(required(tag, attribute).text, tag.name != "xacro:unless")
                .first->second;
        if (!value.get<std::string>())
            return value.truth();
        if (const py::Object read = typed(value); read.isWhole())
            return read.truth();
        throw py::Error(fmt::format("the condition is {}, which is not true, false or a whole number",
                                    inQuotes(value.text())));
    }

    Element expandedCopy(const Element& source, Scope& scope, std::string name) {
        py::Budget::spend(4 + name.size() / 32);
        Element copy{.name = std::move(name),
                     .span = source.span,
                     .content = source.content,
                     .selfClosing = source.selfClosing,
                     .fromXacro = true,
                     .implied = source.implied,
                     .call = source.fromXacro ? source.call : call_}; // a block keeps its caller's call
        for (const auto& [attribute, value] : source.attributes)
            if (!attribute.starts_with(tagPrefix))
                copy.attributes.push_back({attribute, valueOf(value, scope, attribute)});
        expandContent(source, scope, copy);
        return copy;
    }

    /// Adds the expanded text and children of `source` to `target`.
    void expandContent(const Element& source, Scope& scope, Element& target) {
        if (!source.value.text.empty() || (!source.value.origins.empty() && target.value.origins.empty())) {
            Value value = valueOf(source.value, scope, target.name);
            value.text = std::string(trim(value.text));
            if (target.value.text.empty()) {
                target.value = std::move(value);
            } else if (!value.text.empty()) {
                target.value.text += " " + value.text;
                target.value.origins = {{Origin::Kind::Expression, {target.span.file, target.content}}};
            }
        }
        for (const Element& child : source.children)
            expandChild(child, scope, target);
    }

    void expandChild(const Element& child, Scope& scope, Element& target) try {
        const py::Budget::Level level;
        const std::string tag = child.name.starts_with(tagPrefix) ? child.name.substr(tagPrefix.size()) : "";
        if (child.isComment())
            target.add(child);
        else if (tag.empty())
            target.add(expandedCopy(child, scope, child.name));
        else if (tag == "property")
            defineProperty(child, scope);
        else if (tag == "macro")
            defineMacro(child, scope);
        else if (tag == "arg")
            declareArgument(child, scope);
        else if (tag == "include")
            include(child, scope, target);
        else if (tag == "insert_block")
            insertBlock(child, scope, target);
        else if (tag == "element")
            target.add(expandedCopy(child, scope, textOf(child, "xacro:name", scope)));
        else if (tag == "attribute")
            setAttribute(child, scope, target);
        else if (tag != "if" && tag != "unless")
            callMacro(tag == "call" ? textOf(child, "macro", scope) : tag, child, scope, target);
        else if (truthOf(child, "value", scope) == (tag == "if"))
            expandContent(child, scope, target);
    } catch (const py::Error& error) {
        text_.fail(child.span, error);
    }

    void setAttribute(const Element& tag, Scope& scope, Element& target) {
        const std::string name = textOf(tag, "name", scope);
        py::Budget::spend(target.attributes.size());
        std::erase_if(target.attributes, [&](const Attribute& a) { return a.name == name; });
        target.attributes.push_back({name, valueOf(required(tag, "value"), scope, name)});
    }

    /// Older xacro allows an argument with no default, which the user must then give.
    void declareArgument(const Element& tag, Scope& scope) {
        if (context_.needs)
            context_.needs->noteArgument({textOf(tag, "name", scope), tag.attribute("default")});
        if (const Value* fallback = tag.findAttribute("default"))
            text_.declareArgument(textOf(tag, "name", scope), *fallback, scope);
    }

    Scope& definingScopeOf(const Element& tag, Scope& scope) {
        const std::string& wanted = tag.attribute("scope");
        if (wanted == "global")
            return *top_;
        if (wanted != "parent" || !scope.parent)
            return scope;
        Scope* home = scope.parent.get();
        while (!scope.isNamespace && home->isNamespace)
            home = home->parent.get();
        return *home;
    }

    void defineProperty(const Element& tag, Scope& scope) {
        const std::string name = textOf(tag, "name", scope);
        if (!py::isIdentifier(name) || name.starts_with("__"))
            throw py::Error(fmt::format("{} cannot be the name of a property", inQuotes(name)));
        if (tag.findAttribute("remove") && truthOf(tag, "remove", scope)) {
            while (Scope* owner = scope.owner(&Scope::properties, name))
                owner->properties.erase(name);
            return;
        }
        const Value* written = tag.findAttribute("value");
        if (const Value* fallback = tag.findAttribute("default")) {
            if (written)
                throw py::Error("a property has either a value or a default");
            if (scope.owner(&Scope::properties, name))
                return;
            written = fallback;
        }
        Scope& home = definingScopeOf(tag, scope);
        if (!written) {
            spendOnCopy(tag);
            home.blocks["**" + name] = tag;
            return;
        }
        const bool lazy = !tag.findAttribute("scope") &&
                          (!tag.findAttribute("lazy_eval") || truthOf(tag, "lazy_eval", scope));
        py::Object value = typed(
            lazy ? py::Object{written->text, {{Origin::Kind::Property, written->origins.front().span, name}}}
                 : text_.expand(*written, scope, Origin::Kind::Property, name));
        const bool pending = lazy && value.get<std::string>();
        home.properties[name] = std::make_shared<Property>(Property{std::move(value), pending});
    }

    static void spendOnCopy(const Element& element) {
        py::Budget::spend(4 + element.attributes.size() + element.span.range.size() / 256);
        std::ranges::for_each(element.children, spendOnCopy);
    }

    void defineMacro(const Element& tag, Scope& scope) const {
        std::string name = required(tag, "name").text;
        if (name.starts_with(tagPrefix))
            name.erase(0, tagPrefix.size());
        if (name == "call" || name.find('.') != std::string::npos)
            throw py::Error(fmt::format("{} cannot be the name of a macro", inQuotes(name)));
        const Value* params = tag.findAttribute("params");
        spendOnCopy(tag);
        scope.macros[name] = std::make_shared<const Macro>(
            Macro{tag, params ? parseParameters(context_.sources, *params) : std::vector<Parameter>()});
    }

    void insertBlock(const Element& tag, Scope& scope, Element& target) {
        const std::string name = textOf(tag, "name", scope);
        const bool contentOnly = scope.owner(&Scope::blocks, "**" + name) != nullptr;
        const std::string key = (contentOnly ? "**" : "*") + name;
        const Scope* owner = scope.owner(&Scope::blocks, key);
        if (!owner)
            throw py::Error(fmt::format("no block is named {}", inQuotes(name)));
        spendOnCopy(owner->blocks.at(key));
        const Element block = owner->blocks.at(key); // expanding it may define another of the same name
        if (contentOnly)
            expandContent(block, scope, target);
        else
            expandChild(block, scope, target);
    }

    void include(const Element& tag, Scope& scope, Element& target) {
        const std::string name = textOf(tag, "filename", scope);
        fs::path path = text_.pathOf(name, tag.span.file);
        if (!context_.sources.exists(path))
            path = context_.finder.findInNamedFolders(name).value_or(path);
        py::Budget::spend(200);
        const bool found = context_.sources.exists(path);
        const bool pattern = !found && name.find_first_of("*?[") != std::string::npos;
        const Span spelled = required(tag, "filename").origins.front().span;
        if (!pattern && !found) {
            if (tag.findAttribute("optional") && truthOf(tag, "optional", scope))
                return;
            context_.problems.warning(context_.sources.locate(tag.span), "include-not-found",
                                      fmt::format("cannot find the included file {}", inQuotes(name)));
            context_.references.push_back({name, spelled});
            includeMissing_ = true;
            return;
        }
        if (found)
            context_.references.push_back({name, spelled, path});
        Scope* inner = &scope;
        if (tag.findAttribute("ns")) {
            inner = scope.namespaces[textOf(tag, "ns", scope)] =
                namespaces_.emplace_back(scope.child()).get();
            inner->isNamespace = true;
        }
        for (const fs::path& file : pattern ? filesMatching(path) : std::vector{path})
            includeFile(context_.sources.open(file), *inner, target);
    }

    void includeFile(FileId file, Scope& scope, Element& target) {
        // A file may include itself under a condition, so only deep re-entry counts as a cycle.
        constexpr int maxReentries = 20;
        if (std::ranges::count(text_.openFiles(), file) >= maxReentries)
            throw py::Error(
                fmt::format("{} includes itself", inQuotes(context_.sources.file(file).path().string())));
        if (!files_.contains(file)) {
            const Element& root = files_[file] = std::move(parseXml(context_.sources, file).front());
            std::ranges::copy_if(root.attributes, std::back_inserter(importedNamespaces_),
                                 [](const Attribute& a) { return a.name.starts_with("xmlns:"); });
        }
        text_.openFiles().push_back(file);
        expandContent(files_.at(file), scope, target);
        text_.openFiles().pop_back();
    }

    /// Returns the macro, or null, and the parent scope for its body: the caller's, or that of its namespace.
    static std::pair<std::shared_ptr<const Macro>, Scope*> findMacro(std::string name, Scope& caller) {
        Scope* scope = &caller;
        for (size_t dot = 0; (dot = name.find('.')) != std::string::npos; name.erase(0, dot + 1)) {
            const Scope* owner = scope->owner(&Scope::namespaces, name.substr(0, dot));
            if (!owner)
                return {};
            scope = owner->namespaces.at(name.substr(0, dot));
        }
        const Scope* owner = scope->owner(&Scope::macros, name);
        return {owner ? owner->macros.at(name) : nullptr, scope};
    }

    void callMacro(const std::string& name, const Element& call, Scope& caller, Element& target) {
        const auto [macro, around] = findMacro(name, caller);
        if (!macro) {
            const auto names = std::views::keys(top_->macros);
            const std::string message = fmt::format("no macro is named {}{}", inQuotes(name),
                                                    didYouMean(name, {names.begin(), names.end()}));
            if (!includeMissing_)
                throw py::Error(message);
            py::Budget::spend(100 + 10 * names.size());
            context_.problems.warning(context_.sources.locate(call.span), "include-not-found",
                                      message + "; it may be in a file that is missing");
            return;
        }
        const std::shared_ptr<Scope> inner = around->child();
        bindArguments(name, *macro, call, caller, *inner);
        const auto outer = std::exchange(call_, std::make_shared<const MacroCall>(MacroCall{
                                                    name, call.implied ? Span{} : call.span, call_}));
        expandContent(macro->body, *inner, target);
        call_ = outer;
    }

    void bindArguments(const std::string& macroName, const Macro& macro, const Element& call, Scope& caller,
                       Scope& inner) {
        const auto bind = [&](const std::string& name, const Value& written) {
            inner.properties[name] = std::make_shared<Property>(
                Property{typed(text_.expand(written, caller, Origin::Kind::MacroArgument, name))});
        };
        for (const auto& [name, written] : call.attributes) {
            if (name.starts_with("xmlns") || (name == "macro" && call.name == "xacro:call"))
                continue;
            if (std::ranges::count(macro.parameters, name, &Parameter::name) == 0)
                throw py::Error(
                    fmt::format("the macro {} has no parameter {}", inQuotes(macroName), inQuotes(name)));
            bind(name, written);
        }
        Element blocks;
        expandContent(call, caller, blocks);
        std::erase_if(blocks.children, [](const Element& block) { return block.isComment(); });
        size_t used = 0;
        for (const Parameter& parameter : macro.parameters) {
            py::Budget::spend(1);
            const bool isBlock = parameter.name.starts_with('*');
            if (inner.properties.contains(parameter.name))
                continue;
            if (isBlock && used < blocks.children.size())
                inner.blocks[parameter.name] = std::move(blocks.children[used++]);
            else if (parameter.forwarded && caller.owner(&Scope::properties, parameter.name))
                inner.properties[parameter.name] = std::make_shared<Property>(
                    Property{text_.lookUp(parameter.name, caller, call.span).value()});
            else if (parameter.fallback && !isBlock)
                bind(parameter.name, *parameter.fallback);
            else if (call.implied)
                inner.properties[parameter.name] =
                    std::make_shared<Property>(Property{text_.supplied(parameter.name, call.span)});
            else
                throw py::Error(fmt::format("the macro {} needs the {} {}", inQuotes(macroName),
                                            isBlock ? "block" : "parameter", inQuotes(parameter.name)));
            if (!isBlock && !call.implied) {
                const size_t end = call.attributes.empty()
                                       ? call.span.range.begin + 1 + call.name.size()
                                       : call.attributes.back().value.origins.front().span.range.end + 1;
                std::vector<Origin>& origins = inner.properties[parameter.name]->value.origins;
                if (!origins.empty())
                    origins.insert(origins.begin(),
                                   {Origin::Kind::Omitted, {call.span.file, {end, end}}, parameter.name});
            }
        }
        if (used < blocks.children.size())
            throw py::Error(fmt::format("the macro {} has no use for the block <{}>", inQuotes(macroName),
                                        blocks.children[used].name));
    }

    const XacroContext& context_;
    TextExpander text_;
    std::shared_ptr<Scope> top_ = std::make_shared<Scope>();
    std::deque<std::shared_ptr<Scope>> namespaces_;
    std::map<FileId, Element> files_;
    std::vector<Attribute> importedNamespaces_;
    bool includeMissing_ = false;
    std::shared_ptr<const MacroCall> call_;
    /// The truth assumed for each undefined condition, keyed by its text.
    std::map<std::string, bool> assumed_;
};

} // namespace

bool isXacro(const fs::path& file, const Element& root) {
    return file.extension() == ".xacro" || root.findAttribute("xmlns:xacro") || usesXacroTags(root) ||
           (root.implied && holdsExpressions(root));
}

Element expandXacro(const Element& root, const XacroContext& context) try {
    return Expander(context).expand(root);
} catch (const py::Error& error) { // from the root element's own attributes and text
    throw Failure(context.sources.locate(root.span), "limit-exceeded", error.what());
}

std::vector<ByteRange> yamlPathsIn(std::string_view text) {
    constexpr std::string_view call = "load_yaml(";
    std::vector<ByteRange> paths;
    for (size_t at = text.find(call); at != std::string_view::npos; at = text.find(call, at + 1)) {
        const size_t open = std::min(text.find_first_not_of(' ', at + call.size()), text.size() - 1);
        const size_t close = text[open] == '\'' || text[open] == '"' ? text.find(text[open], open + 1)
                                                                     : std::string_view::npos;
        if (close != std::string_view::npos && trim(text.substr(close + 1)).starts_with(')'))
            paths.push_back({open + 1, close});
    }
    return paths;
}

std::string escapeForXacro(std::string_view text) {
    return replaceAll(replaceAll(text, "${", "$${"), "$(", "$$(");
}

Element escapeForXacro(Element element) {
    forEachElement(element, [](Element& part) {
        if (!part.isComment())
            part.value.text = escapeForXacro(part.value.text);
        for (Attribute& attribute : part.attributes)
            attribute.value.text = escapeForXacro(attribute.value.text);
    });
    return element;
}

} // namespace rigsight
