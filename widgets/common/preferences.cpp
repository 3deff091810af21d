#include "widgets/common/preferences.h"

#include "core/document/journal.h"
#include "core/document/missing_folders.h"
#include "widgets/common/text.h"

#include <QFileInfo>
#include <QSettings>

namespace rigsight {
namespace {

struct Remembered {
    QString file; ///< Empty if the entry applies to every file.
    QString name;
    QString folder;
};

std::vector<Remembered> readRemembered(QSettings& settings) {
    std::vector<Remembered> entries;
    for (int i = 0, count = settings.beginReadArray("folders"); i < count; ++i) {
        settings.setArrayIndex(i);
        entries.push_back({settings.value("file").toString(), settings.value("name").toString(),
                           settings.value("folder").toString()});
    }
    settings.endArray();
    return entries;
}

} // namespace

QVariant preference(const QString& key, const QVariant& fallback) {
    return QSettings("rigsight", "rigsight").value(key, fallback);
}

void setPreference(const QString& key, const QVariant& value) {
    QSettings settings("rigsight", "rigsight");
    settings.setValue("version", 1);
    settings.setValue(key, value);
}

QStringList recentFiles() {
    QStringList files = preference("recent").toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void noteRecentFile(const std::string& file) {
    constexpr int mostFiles = 10;
    QStringList files = preference("recent").toStringList();
    files.prepend(qt(fs::absolute(file).lexically_normal().string()));
    files.removeDuplicates();
    setPreference("recent", files.mid(0, mostFiles));
}

void rememberFolder(const std::string& file, const MissingFolder& missing, const fs::path& folder) {
    QSettings settings("rigsight", "rigsight");
    std::vector<Remembered> entries = readRemembered(settings);
    const Remembered added{missing.isPackage ? "" : qt(canonicalPath(file).string()), qt(missing.name),
                           qt(folder.string())};
    std::erase_if(entries, [&](const Remembered& entry) {
        return entry.file == added.file && entry.name == added.name;
    });
    entries.push_back(added);
    settings.setValue("version", 1);
    settings.beginWriteArray("folders");
    for (int i = 0; const Remembered& entry : entries) {
        settings.setArrayIndex(i++);
        settings.setValue("file", entry.file);
        settings.setValue("name", entry.name);
        settings.setValue("folder", entry.folder);
    }
    settings.endArray();
}

void rememberOptions(const std::string& file, const ReadOptions& options) {
    QVariantMap all = preference("options").toMap();
    all[qt(canonicalPath(file).string())] = qt(jsonOf(options));
    setPreference("options", all);
}

ReadOptions withRemembered(const std::string& file, ReadOptions given) {
    const QString path = qt(canonicalPath(file).string());
    ReadOptions kept = optionsFromJson(preference("options").toMap().value(path).toString().toStdString());
    given.arguments.merge(kept.arguments);
    given.macro = given.macro.empty() ? kept.macro : given.macro;
    for (const fs::path& folder : kept.searchPaths)
        if (std::ranges::count(given.searchPaths, canonicalPath(folder), canonicalPath) == 0)
            given.searchPaths.push_back(folder);
    if (given.surroundings == ReadOptions::Surroundings::Stage &&
        (kept.worldFile.empty() || isFile(kept.worldFile))) {
        given.surroundings = kept.surroundings;
        given.worldFile = kept.worldFile;
    }
    QSettings settings("rigsight", "rigsight");

    for (const Remembered& entry : readRemembered(settings))
        if (entry.file.isEmpty() || entry.file == path)
            given.rememberedFolders[entry.name.toStdString()] = entry.folder.toStdString();
    return given;
}

} // namespace rigsight
