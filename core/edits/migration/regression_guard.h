#pragma once

// Compares a robot before and after a fix or a migration, in every xacro branch and in each simulator that
// its file serves.

#include "core/document/branches.h"
#include "core/model/target.h"

namespace rigsight {

class RegressionGuard {
public:
    /// A migration gives up the simulator that it leaves; a fix does not.
    enum class Work { Fixing, Migrating };

    RegressionGuard(const Document& document, const Target& target, Work work);

    /// Throws Failure when the edit changes more than a fix for the rule `purpose` is meant to. Otherwise the
    /// next edit is compared with this one's result.
    void admit(const Document& before, const Edit& edit, std::string_view purpose);

private:
    /// By the sensor or joint, and the aspect of it.
    using Behaviour = std::map<std::pair<std::string, std::string>, std::string>;

    struct View {
        ReadOptions options;
        const Target* target;
        std::string where;     ///< For a message, such as "with sim=gz".
        bool isOtherSimulator; ///< The edit is not meant for it.
        Behaviour behaviour;
        size_t errors, unknownFrames;
        std::map<std::string, std::string> statedBaselines; ///< As written, by the sensor's id.
        std::set<std::string>
            wrongBaselines;      ///< The ids of the eyes whose stated baseline does not match their poses.
        bool hasPrefix = false;  ///< Its arguments put a prefix before the names of links.
        bool isMigrated = false; ///< Only then is `inRos` filled.
        Behaviour inRos;         ///< What ROS receives, whichever simulator gives it.
    };

    /// The first change that a fix for `purpose` is not meant to make, as a sentence; empty for none.
    static std::string harmBetween(const View& old, const View& after, std::string_view purpose);
    static std::string harmOfMigration(const View& old, const View& after);
    static void observe(View& view, const Snapshot& snapshot, const SourceSet& sources);

    std::vector<View> views_;
};

} // namespace rigsight
