#pragma once

// Calls from Python into `core`: the GIL, Ctrl-C, errors, warnings and forks.

#include "core/base/diagnostic.h"
#include "core/base/threads/parallel.h"
#include "core/text/json.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace rigsight {

namespace py = pybind11;

/// A job that may release the GIL. Python kills a daemon thread that asks for the GIL back while it exits,
/// which C++ cannot survive. So at exit every job is cancelled and waited for, and a daemon thread that
/// starts another gets SystemExit.
class PythonJob : public Job {
public:
    PythonJob();
    ~PythonJob();
    PythonJob(const PythonJob&) = delete;
    PythonJob& operator=(const PythonJob&) = delete;
};

/// Runs `work` without the GIL. On the main thread, Ctrl-C cancels it and runs Python's signal handlers. If
/// none raises, `work` starts again, so it must be repeatable.
void runInterruptibly(const std::function<void()>& work);

template <typename Work>
auto withoutGil(const Work& work) {
    std::optional<decltype(work())> result;
    runInterruptibly([&] { result.emplace(work()); });
    return std::move(*result); // NOLINT(bugprone-unchecked-optional-access): it was set, or the call threw
}

/// Decodes text as Python decodes a file's name, which loses no bytes.
py::str pythonText(std::string_view text);
py::object pythonOf(const Json& json);

/// Issues each warning and error as a `rigsight.ProblemWarning`.
void warnOf(const Diagnostics& problems);

/// Makes every exception of `core` a `rigsight.Error`, and makes it safe to fork.
void setUpCalls(py::module_& module);

} // namespace rigsight
