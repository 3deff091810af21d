// Putting things into the open document, each as one edit. Refusals are shown.
#pragma once

#include <QString>

#include <functional>
#include <vector>

class QWidget;

namespace rigsight {

struct LibraryItem;
struct PatternSpec;
class Workspace;

/// One thing that can be added, for a menu or a list.
struct Addition {
    QString name; ///< Finds it for tests.
    QString title;
    QString help;
    QString icon;
    std::function<void(QWidget*, Workspace&)> add;
};

// These go onto the selected link. `common` are the kinds that Rigsight has more than a name for.
std::vector<Addition> sensorAdditions(const Workspace& workspace, bool common);
/// With `swaps`, each takes the selected device's place instead. A preset that cannot be read says why.
std::vector<Addition> deviceAdditions(bool swaps);

/// Those of the workspace's target.
std::vector<Addition> pluginAdditions(const Workspace& workspace);
/// Each opens the dialog that describes it.
std::vector<Addition> patternAdditions();
QString titleOfPattern(const std::string& kind);
/// Onto the selected link, or into the world as an item is.
void addPattern(QWidget* window, Workspace& workspace, const PatternSpec& spec, bool toLink);
/// It goes into the world, in front of the camera. A model that has no world is offered one.
Addition additionOf(const LibraryItem& item);

} // namespace rigsight
