#pragma once

#include <filesystem>
#include <string_view>

namespace rigsight {

std::string_view programVersion();

/// The folder of bundled models, found from the running program's own place.
std::filesystem::path bundledModels();
/// The model that opens when the user names none.
std::filesystem::path sampleRover();

} // namespace rigsight
