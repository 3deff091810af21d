// libFuzzer's entry point. `RIGSIGHT_FUZZ` is a scratch copy of one parser's seeds, in a folder of that
// parser's name. An input is the name of one of those files, a line end, and what the file then holds.

#include "core/base/diagnostic.h"
#include "tests/fuzz/parsers.h"

#include <algorithm>
#include <fstream>
#include <map>

namespace rigsight {
namespace {

class FuzzedFolder {
public:
    explicit FuzzedFolder(const char* folder) : folder_(folder ? folder : "") {
        const auto parser =
            std::ranges::find(fuzzedParsers(), folder_.filename().string(), &FuzzedParser::name);
        if (parser == fuzzedParsers().end())
            throw std::invalid_argument("RIGSIGHT_FUZZ must be a folder that is named after a parser");
        parser_ = &*parser;
        for (const auto& entry : fs::recursive_directory_iterator(folder_))
            if (entry.is_regular_file())
                seeds_[entry.path().lexically_relative(folder_).string()] = readFile(entry.path());
    }

    /// Returns false if the input names no seed.
    bool parse(std::string_view input) const {
        const size_t end = input.find('\n');
        const auto seed = seeds_.find(std::string(input.substr(0, end)));
        if (end == std::string_view::npos || seed == seeds_.end())
            return false;
        const fs::path file = folder_ / seed->first;
        std::ofstream(file, std::ios::binary) << input.substr(end + 1);
        try {
            parser_->parse(folder_, file);
        } catch (const Failure&) { // NOLINT(bugprone-empty-catch): a clear error is a right answer
        }
        std::ofstream(file, std::ios::binary) << seed->second;
        return true;
    }

private:
    fs::path folder_;
    std::map<std::string, std::string> seeds_;
    const FuzzedParser* parser_ = nullptr;
};

} // namespace
} // namespace rigsight

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    static const rigsight::FuzzedFolder folder(std::getenv("RIGSIGHT_FUZZ"));
    return folder.parse({reinterpret_cast<const char*>(bytes), size}) ? 0 : -1;
}
