#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace rigsight {

constexpr bool isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

std::string_view trim(std::string_view text);
std::string toLower(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
/// Turns each `%20` and the like into its byte.
std::string percentDecoded(std::string_view text);
/// For one part of a URL's path.
std::string percentEncoded(std::string_view text);

/// The runs of characters between white space. They point into `text`.
std::vector<std::string_view> splitWords(std::string_view text);
/// The pieces between separators, empty ones included. They point into `text`.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// A user's text for a message: in quotes, on one line, and cut short when long.
std::string inQuotes(std::string_view text);
/// With `_` for each space and separator, so that it stays one field of a table that has no quoting.
std::string asOneField(std::string_view text);
/// "1 frame", "2 frames".
std::string counted(size_t count, std::string_view noun);
/// "a, b, c", or the first dozen "and 5 more".
std::string listed(std::vector<std::string> items);
/// "; did you mean 'x'?" for the candidate that `word` is a likely slip for, else nothing.
std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates);

/// Hands out names that are safe as one part of a path on any system, and never the same one twice.
class UniqueFileNames {
public:
    explicit UniqueFileNames(std::set<std::string> reserved = {}) : taken_(std::move(reserved)) {}

    /// `a::b/c` gives `a__b_c`, and the next time `a__b_c_2`.
    std::string take(std::string_view name);

private:
    std::set<std::string> taken_;
};

} // namespace rigsight
