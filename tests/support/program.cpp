#include "tests/support/program.h"

#include "core/base/text.h"

#include <sys/wait.h>

namespace rigsight {

Outcome runRigsight(const Scratch& scratch, const std::vector<std::string>& arguments) {
    const auto forShell = [](const std::string& word) { return " '" + replaceAll(word, "'", "'\\''") + "'"; };
    const Scratch streams;
    std::string command = "cd" + forShell(scratch.folder()) +
                          " && env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM" +
                          forShell(canonicalPath("/proc/self/exe").parent_path() / "rigsight");
    for (const std::string& argument : arguments)
        command += forShell(argument);
    const int status =
        std::system((command + " >" + forShell(streams / "out") + " 2>" + forShell(streams / "err")).c_str());
    return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), streams.read("out"),
            streams.read("err")};
}

} // namespace rigsight
