#pragma once

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"

#include <gmock/gmock.h>

namespace rigsight {

/// A temporary folder that goes when the test ends.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const fs::path& folder() const { return folder_; }
    fs::path operator/(const std::string& name) const { return folder_ / name; }
    fs::path write(const std::string& name, std::string_view bytes) const;
    std::string read(const std::string& name) const { return readFile(folder_ / name); }

private:
    fs::path folder_;
};

/// Sets an environment variable, for this process and those that it starts, until the test ends.
class Variable {
public:
    Variable(std::string name, const std::string& value);
    ~Variable();
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

private:
    std::string name_;
    std::optional<std::string> old_;
};

fs::path projectFolder();

/// For a page of docs/ that is made from a table. With RIGSIGHT_WRITE_DOCS set, it is first written anew.
void expectManualPage(const std::string& name, const std::string& text);

/// What `job` throws. The test fails if it does not.
Diagnostic failureOf(const std::function<void()>& job);

/// Each problem as `name:line: severity: message [code]`, with no folders.
std::vector<std::string> textsOf(const Diagnostics& problems);

} // namespace rigsight
