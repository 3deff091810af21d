#include "core/document/journal.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

namespace rigsight {
namespace {

using nlohmann::json;

constexpr int journalVersion = 1;

/// Returns an absolute path, percent-encoded as needed, since a path need not be UTF-8 but JSON must be.
std::string storedPath(const fs::path& path) {
    const std::string whole = fs::absolute(path).lexically_normal();
    return isUtf8(whole) ? replaceAll(whole, "%", "%25") : percentEncoded(whole);
}

fs::path pathIn(const json& stored) {
    return percentDecoded(stored.get<std::string>());
}

std::string dumped(const json& value) {
    return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

json storedOptions(const ReadOptions& options) {
    json stored{{"arguments", options.arguments},
                {"macro", options.macro},
                {"paths", json::array()},
                {"folders", json::object()}};
    for (const fs::path& path : options.searchPaths)
        stored["paths"].push_back(storedPath(path));
    for (const auto& [name, path] : options.folders)
        stored["folders"][name] = storedPath(path);
    for (const auto& [name, path] : options.rememberedFolders)
        stored["remembered"][name] = storedPath(path);
    if (options.surroundings != ReadOptions::Surroundings::Stage)
        stored["world"] = options.surroundings == ReadOptions::Surroundings::Nothing
                              ? "none"
                              : storedPath(options.worldFile);
    return stored;
}

ReadOptions optionsIn(const json& stored) {
    ReadOptions options{.arguments = stored.at("arguments"), .macro = stored.at("macro")};
    for (const json& path : stored.at("paths"))
        options.searchPaths.push_back(pathIn(path));
    for (const auto& [name, path] : stored.at("folders").items())
        options.folders[name] = pathIn(path);
    const json remembered = stored.value("remembered", json::object());
    for (const auto& [name, path] : remembered.items())
        options.rememberedFolders[name] = pathIn(path);
    if (stored.value("world", "") == "none") {
        options.surroundings = ReadOptions::Surroundings::Nothing;
    } else if (stored.contains("world")) {
        options.surroundings = ReadOptions::Surroundings::WorldFile;
        options.worldFile = pathIn(stored["world"]);
    }
    return options;
}

} // namespace

std::string journalOf(const Document& document, const SourceSet& typed) {
    json texts = json::array();
    for (const FileId id : typed.modifiedFiles()) {
        const SourceFile& file = document.sources().file(id);
        texts.push_back({{"path", storedPath(file.path())},
                         {"encoding", file.encoding().charset},
                         {"byte_order_mark", file.encoding().byteOrderMark},
                         {"saved", typed.savedFile(id).text()},
                         {"edited", file.text()}});
        if (typed.file(id).text() != file.text())
            texts.back()["typed"] = typed.file(id).text();
    }
    // If an edit created a project that has since been saved, no unsaved text mentions it, so it must be
    // recorded as the file to open.
    const fs::path opened = isFile(document.entryFile()) ? document.entryFile() : document.file();
    return dumped({{"version", journalVersion},
                   {"file", storedPath(opened)},
                   {"options", storedOptions(document.options())},
                   {"texts", texts}});
}

Journal readJournal(const fs::path& file) {
    return parseJournal(readFile(file), file);
}

Journal parseJournal(const std::string& journalText, const fs::path& file) try {
    const json stored = json::parse(journalText);
    if (stored.at("version") != journalVersion)
        throw Failure({file.string()}, "version-unknown",
                      "these unsaved edits were kept by a newer Rigsight");
    Journal journal{pathIn(stored.at("file")), optionsIn(stored.at("options"))};
    for (const json& text : stored.at("texts")) {

        const std::string edited = text.at("edited");
        journal.texts.push_back({pathIn(text.at("path")),
                                 {text.at("encoding"), text.at("byte_order_mark")},
                                 text.at("saved"),
                                 edited,
                                 text.value("typed", edited)});
    }
    return journal;
} catch (const json::exception&) {
    throw Failure({file.string()}, "file-unreadable", "this record of unsaved edits is damaged");
}

Document documentOf(const Journal& journal, const std::shared_ptr<Assets>& assets) {
    SourceSet sources;
    Edit recovery{"Recover"};
    for (const Journal::Text& text : journal.texts) {
        const FileId id = sources.create(text.path, text.encoding);
        sources.acceptDisk(id, {text.saved, text.encoding});
        sources.replaceText(id, text.saved);
        if (text.edited != text.saved)
            recovery.splices.push_back(minimalSplice(sources, id, text.edited));
    }
    try {
        Document document(journal.file, journal.options, assets, sources);
        document.apply(recovery);
        return document;
    } catch (const Failure&) {
        // The saved text may be unreadable. The recovery then cannot be undone.
        applyEdit(sources, recovery);
        return {journal.file, journal.options, assets, std::move(sources)};
    }
}

std::string jsonOf(const ReadOptions& options) {
    return dumped(storedOptions(options));
}

ReadOptions optionsFromJson(const std::string& text) try {
    return optionsIn(json::parse(text));
} catch (const json::exception&) {
    return {};
}

} // namespace rigsight
