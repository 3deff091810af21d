#pragma once

// Rejects fixes and migrations that have unintended effects. It compares the robot before and after an edit,
// in every xacro branch and in each simulator that the file supports.

#include "core/document/branches.h"
#include "core/model/target.h"

namespace rigsight {

class RegressionGuard {
public:
    /// A migration may drop support for the simulator that it starts from, and a fix may not.
    enum class Work { Fixing, Migrating };

    RegressionGuard(const Document& document, const Target& target, Work work);

    /// Throws Failure if the edit changes more than a fix for the rule `purpose` should. Otherwise the edit's
    /// result becomes the baseline for the next comparison.
    void admit(const Document& before, const Edit& edit, std::string_view purpose);

private:
    /// Observed values, keyed by the sensor or joint and by the aspect, such as "rate" or "pose".
    using Behaviour = std::map<std::pair<std::string, std::string>, std::string>;

    struct View {
        ReadOptions options;
        const Target* target;
        std::string where;     ///< A prefix for messages, such as "with sim=gz".
        bool isOtherSimulator; ///< True if the edit is not meant for this view's simulator.
        Behaviour behaviour;
        size_t errors, unknownFrames;
        /// The stereo baselines as written, keyed by sensor id.
        std::map<std::string, std::string> statedBaselines;
        /// The ids of the stereo cameras whose stated baseline does not match their poses.
        std::set<std::string> wrongBaselines;
        bool hasPrefix = false; ///< True if this view's xacro arguments add a prefix to link names.
        /// True if this view is being migrated. Otherwise `inRos` is empty.
        bool isMigrated = false;
        Behaviour inRos; ///< What ROS receives, in terms that do not depend on the simulator.
    };

    /// Describes the first change that a fix for `purpose` should not make. Returns an empty string if there
    /// is none.
    static std::string harmBetween(const View& old, const View& after, std::string_view purpose);
    static std::string harmOfMigration(const View& old, const View& after);
    static void observe(View& view, const Snapshot& snapshot, const SourceSet& sources);

    std::vector<View> views_;
};

} // namespace rigsight
