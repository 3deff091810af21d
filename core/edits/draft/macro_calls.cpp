#include "core/edits/draft/macro_calls.h"

#include "core/model/world.h"

namespace rigsight {
bool runsOnce(const World& world, const MacroCall& call) {
    bool again = false;
    for (const Tree& tree : world.trees)
        forEachElement(*tree.root, [&](const Element& element) {
            for (const MacroCall* run = element.call.get(); run; run = run->outer.get())
                again |= run != &call && run->span == call.span;
        });
    return !again;
}

bool isMadeBy(const Element& element, const MacroCall& call) {
    const MacroCall* run = element.call.get();
    while (run && run != &call)
        run = run->outer.get();
    return run != nullptr;
}

} // namespace rigsight
