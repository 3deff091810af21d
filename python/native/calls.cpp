#include "python/native/calls.h"

#include "core/base/files/folders.h"

#include <unistd.h>

#include <csignal>
#include <fstream>
#include <set>
#include <thread>

namespace rigsight {
namespace {

/// Cancels a job on SIGINT, and passes the signal on to Python. Only the main thread may handle signals
/// there.
class InterruptWatch {
public:
    explicit InterruptWatch(Job& job) {
        struct sigaction action{};
        if (::gettid() != ::getpid() || ::sigaction(SIGINT, nullptr, &action) != 0 ||
            (action.sa_flags & SA_SIGINFO) != 0 || action.sa_handler == SIG_DFL ||
            action.sa_handler == SIG_IGN)
            return;
        pythons = action;
        watched = &job;
        isWatching_ = true;
        action.sa_handler = [](int signal) {
            pythons.sa_handler(signal);
            if (Job* running = watched)
                running->cancelled = true;
        };
        ::sigaction(SIGINT, &action, nullptr);
    }
    ~InterruptWatch() {
        if (!isWatching_)
            return;
        ::sigaction(SIGINT, &pythons, nullptr);
        watched = nullptr;
    }
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;

private:
    static inline struct sigaction pythons{};
    static inline std::atomic<Job*> watched = nullptr;
    bool isWatching_ = false;
};

/// Guarded by the GIL.
struct RunningJobs {
    std::set<Job*> jobs;
    bool isExiting = false;
};

RunningJobs& runningJobs() {
    static RunningJobs running;
    return running;
}

void endJobsAtExit() {
    runningJobs().isExiting = true;
    for (Job* job : runningJobs().jobs)
        job->cancelled = true;
    while (!runningJobs().jobs.empty())
        py::module_::import("time").attr("sleep")(0.001);
}

bool isAnotherThreadRunning() {
    return std::ranges::any_of(entriesOf("/proc/self/task"), [](const fs::path& task) {
        std::string status;
        std::getline(std::ifstream(task / "stat"), status);
        return task.filename() != std::to_string(::gettid()) && status.find(") R ") != std::string::npos;
    });
}

/// oneTBB's workers look for more work for a moment after a loop. A child that is forked then could inherit a
/// lock that they hold.
void waitForIdleWorkers() {
    for (int milliseconds = 0; milliseconds < 100 && isAnotherThreadRunning(); ++milliseconds)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

py::object problemAs(const char* type, const Diagnostic& problem) {
    return py::module_::import("rigsight._problems")
        .attr(type)(pythonText(problem.message), problem.code, pythonText(problem.where.file),
                    problem.where.line);
}

void translate(std::exception_ptr thrown) try {
    std::rethrow_exception(std::move(thrown));
} catch (const py::error_already_set&) {
    throw;
} catch (const py::builtin_exception&) {
    throw;
} catch (const std::bad_alloc&) {
    throw;
} catch (const std::exception& error) {
    const py::object raised = problemAs("Error", diagnosticOf(error));
    PyErr_SetObject(py::type::of(raised).ptr(), raised.ptr());
}

} // namespace

PythonJob::PythonJob() {
    if (runningJobs().isExiting && ::gettid() != ::getpid()) {
        PyErr_SetNone(PyExc_SystemExit);
        throw py::error_already_set();
    }
    runningJobs().jobs.insert(this);
}

PythonJob::~PythonJob() {
    runningJobs().jobs.erase(this);
}

void runInterruptibly(const std::function<void()>& work) {
    while (true)
        try {
            PythonJob job;
            const py::gil_scoped_release released;
            const InterruptWatch watch(job);
            const JobScope scope(job);
            return work();
        } catch (const Cancelled&) {
            if (PyErr_CheckSignals() != 0)
                throw py::error_already_set();
        }
}

py::str pythonText(std::string_view text) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is passed too
    return py::reinterpret_steal<py::str>(PyUnicode_DecodeFSDefaultAndSize(text.data(), std::ssize(text)));
}

py::object pythonOf(const Json& json) {
    return py::module_::import("json").attr("loads")(textOf(json));
}

void warnOf(const Diagnostics& problems) {
    for (const Diagnostic& problem : problems)
        if (problem.severity != Severity::Note)
            py::module_::import("warnings")
                .attr("warn")(problemAs("ProblemWarning", problem), py::arg("stacklevel") = 2);
}

void setUpCalls(py::module_& module) {
    py::register_local_exception_translator(translate);
    const auto setThreads = [](int count) {
        static ThreadLimit limit(0);
        limit = ThreadLimit(count);
    };
    module.def("set_threads", setThreads, py::arg("count"));
    py::module_::import("atexit").attr("register")(py::cpp_function(endJobsAtExit));
    // A forked child has none of the other threads.
    py::module_::import("os").attr("register_at_fork")(py::arg("before") =
                                                           py::cpp_function(waitForIdleWorkers),
                                                       py::arg("after_in_child") = py::cpp_function([=] {
                                                           setThreads(1);
                                                           runningJobs().jobs.clear();
                                                       }));
}

} // namespace rigsight
