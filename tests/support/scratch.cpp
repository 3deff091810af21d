#include "tests/support/scratch.h"

#include <cstdlib>

namespace rigsight {

Scratch::Scratch() {
    std::string pattern = (fs::temp_directory_path() / "rigsight-test-XXXXXX").string();
    if (!::mkdtemp(pattern.data()))
        throw std::runtime_error("cannot make a temporary folder");
    folder_ = canonicalPath(pattern);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

fs::path Scratch::write(const std::string& name, std::string_view bytes) const {
    createFolder((folder_ / name).parent_path());
    writeFile(folder_ / name, bytes);
    return folder_ / name;
}

Variable::Variable(std::string name, const std::string& value) : name_(std::move(name)) {
    if (const char* old = std::getenv(name_.c_str()))
        old_ = old;
    ::setenv(name_.c_str(), value.c_str(), 1);
}

Variable::~Variable() {
    if (old_)
        ::setenv(name_.c_str(), old_->c_str(), 1);
    else
        ::unsetenv(name_.c_str());
}

fs::path projectFolder() {
    return RIGSIGHT_SOURCE_DIR;
}

void expectManualPage(const std::string& name, const std::string& text) {
    const fs::path file = projectFolder() / "docs" / name;
    if (std::getenv("RIGSIGHT_WRITE_DOCS"))
        writeFile(file, text);
    EXPECT_EQ(readFile(file), text);
}

Diagnostic failureOf(const std::function<void()>& job) {
    try {
        job();
    } catch (const Failure& failure) {
        return failure.diagnostic();
    }
    ADD_FAILURE() << "no Failure was thrown";
    return {};
}

std::vector<std::string> textsOf(const Diagnostics& problems) {
    std::vector<std::string> texts;
    for (Diagnostic problem : problems) {
        problem.where.file = fs::path(problem.where.file).filename();
        texts.push_back(problem.text());
    }
    return texts;
}

} // namespace rigsight
