#pragma once

// The window's settings that persist between runs. The command-line verbs do not read them.

#include <QVariant>

#include <filesystem>
#include <string>

namespace rigsight {

struct MissingFolder;
struct ReadOptions;

QVariant preference(const QString& key, const QVariant& fallback = {});
void setPreference(const QString& key, const QVariant& value);

/// Returns the recently opened files that still exist, newest first.
QStringList recentFiles();
void noteRecentFile(const std::string& file);

/// Remembers where the user located a missing folder. A package's or model's folder applies to every file;
/// any other folder applies only to `file`.
void rememberFolder(const std::string& file, const MissingFolder& missing,
                    const std::filesystem::path& folder);
void rememberOptions(const std::string& file, const ReadOptions& options);
/// Returns `given`, with its unset options filled in from those remembered for `file`.
ReadOptions withRemembered(const std::string& file, ReadOptions given);

} // namespace rigsight
