#include "core/base/threads/run_program.h"

#include "core/base/files/files.h"
#include "core/base/text.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace rigsight {

ProcessResult runProgram(const std::vector<std::string>& words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        return {false, std::generic_category().message(errno)};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t child = 0;
    const int error = ::posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    ::close(ends[1]);

    std::string output = error == 0 ? "" : std::generic_category().message(error);
    std::array<char, 4096> piece{};
    for (ssize_t got = 1; got > 0 || (got < 0 && errno == EINTR);) {
        got = ::read(ends[0], piece.data(), piece.size());
        output.append(piece.data(), static_cast<size_t>(std::max<ssize_t>(got, 0)));
    }
    ::close(ends[0]);
    int status = 1;
    return {error == 0 && ::waitpid(child, &status, 0) == child && status == 0, output};
}

bool isOnPath(const std::string& program) {
    const char* path = std::getenv("PATH");
    return path && std::ranges::any_of(split(path, ':'), [&](std::string_view folder) {
               return isFile(fs::path(folder) / program);
           });
}

std::string shellQuoted(const std::string& word) {
    return "'" + replaceAll(word, "'", "'\\''") + "'";
}

} // namespace rigsight
