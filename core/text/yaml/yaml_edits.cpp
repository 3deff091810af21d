#include "core/text/yaml/yaml_edits.h"

#include "core/base/text.h"
#include "core/text/yaml/yaml_reader.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <span>

namespace rigsight {
namespace {

using YamlStep = YamlPath::value_type;

YAML::Node childOf(const YAML::Node& node, const YamlStep& step) {
    return std::visit([&](const auto& key) { return node[key]; }, step);
}

bool isBlock(const YAML::Node& node) {
    return node && (node.IsMap() || node.IsSequence()) && node.Style() == YAML::EmitterStyle::Block;
}

YAML::Node changed(const YAML::Node& node, std::span<const YamlStep> path, YamlChange change,
                   const YAML::Node& value) {
    const bool here = path.size() == 1;
    const YAML::Node child = here ? value : changed(childOf(node, path[0]), path.subspan(1), change, value);
    if (const auto* key = std::get_if<std::string>(path.data())) {
        YAML::Node map = YAML::Clone(node);
        if (here && change == YamlChange::Remove)
            map.remove(*key);
        else
            map[*key] = child;
        return map;
    }
    YAML::Node list(YAML::NodeType::Sequence);
    for (size_t i = 0, at = std::get<size_t>(path[0]); i <= node.size(); ++i) {
        if (i == at && (!here || change != YamlChange::Remove))
            list.push_back(child);
        if (i < node.size() && (i != at || (here && change == YamlChange::Insert)))
            list.push_back(node[i]);
    }
    return list;
}

std::string inOneLine(YAML::Node node) {
    node.SetStyle(YAML::EmitterStyle::Flow);
    return YAML::Dump(node);
}

/// The lines of one entry of a block map or list.
struct BlockEntry {
    size_t first, end;
    size_t column; ///< The column of the entry's key or dash.
};

BlockEntry entryOf(const std::vector<std::string>& lines, const YAML::Node& holder, size_t place) {
    const YAML::Mark mark = holder.IsMap()
                                ? std::next(holder.begin(), static_cast<std::ptrdiff_t>(place))->first.Mark()
                                : holder[place].Mark();
    BlockEntry entry{static_cast<size_t>(mark.line), 0,
                     static_cast<size_t>(holder.IsMap() ? mark.column : holder.Mark().column)};
    while (holder.IsSequence() && entry.first > 0 && lines[entry.first].find('-') != entry.column)
        --entry.first;
    entry.end = entry.first + 1;
    for (size_t line = entry.end; line < lines.size(); ++line) {
        const size_t indent = lines[line].find_first_not_of(" \t\r");
        if (indent == std::string::npos || lines[line][indent] == '#')
            continue;
        if (indent < entry.column ||
            (indent == entry.column && (!holder.IsMap() || lines[line][indent] != '-')))
            break;
        entry.end = line + 1;
    }
    return entry;
}

size_t placeIn(const YAML::Node& holder, const YamlStep& step) {
    if (const auto* index = std::get_if<size_t>(&step))
        return *index;
    size_t place = 0;
    for (auto entry = holder.begin();
         entry != holder.end() && entry->first.Scalar() != std::get<std::string>(step); ++entry)
        ++place;
    return place;
}

/// Returns the comment at the end of a line, with the space before it. A `#` in quotes is not a comment.
std::string commentOn(std::vector<std::string> lines, size_t index) {
    const std::string line = lines[index];
    const std::string meaning = YAML::Dump(loadYaml(join(lines, "\n"), ""));
    for (size_t mark = line.find(" #"); mark != std::string::npos; mark = line.find(" #", mark + 1)) {
        lines[index] = line.substr(0, line.find_last_not_of(' ', mark) + 1);
        try {
            if (YAML::Dump(loadYaml(join(lines, "\n"), "")) == meaning)
                return replaceAll(line.substr(lines[index].size()), "\r", "");
        } catch (const Failure&) {
            continue;
        }
    }
    return "";
}

std::string editBlock(const std::string& text, const YAML::Node& holder, const YamlStep& step,
                      YamlChange change, const std::string& value) {
    const auto pieces = split(text, '\n');
    std::vector<std::string> lines(pieces.begin(), pieces.end());
    const size_t place = placeIn(holder, step);
    BlockEntry entry = entryOf(lines, holder, std::min(place, holder.size() - 1));
    const std::string margin(entry.column, ' ');
    std::string start = lines[entry.first].substr(0, entry.column); // may hold an enclosing list's dash
    if (place >= holder.size() || change == YamlChange::Insert) {
        entry.first = entry.end = place >= holder.size() ? entry.end : entry.first;
        start = margin;
    }
    if (change == YamlChange::Remove && start != margin && holder.size() > 1)
        lines[entryOf(lines, holder, 1).first].replace(0, entry.column,
                                                       start); // the next entry takes the dash
    const std::string comment = entry.end > entry.first ? commentOn(lines, entry.end - 1) : "";
    const auto first = lines.begin() + static_cast<std::ptrdiff_t>(entry.first);
    const auto at = lines.erase(first, first + static_cast<std::ptrdiff_t>(entry.end - entry.first));
    const std::string feed = text.find("\r\n") == std::string::npos ? "" : "\r";
    if (change != YamlChange::Remove)
        lines.insert(at, start + (holder.IsMap() ? std::get<std::string>(step) + ":" : "-") +
                             (value.starts_with('\n') ? "" : " ") +
                             replaceAll(value, "\n", feed + "\n  " + margin) + comment + feed);
    if (!feed.empty() && !lines.empty() &&
        lines.back().ends_with('\r')) { // added after a last line with no line ending
        lines.back().pop_back();
        if (lines.size() > 1 && !lines[lines.size() - 2].ends_with('\r'))
            lines[lines.size() - 2] += feed;
    }
    return join(lines, "\n");
}

std::string editBelow(const std::string& text, const YAML::Node& holder, std::span<const YamlStep> path,
                      YamlChange change, const std::string& value) {
    if (path.size() == 1)
        return editBlock(text, holder, path[0], change, value);
    const YAML::Node child = childOf(holder, path[0]);
    if (isBlock(child))
        return editBelow(text, child, path.subspan(1), change, value);
    return editBlock(text, holder, path[0], YamlChange::Set,
                     inOneLine(changed(child, path.subspan(1), change, YAML::Load(value))));
}

/// YAML ends a line at a lone CR too, but the edits count lines by LF.
std::string withLineFeeds(std::string text) {
    for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1))
        if (text[at + 1] != '\n')
            text[at] = '\n';
    return text;
}

} // namespace

