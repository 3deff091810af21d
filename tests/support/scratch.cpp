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

fs::path projectFolder() {
    return RIGSIGHT_SOURCE_DIR;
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
