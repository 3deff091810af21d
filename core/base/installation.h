#pragma once

#include <filesystem>
#include <string_view>

namespace rigsight {

std::string_view programVersion();

/// The folder that holds `bin`, `lib` and `share`. It is found from the program, or from the shared library,
/// that this code is linked into.
std::filesystem::path installationRoot();
/// The folder of bundled models.
std::filesystem::path bundledModels();
std::filesystem::path bundledPresets();
/// The header for sensor plugins, and the template of one.
std::filesystem::path bundledSdk();
/// The manual's first page, in Markdown.
std::filesystem::path bundledManual();

/// Where the user's own presets are kept; empty when the user has no home.
std::filesystem::path userPresets();
/// The same for sensor plugins.
std::filesystem::path userPlugins();
/// Where Rigsight keeps what it needs to recover from a crash; empty when the user has no home.
std::filesystem::path userState();

} // namespace rigsight