std::string editYaml(const std::string& original, const YamlPath& path, YamlChange change,
                     const std::string& value) {
    const std::string text = withLineFeeds(original);
    const YAML::Node root = loadYaml(text, "");
    return isBlock(root) ? editBelow(text, root, path, change, value)
                         : inOneLine(changed(root, path, change, YAML::Load(value))) + "\n";
}

std::string moveInYaml(const std::string& original, const YamlPath& path, size_t to) {
    const std::string text = withLineFeeds(original);
    YAML::Node list = loadYaml(text, "");
    for (const YamlStep& step : std::span(path).first(path.size() - 1))
        list.reset(childOf(list, step));
    const size_t from = std::get<size_t>(path.back());
    if (!isBlock(list)) {
        YamlPath target = path;
        target.back() = to;
        return editYaml(editYaml(text, path, YamlChange::Remove), target, YamlChange::Insert,
                        YAML::Dump(list[from]));
    }
    const bool ends = text.ends_with('\n');
    const std::string feed = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
    const std::string whole = ends ? text : text + feed;
    const auto pieces = split(whole, '\n');
    std::vector<std::string> lines(pieces.begin(), pieces.end());
    const auto firstOf = [&](size_t place) {
        size_t first = entryOf(lines, list, place).first;
        while (first > 0 && trim(lines[first - 1]).starts_with('#'))
            --first;
        return lines.begin() + static_cast<std::ptrdiff_t>(first);
    };
    const auto endOf = [&](size_t place) {
        return lines.begin() + static_cast<std::ptrdiff_t>(entryOf(lines, list, place).end);
    };
    if (to < from)
        std::rotate(firstOf(to), firstOf(from), endOf(from));
    else
        std::rotate(firstOf(from), endOf(from), endOf(to));
    return join(lines, "\n").substr(0, text.size());
}

} // namespace rigsight
