#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace rigsight {

/// Runs `check` as each older processor would, down to one with no vectors at all.
template <typename Check>
void onEachInstructionSet(Check check) {
    // Better targets have lower bits.
    for (auto targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        SCOPED_TRACE(hwy::TargetName(targets & -targets));
        hwy::SetSupportedTargetsForTest(targets | HWY_STATIC_TARGET);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace rigsight
