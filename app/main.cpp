// The program's entry point: lists the verbs, runs the chosen one, and turns exceptions into exit statuses.

#include "app/arguments/model_arguments.h"
#include "app/command_line.h"
#include "app/verbs.h"
#include "core/base/diagnostic.h"
#include "core/base/files/files.h"

#include <malloc.h>

#include <cstdio>
#include <iostream>

namespace {

/// Stops glibc from returning large buffers to the kernel. Each frame frees and allocates the same ones, and
/// faulting them in again would cost more than some render passes.
void keepFrameBuffers() {
#if defined(__GLIBC__)
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

int run(int argc, char** argv) {
    using namespace rigsight;
    try {
        report(undoInterruptedSaves());
        const auto window = windowVerb();
        std::vector<std::unique_ptr<Verb>> verbs;
        for (const auto make :
             {infoVerb,      expandVerb,  setVerb,       addVerb,      presetsVerb,  removeVerb,  renameVerb,
              duplicateVerb, labelVerb,   heatVerb,      moveVerb,     keyframeVerb, fetchVerb,   renderVerb,
              checkVerb,     migrateVerb, exportVerb,    newVerb,      recordVerb,   mergeVerb,   playVerb,
              markerVerb,    detectVerb,  calibrateVerb, coverageVerb, roadVerb,     publishVerb, benchVerb})
            verbs.push_back(make());
        const auto parsed = parseCommandLine(argc, argv, *window, verbs);
        if (const auto* status = std::get_if<ExitStatus>(&parsed))
            return *status;
        return std::get<Verb*>(parsed)->run();
    } catch (const UsageError& error) {
        std::cerr << "rigsight: " << error.message << '\n';
        return BadUsage;
    } catch (const std::exception& error) {
        std::cerr << withFlags(diagnosticOf(error)).text() << '\n';
        return BadInput;
    }
}

} // namespace

int main(int argc, char** argv) {
    keepFrameBuffers();
    const int status = run(argc, argv);
    // Output is buffered, so a full disk may show only now.
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        std::cerr << "rigsight: error: cannot write to standard output: "
                  << std::generic_category().message(errno) << " [file-unwritable]\n";
        return rigsight::BadInput;
    }
    return status;
}
