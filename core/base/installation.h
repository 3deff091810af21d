#pragma once

// The program's version, and the locations of its installed files and of the user's own folders.

#include <filesystem>
#include <string_view>

namespace rigsight {

std::string_view programVersion();

/// The folder that holds `bin`, `lib` and `share`. It is found from the path of the executable or shared
/// library that this code is linked into.
std::filesystem::path installationRoot();
/// The folder of bundled models.
std::filesystem::path bundledModels();
std::filesystem::path bundledPresets();
/// The folder with the header for sensor plugins and a plugin template.
std::filesystem::path bundledSdk();
/// The manual's first page, in Markdown.
std::filesystem::path bundledManual();

/// Where the user's own presets are kept; empty when the user has no home.
std::filesystem::path userPresets();
/// Where the user's own sensor plugins are kept; empty when the user has no home.
std::filesystem::path userPlugins();
/// Where Rigsight keeps what it needs to recover from a crash; empty when the user has no home.
std::filesystem::path userState();

} // namespace rigsight
