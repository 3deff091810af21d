#include "core/datasets/recording/slurm.h"

#include "core/base/text.h"
#include "core/base/threads/run_program.h"

#include "core/datasets/recording/plan.h"
#include "core/datasets/recording/recorder.h"
#include "core/edits/project/project_edits.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

/// Returns a shell script that runs rigsight. It starts in the user's working directory, so that relative
/// paths stay valid.
std::string scriptOf(const std::vector<std::string>& arguments, const std::string& more) {
    std::string script = fmt::format("#!/bin/sh\ncd {} || exit 1\nexec {}", shellQuoted(fs::current_path()),
                                     shellQuoted(canonicalPath("/proc/self/exe").parent_path() / "rigsight"));
    for (const std::string& argument : arguments)
        script += " " + shellQuoted(argument);
    return script + more + "\n";
}

std::string taskScriptOf(const RecordingPlan& plan, const SlurmRequest& request, const fs::path& work) {
    const ReadOptions& options = plan.document().options();
    std::vector<std::string> words{"record", fs::absolute(plan.document().entryFile()), "--resume"};
    const auto add = [&](const char* flag, const std::string& value) {
        words.insert(words.end(), {flag, value});
    };
    for (const fs::path& path : options.searchPaths)
        add("--path", path);
    for (const auto& [name, path] : optionsInForce(plan.document()).folders)
        add("--path", name + "=" + path.string());
    for (const auto& [name, value] : options.arguments)
        add("--arg", fmt::format("{}={}", name, value));
    if (!options.macro.empty())
        add("--macro", options.macro);
    if (options.surroundings != ReadOptions::Surroundings::Stage)
        add("--world",
            options.surroundings == ReadOptions::Surroundings::Nothing ? "none" : options.worldFile.string());
    for (const auto& [path, value] : request.changes)
        add("--set", path + "=" + value.value_or(""));
    if (request.threads > 0)
        add("--threads", std::to_string(request.threads));
    return scriptOf(words,
                    fmt::format(R"( --out {}/"$SLURM_ARRAY_TASK_ID" --shard "$SLURM_ARRAY_TASK_ID/{}")",
                                shellQuoted(work), request.shards));
}

/// Submits a script with sbatch, and returns the job id.
std::string submitJob(const fs::path& work, const SlurmRequest& request, const std::vector<std::string>& own,
                      const std::string& script) {
    std::vector<std::string> words{"sbatch", "--parsable", "--chdir=" + work.string()};
    words.insert(words.end(), request.options.begin(), request.options.end());
    words.insert(words.end(), own.begin(), own.end());
    words.push_back(work / script);
    const ProcessResult result = runProgram(words);
    const std::string_view output = trim(result.output);
    const std::string_view last = output.substr(output.rfind('\n') + 1);
    std::string number(last.substr(0, last.find_first_not_of("0123456789")));
    if (!result.succeeded || number.empty())
        throw Failure({}, "slurm-refused", "Slurm did not take the job: " + replaceAll(output, "\n", "; "));
    return number;
}

/// Prepares to resubmit. Throws Failure if earlier jobs are still active, because two tasks must not write
/// one shard. Cancels a pending merge, which would wait for ever.
void retireEarlierJobs(const fs::path& work) {
    const std::string noted = isFile(work / "jobs") ? readFile(work / "jobs") : "";
    const std::vector<std::string_view> jobs = splitWords(noted);
    const auto statesOf = [](std::string_view job) {
        const ProcessResult result =
            runProgram({"squeue", "--noheader", "--format=%j %T", "--jobs=" + std::string(job)});
        return result.succeeded && result.output.find("rigsight") != std::string::npos ? result.output : "";
    };
    for (size_t i = 0; i < jobs.size(); ++i) {
        const std::string states = statesOf(jobs[i]);
        if (states.find(i == 0 ? "rigsight" : "RUNNING") != std::string::npos)
            throw Failure(
                {work.string()}, "folder-busy",
                fmt::format("Slurm's job {} is still at work on this recording; wait for it, or cancel it",
                            jobs[i]));
        if (!states.empty())
            runProgram({"scancel", std::string(jobs[i])});
    }
}

