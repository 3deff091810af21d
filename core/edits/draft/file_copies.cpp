#include "core/edits/draft/file_copies.h"

#include "core/base/text.h"
#include "core/edits/project/project_edits.h"
#include "core/io/project/project_reader.h"
#include "core/resources/installed.h"
#include "core/resources/resource_finder.h"
#include "core/text/xml/xml_parser.h"
#include "core/text/xml/xml_printer.h"
#include "core/xacro/xacro.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigsight {
namespace {

/// Returns a URI for `target`, relative to its package if it has one, so that it works on other machines too.
std::string durableUri(const fs::path& target, bool inXacro) {
    const fs::path whole = canonicalPath(target);
    for (fs::path around = whole; around.has_relative_path(); around = around.parent_path()) {
        if (!isFile(around / "package.xml"))
            continue;
        const std::string package = nameInManifest(around / "package.xml");
        return (inXacro ? "$(find " + package + ")" : "package://" + package) +
               whole.string().substr(around.string().size());
    }
    return whole;
}

bool isRelativePath(std::string_view text) {
    return !text.empty() && text.front() != '/' && text.front() != '$' &&
           text.find("://") == std::string_view::npos;
}

/// Returns the byte offsets of the file's relative paths, including those in inactive xacro branches.
std::set<size_t> relativePathStarts(const SourceSet& sources, FileId file) {
    const SourceFile& source = sources.file(file);
    std::set<size_t> starts;
    if (source.text().find('<') == std::string::npos || source.path().extension().string().starts_with(".y"))
        return starts;
    const auto note = [&](const Value& value, bool always) {
        const fs::path first = source.path().parent_path() / value.text.substr(0, value.text.find('/'));
        if (isRelativePath(value.text) && (always || isFile(first) || isFolder(first)))
            starts.insert(value.origins.front().span.range.begin);
    };
    for (const Element& root : parseXml(sources, file, {.allowFragment = true}))
        forEachElement(root, [&](const Element& element) {
            if (const Value* name = element.findAttribute("filename"); name && element.name != "plugin")
                note(*name, element.name == "xacro:include");
            if (element.name == "uri" || element.name == "filename" || element.name.ends_with("_map"))
                note(element.value, false);
        });
    for (const ByteRange path : yamlPathsIn(source.text()))
        if (isRelativePath(source.slice(path)))
            starts.insert(path.begin);
    return starts;
}

/// Returns the file's text for `destination`, after rewriting the URIs that resolve only from its own folder.
std::string relocatedText(const SourceSet& sources, const World& world, const ReadOptions& options,
                          FileId file, const fs::path& destination) {
    const SourceFile& source = sources.file(file);
    const bool inXacro = source.text().find("xacro:") != std::string::npos;
    const fs::path from = canonicalPath(source.path()).parent_path();
    const fs::path to = canonicalPath(destination).parent_path();
    if (from == to)
        return source.text();
    // The user's files may move together, so they get relative paths. Installed files stay where they are.
    const bool own = !isInstalled(source.path());
    const std::string home =
        escapeXml(own ? from.lexically_relative(to).string() : durableUri(from, inXacro), '"');
    std::map<size_t, std::pair<size_t, std::string>, std::greater<>>
        changes; // offset -> the old length and the new text
    for (const size_t start : relativePathStarts(sources, file))
        changes[start] = {0, home + "/"};
    ResourceFinder finder(options.searchPaths, options.folders, options.rememberedFolders);
    for (const auto& [uri, span, target] : world.references)
        if (span.file == file && !target.empty() && source.slice(span.range) == uri &&
            !finder.find(uri, destination))
            changes.insert({span.range.begin, {uri.size(), escapeXml(durableUri(target, inXacro), '"')}});
    std::string text = source.text();
    for (const auto& [offset, change] : changes)
        text.replace(offset, change.first, change.second);
    return replaceAll(text, "$(dirname)", own ? "$(dirname)/" + home : home);
}

/// Returns the spans that refer to `file`, in installed files or in the user's files as `installed` selects.
std::vector<Span> spansNaming(const SourceSet& sources, const World& world, const fs::path& file,
                              bool installed) {
    std::vector<Span> spans;
    for (const auto& [uri, span, target] : world.references)
        if (span.file != noFile && !target.empty() && canonicalPath(target) == canonicalPath(file) &&
            isInstalled(sources.file(span.file).path()) == installed && std::ranges::count(spans, span) == 0)
            spans.push_back(span);
    return spans;
}

} // namespace

