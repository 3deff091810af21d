#pragma once

#include "app/verb.h"
#include "core/document/document.h"
#include "core/model/target.h"

namespace rigsight {

/// The arguments that every verb which reads a model takes.
class ModelArguments {
public:
    /// FILE, then the verb's `own` options, then `--path`, `--arg`, `--macro` and `--world`.
    std::vector<Option> around(std::vector<Option> own, bool fileRequired = true);

    const std::string& file() const { return file_; }
    ReadOptions readOptions() const;

    /// With its meshes, and on the stage where it has no world.
    Document openToRender() const;
    /// Only the text: enough to edit and export.
    Document openText() const;

private:
    std::string file_;
    std::vector<std::string> paths_;
    std::vector<std::string> arguments_;
    std::string world_;
    std::string macro_;
};

/// `--target`, into `name`.
Option targetOption(std::string& name);
/// The one that was named, or else that of the files.
const Target& targetOf(const std::string& name, const Document& document);

/// Splits `NAME=VALUE`. Throws UsageError, saying that `form` was expected.
std::pair<std::string, std::string> splitAssignment(const std::string& text, std::string_view form);

/// The problem with the flag or verb that mends it, which `core` does not know.
Diagnostic withFlags(Diagnostic problem);

/// Prints the problems on standard error. Returns `BadInput` when one is an error.
ExitStatus report(const Diagnostics& problems);

} // namespace rigsight
