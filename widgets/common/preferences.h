// What the window keeps from one run to the next. Verbs do not read it.
#pragma once

#include <QVariant>

#include <filesystem>
#include <string>

namespace rigsight {

struct MissingFolder;
struct ReadOptions;

QVariant preference(const QString& key, const QVariant& fallback = {});
void setPreference(const QString& key, const QVariant& value);

/// The newest first, and only those that still exist.
QStringList recentFiles();
void noteRecentFile(const std::string& file);

/// A package or model is remembered for every file, and any other folder for `file` alone.
void rememberFolder(const std::string& file, const MissingFolder& missing,
                    const std::filesystem::path& folder);
void rememberOptions(const std::string& file, const ReadOptions& options);
/// `given`, with whatever it leaves open taken from what was remembered for the file.
ReadOptions withRemembered(const std::string& file, ReadOptions given);

} // namespace rigsight
