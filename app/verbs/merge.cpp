// `rigsight merge`: joins the shards of a recording into one dataset.

#include "app/verbs.h"
#include "core/base/text.h"
#include "core/datasets/recording/recorder.h"

#include <fmt/core.h>

namespace rigsight {
namespace {

class MergeVerb final : public Verb {
    Usage usage() override {
        return {"merge",
                "Join the shards of a recording into the dataset that one run gives",
                "rigsight merge part0 part1 part2 --out dataset",
                {{"DIR", "", &shards_, "Every shard, in any order, or a folder that holds them", true},
                 {"--out", "DIR", &folder_, "A new or empty folder", true}}};
    }

    ExitStatus run() override {
        fmt::print("Merged {} into {}\n",
                   counted(mergeShards({shards_.begin(), shards_.end()}, folder_), "frame"), folder_);
        return Done;
    }

    std::vector<std::string> shards_;
    std::string folder_;
};

} // namespace

std::unique_ptr<Verb> mergeVerb() {
    return std::make_unique<MergeVerb>();
}

} // namespace rigsight
