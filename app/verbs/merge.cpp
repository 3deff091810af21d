// `rigsight merge`: joins the shards of a recording into one dataset.

#include "app/verbs.h"
#include "core/base/text.h"
#include "core/datasets/recording/recorder.h"

#include <fmt/core.h>

namespace rigsight {

ExitStatus mergeVerb(const CommandLine& line) {
    std::vector<std::string> shards;
    std::string folder;
    line.parse("rigsight merge part0 part1 part2 --out dataset",
               {{"DIR", "", &shards, "Every shard, in any order, or a folder that holds them", true},
                {"--out", "DIR", &folder, "A new or empty folder", true}});

    fmt::print("Merged {} into {}\n", counted(mergeShards({shards.begin(), shards.end()}, folder), "frame"),
               folder);
    return Done;
}

} // namespace rigsight
