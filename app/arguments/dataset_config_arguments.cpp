#include "app/arguments/dataset_config_arguments.h"

#include "app/arguments/model_arguments.h"
#include "core/base/text.h"
#include "core/datasets/dataset_format.h"
#include "core/model/recording/recording_purposes.h"

#include <fmt/core.h>

namespace rigsight {

std::vector<Option> DatasetConfigArguments::after(std::vector<Option> own) {
    std::vector<std::string> purposes(recordingPurposes().size());
    std::ranges::transform(recordingPurposes(), purposes.begin(), &RecordingPurpose::name);
    own.insert(
        own.end(),
        {{"--purpose", "P", &purpose_, "Start from the formats, image type and rates that suit one of", false,
          purposes},
         {"--frames", "N", &frames_, "How many frames from each camera"},
         {"--seconds", "S", &seconds_, "How much simulated time, instead of frames"},
         {"--format", "F[,F...]", &formats_, "By default the project's, or coco. Any of", false,
          datasetFormatNames()},
         {"--rate", "SENSOR=HZ", &rates_, "Record a sensor at another rate than its own; repeatable"},
         {"--max-rate", "HZ", &maxRate_, "Leave out frames of the cameras and lidars that are faster"},
         {"--every", "N", &every_, "Keep every Nth frame of each camera and lidar"},
         {"--seed", "N", &seed_, "Of the noise and the randomisers. By default the project's, or 0"},
         {"--splits", "T,V[,T]", &splits_, "The shares of train, val and test, as in 80,10,10"},
         {"--allow-missing", "", &allowsMissing_,
          "Record although the scene lacks a mesh, a texture or an include"},
         {"--set", "PATH=VALUE", &settings_,
          "Any setting of a project's record, randomise or render, as in record/min_box=8; repeatable"}});
    return own;
}

ConfigChange configChangeOf(const std::string& assignment) {
    auto [path, value] = splitAssignment(assignment, "PATH=VALUE");
    return {std::move(path), value.empty() ? std::nullopt : std::optional(value)};
}

std::vector<ConfigChange> DatasetConfigArguments::changes() const {
    if (!frames_.empty() && !seconds_.empty())
        throw UsageError{"give --frames or --seconds, not both"};
    std::vector<ConfigChange> changes =
        purpose_.empty() ? std::vector<ConfigChange>() : recordingPurposeNamed(purpose_).changes;
    std::ranges::transform(settings_, std::back_inserter(changes), configChangeOf);
    std::vector<std::string> rates;
    for (const std::string& rate : rates_) {
        const auto [sensor, hertz] = splitAssignment(rate, "SENSOR=HZ");
        rates.push_back(yamlWord(sensor) + ": " + yamlWord(hertz));
    }
    if (!rates.empty())
        changes.emplace_back("record/rates", "{" + join(rates, ", ") + "}");
    for (const auto& [name, text] : {std::pair{"frames", frames_},
                                     {"seconds", seconds_},
                                     {"seed", seed_},
                                     {"every", every_},
                                     {"max_rate", maxRate_}})
        if (!text.empty())
            changes.emplace_back(fmt::format("record/{}", name), yamlWord(text));
    if (allowsMissing_)
        changes.emplace_back("record/missing", "allow");
    if (!formats_.empty())
        changes.emplace_back("record/formats", yamlList(formats_));
    if (const auto shares = split(splits_, ','); !splits_.empty()) {
        if (shares.size() < 2 || shares.size() > 3)
            throw UsageError{"--splits takes two or three numbers with commas between, as in 80,10,10"};
        changes.emplace_back("record/splits", fmt::format("{{train: {}, val: {}, test: {}}}", shares[0],
                                                          shares[1], shares.size() > 2 ? shares[2] : "0"));
    }
    return validated(std::move(changes));
}

std::vector<ConfigChange> validated(std::vector<ConfigChange> changes) {
    try {
        DatasetConfig trial;
        for (const ConfigChange& change : changes)
            trial.change(change);
    } catch (const Failure& failure) {
        throw UsageError{failure.diagnostic().message};
    }
    return changes;
}

} // namespace rigsight
