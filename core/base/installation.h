#pragma once

#include <filesystem>
#include <string_view>

namespace rigsight {

std::string_view programVersion();

/// The folder of bundled models, found from the running program's own place.
std::filesystem::path bundledModels();
std::filesystem::path bundledPresets();

/// Where the user's own presets are kept; empty when the user has no home.
std::filesystem::path userPresets();

/// The model that opens when the user names none.
std::filesystem::path sampleRover();

} // namespace rigsight
