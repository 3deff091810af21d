#include "app/interruption.h"

#include <csignal>

namespace rigsight {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void noteInterruption(int signal) {
    interrupted = 1;
    std::signal(signal, SIG_DFL);
}

} // namespace

void catchInterruption() {
    std::signal(SIGINT, noteInterruption);
    std::signal(SIGTERM, noteInterruption);
}

bool isInterrupted() {
    return interrupted != 0;
}

} // namespace rigsight