fs::path pathForCopy(const SourceSet& sources, const fs::path& original, const fs::path& folder) {
    std::string name = original.filename();
    if (const fs::path manifest = original.parent_path() / "model.config"; isFile(manifest))
        name = UniqueFileNames().take(replaceAll(nameInManifest(manifest), " ", "_")) +
               original.extension().string();
    const size_t dot = std::min(name.find('.', 1), name.size());
    fs::path path = folder / name;
    for (int number = 2; sources.exists(path) || isFolder(path); ++number)
        path = folder / fmt::format("{}_{}{}", name.substr(0, dot), number, name.substr(dot));
    return path;
}

std::optional<fs::path> installedIncluderOf(const SourceSet& sources, const World& world,
                                            const fs::path& file) {
    const std::vector<Span> installed = spansNaming(sources, world, file, true);
    if (installed.empty() || !spansNaming(sources, world, file, false).empty())
        return std::nullopt;
    return sources.file(installed.front().file).path();
}

std::vector<Splice> splicesToCopy(SourceSet& sources, const World& world, const ReadOptions& options,
                                  const fs::path& file, const fs::path& copy) {
    const std::vector<Span> spans = spansNaming(sources, world, file, false);
    if (spans.empty())
        throw Failure({file.string()}, "edit-installed",
                      "no text that Rigsight may change names this file, so a copy would not be read");
    const FileId original = sources.idOf(file);
    std::string text = relocatedText(sources, world, options, original, copy);
    std::vector<Splice> splices{
        {{sources.create(copy, sources.file(original).encoding()), {}}, std::move(text)}};
    for (const Span& span : spans) {
        const fs::path from = canonicalPath(sources.file(span.file).path()).parent_path();
        splices.push_back({span, escapeXml(canonicalPath(copy).lexically_relative(from).string(), '"')});
    }
    return splices;
}

Document copyOfDocument(const Document& document, const fs::path& destination) {
    if (isInstalled(destination))
        throw Failure({destination.string()}, "edit-installed",
                      "the copy would be among installed files too");
    const SourceSet& old = document.sources();
    const FileId file = document.mainFile();
    const FileId project = isProjectFile(document.entryFile()) ? old.idOf(document.entryFile()) : noFile;
    if (const FileId taken = old.idOf(destination); taken != noFile && taken != file)
        throw Failure({destination.string()}, "file-exists",
                      "the model is partly read from this file, so the copy needs another name");
    // The original and its project keep their text on disk, and their unsaved edits move to the copies.
    SourceSet sources;
    const auto put = [&](const fs::path& path, const Encoding& encoding, std::string text) {
        sources.replaceText(isFile(path) ? sources.open(path) : sources.create(path, encoding),
                            std::move(text));
    };
    for (const FileId id : old.modifiedFiles())
        if (id != file && id != project)
            put(old.file(id).path(), old.file(id).encoding(), old.file(id).text());
    put(destination, old.file(file).encoding(),
        relocatedText(old, document.world(), document.options(), file, destination));
    if (project == noFile)
        return {destination, document.options(), document.assets(), std::move(sources)};
    const fs::path projectCopy = freeProjectPathFor(destination);
    put(projectCopy, {}, projectTextFor(old.file(project), destination));
    return {projectCopy, document.options(), document.assets(), std::move(sources)};
}

} // namespace rigsight
