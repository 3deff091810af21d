#pragma once

// Porting works on expanded values. This puts the xacro expressions that gave them back into the new text.

#include "core/text/xml/element.h"

namespace rigsight {

class SourceSet;

/// A value as its file spells it, with XML's entities decoded.
std::string sourceTextOf(const SourceSet& sources, const Value& value);

/// The expressions in one sensor or plugin. Each is used again only for the same quantity, such as a topic, a
/// frame or a rate, because two unrelated values are often equal.
class XacroExpressions {
public:
    /// `holder` is the element around the original, whose `reference` names a link; it may be null.
    XacroExpressions(const SourceSet& sources, const Element& original, const Element* holder);

    /// What to write for `text` in the element or attribute named `tag`.
    std::string restored(std::string_view tag, const std::string& text) const;
    Element restoredIn(Element element) const;

    /// A plugin's namespace that is empty with these arguments, and so leaves no trace in its topics.
    struct EmptyNamespace {
        std::string expression;
        std::vector<std::string> topics; ///< Those that lie below it, from the root.
        std::string fallback; ///< What the plugin takes in its place, if anything: the model's name.
    };
    EmptyNamespace emptyNamespace;

private:
    struct Expression {
        std::string quantity, value, source;
    };

    void collect(std::string_view tag, const Value& value, const Span& scope);
    void collectTopic(std::string value, std::string source);
    std::string restoredNumber(const std::string& quantity, double number) const;
    /// For a value in the `<noise>` of an IMU's `instrument`. `rate` is the sensor's, as a number and as it
    /// is spelled.
    std::string restoredImuNoise(const std::string& instrument, const Element& value,
                                 const std::pair<double, std::string>& rate) const;
    std::string restoredParts(const std::string& text, bool isTopic) const;

    const SourceSet& sources_;
    bool inXacro_;
    std::vector<Expression> expressions_; ///< The longest value first.
};

} // namespace rigsight
