#include "core/xacro/macro_parameters.h"

#include "core/base/text.h"
#include "core/text/source_set.h"

namespace rigsight::xacro {
namespace {

/// A default runs to the next white space that is outside quotes, `${…}` and `$(…)`.
size_t endOfDefault(std::string_view text, size_t at) {
    for (; at < text.size() && !isSpace(text[at]); ++at)
        for (const auto& [opener, closer] :
             {std::pair<std::string_view, char>{"${", '}'}, {"$(", ')'}, {"'", '\''}, {"\"", '"'}})
            if (const size_t close =
                    text.substr(at).starts_with(opener) ? text.find(closer, at + 1) : std::string_view::npos;
                close != std::string_view::npos) {
                at = close;
                break;
            }
    return at;
}

} // namespace

std::vector<Parameter> parseParameters(const SourceSet& sources, const Value& params) {
    // Offsets are valid only in the text as written, so that text is parsed unless it has XML entities.
    const Span whole = params.origins.front().span;
    const std::string_view written = sources.file(whole.file).slice(whole.range);
    const bool exact = written.find('&') == std::string_view::npos;
    const std::string_view text = exact ? written : params.text;
    py::Budget::spend(text.size() / 4);

    std::vector<Parameter> parameters;
    const auto skipSpace = [&](size_t at) {
        return std::min(text.find_first_not_of(" \t\r\n", at), text.size());
    };
    for (size_t at = skipSpace(0); at < text.size(); at = skipSpace(at)) {
        const size_t nameEnd = std::min(text.find_first_of(" \t\r\n=", at), text.size());
        std::string_view name = text.substr(at, nameEnd - at);
        if (name.ends_with(':'))
            name.remove_suffix(1);
        Parameter& parameter = parameters.emplace_back(Parameter{std::string(name)});
        at = skipSpace(nameEnd);
        if (!text.substr(at).starts_with('=') && !text.substr(at).starts_with(":="))
            continue;
        at = skipSpace(text.find('=', at) + 1);
        parameter.forwarded = text.substr(at).starts_with('^');
        if (parameter.forwarded)
            at += text.substr(at).starts_with("^|") ? 2 : 1;
        const size_t end = endOfDefault(text, at);
        const ByteRange range =
            exact ? ByteRange{whole.range.begin + at, whole.range.begin + end} : whole.range;
        if (end > at)
            parameter.fallback = {std::string(text.substr(at, end - at)),
                                  {{Origin::Kind::Literal, {whole.file, range}}}};
        at = end;
    }
    return parameters;
}

} // namespace rigsight::xacro
