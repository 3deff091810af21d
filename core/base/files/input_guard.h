#pragma once

#include <filesystem>

namespace rigsight {

/// While it lives, no file that this process uses as an input can be written over. It is for commands whose
/// output option could name a texture, a photo or the model itself.
class InputGuard {
public:
    InputGuard();
    ~InputGuard();
    InputGuard(const InputGuard&) = delete;
    InputGuard& operator=(const InputGuard&) = delete;
};

/// Reading a file notes it. Call this for an input that is only listed, and may never be read.
void noteInput(const std::filesystem::path& file);
/// Throws Failure when a guard lives and `output` is one of the inputs.
void refuseIfInput(const std::filesystem::path& output);

} // namespace rigsight
