#pragma once

// The command-line arguments shared by the verbs that read a model, and helpers that report problems.

#include "app/command_line.h"
#include "core/document/document.h"
#include "core/model/target.h"

namespace rigsight {

/// FILE and the options that control how it is read.
class ModelArguments {
public:
    /// Returns FILE, then the verb's `own` options, then `--path`, `--arg`, `--macro` and `--world`.
    std::vector<Option> around(std::vector<Option> own, bool fileRequired = true);

    const std::string& file() const { return file_; }
    ReadOptions readOptions() const;

    /// Opens the file with its meshes. A model without a world is placed on the bundled stage.
    Document openToRender() const;
    /// Opens the file without its meshes, which is enough for editing and exporting.
    Document openText() const;

private:
    std::string file_;
    std::vector<std::string> paths_;
    std::vector<std::string> arguments_;
    std::string world_;
    std::string macro_;
};

/// Returns the `--target` option, which stores its value in `name`.
Option targetOption(std::string& name);
/// Returns the target called `name` or, if that is empty, the one that the files are written for.
const Target& targetOf(const std::string& name, const Document& document);

/// Splits `NAME=VALUE`. Throws UsageError, saying that `form` was expected.
std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view form);

/// Appends to the message the flag or verb that fixes the problem, since `core` knows nothing of the command
/// line.
Diagnostic withFlags(Diagnostic problem);

/// Prints the problems on standard error. Returns `BadInput` when one is an error.
ExitStatus report(const Diagnostics& problems);

} // namespace rigsight