std::vector<std::string> unfinishedShards(const fs::path& work, uint64_t count) {
    std::vector<std::string> unfinished;
    for (uint64_t index = 0; index < count; ++index)
        if (const fs::path file = Manifest::fileIn(work / std::to_string(index));
            !isFile(file) || !Manifest(file).isComplete())
            unfinished.push_back(std::to_string(index));
    return unfinished;
}

/// Returns the folder, beside the dataset's own, that holds its shards, scripts and logs.
fs::path shardsFolderOf(const fs::path& folder) {
    const fs::path own = fs::absolute(folder).lexically_normal();
    return (own.has_filename() ? own : own.parent_path()).string() + ".shards";
}

} // namespace

fs::path slurmPlanOf(const fs::path& folder) {
    return shardsFolderOf(folder) / "plan.json";
}

std::string submitToSlurm(const RecordingPlan& plan, const SlurmRequest& request) {
    if (!isOnPath("sbatch"))
        throw Failure({}, "slurm-missing",
                      "there is no sbatch on the PATH; run this on a login node of the cluster");
    if (plan.document().isModified())
        throw Failure({plan.document().file().string()}, "file-unsaved",
                      "the cluster reads the files from the disk, so save them first");
    const fs::path work = shardsFolderOf(request.folder);
    const Manifest manifest(plan, Shard{0, request.shards});
    const bool again = request.resume && isFile(slurmPlanOf(request.folder));
    if (again) {
        const Manifest earlier(slurmPlanOf(request.folder));
        const uint64_t count = earlier.shard().value_or(Shard()).count;
        if (const std::string difference = count == request.shards
                                               ? manifest.differenceFrom(earlier)
                                               : fmt::format("it has {}", counted(count, "shard"));
            !difference.empty())
            throw Failure({work.string()}, "inputs-changed",
                          "this recording cannot be resumed: " + difference);
        if (isFile(Manifest::fileIn(request.folder)) &&
            Manifest(Manifest::fileIn(request.folder)).isComplete())
            return fmt::format("Nothing to submit: {} is complete", request.folder.string());
        retireEarlierJobs(work);
    } else {
        requireEmptyFolder(request.folder);
        if (isFile(slurmPlanOf(request.folder)))
            throw Failure(
                {work.string()}, "folder-not-empty",
                "the folder is not empty; record into a new one, or resume the recording that it holds");
        requireEmptyFolder(work);
    }
    createFolder(work);
    manifest.write(slurmPlanOf(request.folder), 0, false);
    writeFile(work / "record.sh", taskScriptOf(plan, request, work));
    writeFile(work / "merge.sh", scriptOf({"merge", work, "--out", fs::absolute(request.folder)}, ""));

    const std::vector<std::string> tasks = unfinishedShards(work, request.shards);
    std::vector<std::string> forMerge{"--job-name=rigsight-merge", "--output=merge.log"};
    std::string array = "0";
    std::string told;
    try {
        if (!tasks.empty()) {
            array = submitJob(
                work, request,
                {"--job-name=rigsight-record", "--output=record-%a.log",
                 "--array=" + (tasks.size() == request.shards ? fmt::format("0-{}", request.shards - 1)
                                                              : join(tasks, ","))},
                "record.sh");
            writeFile(work / "jobs", array + "\n");
            forMerge.insert(forMerge.end(), {"--dependency=afterok:" + array, "--kill-on-invalid-dep=yes"});
            told = fmt::format("{} as job {}, and ", counted(tasks.size(), "shard"), array);
        }
    } catch (const Failure&) {
        for (const fs::path& file :
             again ? std::vector<fs::path>()
                   : std::vector{slurmPlanOf(request.folder), work / "record.sh", work / "merge.sh", work})
            if (std::error_code error; !fs::remove(file, error))
                break;
        throw;
    }
    const std::string merge = submitJob(work, request, forMerge, "merge.sh");
    writeFile(work / "jobs", array + "\n" + merge + "\n");
    return fmt::format("Submitted {}the merge as job {}. The logs are in {}", told, merge, work.string());
}

} // namespace rigsight
