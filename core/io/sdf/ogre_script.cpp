#include "core/io/sdf/ogre_script.h"

#include "core/base/files/folders.h"
#include "core/base/text.h"
#include "core/text/encoding.h"

#include <fmt/format.h>

#include <algorithm>

namespace rigsight {
namespace {

using OgreStatement = OgreDefinition::Statement;

std::vector<OgreStatement> ogreStatementsIn(std::string_view text) {
    std::vector<OgreStatement> statements(1);
    for (int line = 1; !text.empty();) {
        size_t length = 1;
        std::string_view word;
        if (text.starts_with("//")) {
            length = text.find('\n');
        } else if (text.starts_with("/*")) {
            length = std::min(text.find("*/", 2), text.size()) + 2;
        } else if (text.starts_with('"')) {
            word = text.substr(1, text.find_first_of("\"\n", 1) - 1);
            length = word.size() + 2;
        } else if (!isSpace(text.front())) {
            length = std::max<size_t>(1, text.find_first_of(" \t\r\n{}"));
            word = text.substr(0, length);
        }
        const bool isBrace = word == "{" || word == "}";
        if ((isBrace || text.starts_with('\n')) && !statements.back().words.empty())
            statements.emplace_back();
        if (!word.empty()) {
            statements.back().words.emplace_back(word);
            statements.back().line = line;
        }
        if (isBrace)
            statements.emplace_back();
        line += static_cast<int>(std::ranges::count(text.substr(0, length), '\n'));
        text.remove_prefix(std::min(length, text.size()));
    }
    std::erase_if(statements, [](const OgreStatement& statement) { return statement.words.empty(); });
    return statements;
}

/// Starts a definition from a heading such as `material Child : Parent` or `abstract pass Base`.
OgreDefinition definitionHeaded(const OgreStatement& heading, const fs::path& file) {
    std::vector<std::string> words = heading.words;
    if (words.front() == "abstract")
        words.erase(words.begin());
    const bool inherits = words.size() > 2 && (words[1].ends_with(':') || words[2].starts_with(':'));
    words.resize(std::max<size_t>(words.size(), 2));
    return {file, words[0], words[1].substr(0, words[1].find_last_not_of(':') + 1),
            inherits ? words.back().substr(words.back().starts_with(':') ? 1 : 0) : ""};
}

void addOgreScript(const fs::path& file, std::vector<OgreDefinition>& definitions) {
    constexpr size_t mostBytes = size_t{64} << 20U;
    const size_t first = definitions.size();
    int depth = 0;
    for (OgreStatement& statement :
         ogreStatementsIn(encodeText(decodeText(readFile(file, mostBytes), file).text, {}))) {
        const std::string& word = statement.words.front();
        // OGRE tolerates a missing brace, so `material` starts a new definition at any depth.
        if ((depth == 0 && word != "{" && word != "}") ||
            (word == "material" && statement.words.size() > 1)) {
            definitions.push_back(definitionHeaded(statement, file));
            depth = 0;
        }
        depth = std::max(0, depth + (word == "{") - (word == "}"));
        if (definitions.size() > first)
            definitions.back().statements.push_back(std::move(statement));
    }
}

} // namespace

std::string OgreDefinition::text() const {
    std::string result;
    size_t depth = 0;
    for (const Statement& statement : statements) {
        depth -= statement.words.front() == "}" && depth > 0 ? 1 : 0;
        std::vector<std::string> words = statement.words;
        for (std::string& word : words)
            word = word.find(' ') == std::string::npos ? word : fmt::format("\"{}\"", word);
        result += std::string(2 * depth, ' ') + join(words, " ") + "\n";
        depth += statement.words.front() == "{" ? 1 : 0;
    }
    return result;
}

std::vector<OgreDefinition> ogreDefinitionsAt(const std::vector<fs::path>& places) {
    std::vector<OgreDefinition> definitions;
    for (const fs::path& place : places)
        for (const fs::path& file : isFolder(place) ? entriesOf(place) : std::vector{place})
            if ((file.extension() == ".material" || file.extension() == ".program") && isFile(file))
                addOgreScript(file, definitions);
    return definitions;
}

std::vector<fs::path> ogreTextureFolders(const std::vector<fs::path>& places) {
    std::vector<fs::path> folders;
    for (const fs::path& place : places) {
        const fs::path folder = isFolder(place) ? place : place.parent_path();
        folders.insert(folders.end(), {folder, folder / "../textures"});
    }
    return folders;
}

} // namespace rigsight
