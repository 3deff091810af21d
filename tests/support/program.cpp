#include "tests/support/program.h"

#include "core/base/threads/run_program.h"

#include <sys/wait.h>

namespace rigsight {

fs::path programFile() {
    return canonicalPath("/proc/self/exe").parent_path() / "rigsight";
}

Outcome runRigsight(const Scratch& scratch, const std::vector<std::string>& arguments) {
    std::vector<std::string> words{programFile()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return runCommand(scratch, words);
}

Outcome runCommand(const Scratch& scratch, const std::vector<std::string>& words) {
    const Scratch streams;
    std::string command =
        "cd " + shellQuoted(scratch.folder()) + " && env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM";
    for (const std::string& word : words)
        command += " " + shellQuoted(word);
    const int status = std::system(
        (command + " >" + shellQuoted(streams / "out") + " 2>" + shellQuoted(streams / "err")).c_str());
    return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), streams.read("out"),
            streams.read("err")};
}

} // namespace rigsight
