// The `runWindow` of the executable without Qt, which hands over to the `rigsight-window` program.

#include "core/base/diagnostic.h"
#include "core/base/files/files.h"
#include "core/base/installation.h"
#include "widgets/shell/application.h"

#include <unistd.h>

#include <cstring>
#include <fstream>

namespace rigsight {

// Executes `rigsight-window` with this process's command line, which it parses again.
int runWindow(const std::string& /*file*/, const ReadOptions& /*options*/) {
    std::vector<std::string> words;
    std::ifstream commandLine("/proc/self/cmdline");
    for (std::string word; std::getline(commandLine, word, '\0');)
        words.push_back(word);
    std::vector<char*> arguments(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i)
        arguments[i] = words[i].data();
    const fs::path program = installationRoot() / "bin/rigsight-window";
    execv(program.c_str(), arguments.data());
    throw Failure({program.string()}, "installation-damaged",
                  std::string("the window cannot be started: ") + std::strerror(errno));
}

} // namespace rigsight
