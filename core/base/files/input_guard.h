#pragma once

// Keeps a command from overwriting its own input files.

#include <filesystem>

namespace rigsight {

/// While an InputGuard exists, no file that this process uses as an input can be overwritten. It is for
/// commands whose output option could name a texture, a photo or the model itself.
class InputGuard {
public:
    InputGuard();
    ~InputGuard();
    InputGuard(const InputGuard&) = delete;
    InputGuard& operator=(const InputGuard&) = delete;
};

/// Registers a file as an input. Reading does so automatically; call this for an input that is only listed
/// and may never be read.
void noteInput(const std::filesystem::path& file);
/// Throws Failure when an InputGuard exists and `output` is one of the registered inputs.
void refuseIfInput(const std::filesystem::path& output);

} // namespace rigsight
