#pragma once

// The sensors, devices, plugins, markers and props that the menus and the Library can add to the document.
// Each is added as one edit, and a refusal is shown to the user.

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
    QString name; ///< The object name, by which tests find it.
    QString title;
    QString help;
    QString icon;
    std::function<void(QWidget*, Workspace&)> add;
};

// Returns the sensor types to add to the selected link. `common` selects the kinds that Rigsight models,
// rather than the types that it knows only by name.
std::vector<Addition> sensorAdditions(const Workspace& workspace, bool common);
/// Returns the device presets to add or, with `swaps`, to replace the selected device with. An unreadable
/// preset gets an entry that shows its error.
std::vector<Addition> deviceAdditions(bool swaps);

/// Returns the plugins that suit the workspace's target.
std::vector<Addition> pluginAdditions(const Workspace& workspace);
/// Returns one entry for each kind of marker or board. Each opens a MarkerDialog.
std::vector<Addition> patternAdditions();
QString titleOfPattern(const std::string& kind);
/// Adds a marker or board to the selected link if `toLink`, and otherwise to the world, like a library item.
void addPattern(QWidget* window, Workspace& workspace, const PatternSpec& spec, bool toLink);
/// Returns the entry that adds `item` to the world, in front of the camera. If the model has no world, the
/// user is offered a new one.
Addition additionOf(const LibraryItem& item);

} // namespace rigsight
