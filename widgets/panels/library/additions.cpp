#include "widgets/panels/library/additions.h"

#include "core/base/text.h"
#include "core/datasets/frame.h"
#include "core/document/document.h"
#include "core/edits/scene/free_placement.h"
#include "core/edits/scene/library.h"
#include "core/edits/scene/marker_edits.h"
#include "core/edits/scene/marker_placement.h"
#include "core/edits/scene/part_names.h"
#include "core/edits/sensors/add_sensor.h"
#include "core/edits/sensors/plugin_edits.h"
#include "core/edits/sensors/preset_edits.h"
#include "core/io/new_sensor.h"
#include "core/render/scene.h"
#include "core/sensors/kinds.h"
#include "widgets/common/controls.h"
#include "widgets/common/prompts.h"
#include "widgets/panels/analysis/marker_dialog.h"
#include "widgets/session/workspace.h"

#include <QMessageBox>

namespace rigsight {
namespace {

std::optional<Entity> linkToAddTo(QWidget* window, const Workspace& workspace) {
    auto link = enclosingEntitiesOf(workspace.world(), workspace.selection()).link;
    if (!link)
        tell(window, {.message = "Select the link to attach it to, in the Models panel or the scene"});
    return link;
}

Addition sensorAddition(const QString& title, const std::string& type, bool isCamera) {
    return {"add " + qt(type), title, tooltipOf("A bare sensor of the type " + type),
            isCamera ? "camera" : "sensor", [type](QWidget* window, Workspace& workspace) {
                const std::string name = freeName(workspace.world(), Entity::Kind::Sensor, type);
                if (const auto link = linkToAddTo(window, workspace))
                    editOrShowError(window, workspace, [&](const Document& document, EditConsent consent) {
                        return addSensor(document, *link, name, type, consent, &workspace.target());
                    });
            }};
}

void addPreset(QWidget* window, Workspace& workspace, const Preset& preset) {
    const auto link = linkToAddTo(window, workspace);
    if (!link)
        return;
    const Pose spot = freePoseOnLink(*workspace.sceneAtRest(), indexOf(workspace.world(), *link));
    editOrShowError(window, workspace, [&](const Document& document, EditConsent consent) {
        return addDevice(document, *link,
                         {.preset = preset, .fallbackPose = spot, .target = &workspace.target()}, consent);
    });
}

void swapForPreset(QWidget* window, Workspace& workspace, const Preset& preset) {
    editOrShowError(window, workspace,
                    [&, sensor = workspace.selection()](const Document& document, EditConsent consent) {
                        return swapDevice(document, sensor, {.preset = preset, .target = &workspace.target()},
                                          consent);
                    });
}

QString helpOf(const Preset& preset) {
    std::vector<std::string> lines{preset.note.empty() ? preset.title : preset.note};
    for (const Preset::Imager& imager : preset.imagers)
        if (!imager.unverified.empty())
            lines.push_back("Unverified" + (imager.name.empty() ? "" : " for " + imager.name) + ": " +
                            join(imager.unverified, ", "));
    return tooltipOf(join(lines, "\n"));
}

/// Offers to create a world file. Returns its path, which is empty if the user declines.
fs::path offerNewWorld(QWidget* window, const Workspace& workspace) {
    QMessageBox box(
        QMessageBox::Question, "Rigsight",
        "Props, lights and markers go into a world, and this model stands in none of yours. Make one for it?",
        QMessageBox::Cancel, window);
    box.addButton("New world…", QMessageBox::AcceptRole)->setObjectName("make world");
    if (box.exec() == QMessageBox::Cancel)
        return {};
    return createFromTemplate(window, "world", workspace.document()->editedPath().parent_path(),
                              workspace.target());
}

/// Calls `add` now if there is a world. Otherwise offers to create one, and calls `add` once it has been
/// read.
void onceInAWorld(QWidget* window, Workspace& workspace, const std::function<void()>& add) {
    if (workspace.world().declared)
        return add();
    ReadOptions options = workspace.document()->options();
    options.surroundings = ReadOptions::Surroundings::WorldFile;
    options.worldFile = offerNewWorld(window, workspace);
    if (options.worldFile.empty())
        return;
    workspace.retry(options);
    const auto resume = [&workspace, add] {
        if (workspace.isReady() && workspace.world().declared)
            add();
    };
    QObject::connect(&workspace.opener(), &DocumentLoader::stateChanged, window, resume,
                     static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
}

/// Returns the selected sensor, or else the first camera, or null if there is neither.
const Sensor* eyeOf(const Workspace& workspace) {
    return workspace.selectedSensor() ? workspace.selectedSensor() : workspace.firstCamera();
}

void addItem(QWidget* window, Workspace& workspace, const LibraryItem& item) {
    onceInAWorld(window, workspace, [window, &workspace, item] {
        const Pose spot = freePoseIn(*workspace.sceneAtRest(), eyeOf(workspace));
        editOrShowError(window, workspace, [&](const Document& document, EditConsent consent) {
            return addToWorld(document, item, spot, false, consent);
        });
    });
}

} // namespace

std::vector<Addition> sensorAdditions(const Workspace& workspace, bool common) {
    const auto isCommon = [](const SensorKind& kind) { return kind.measure || !kind.whyNoPreview.empty(); };
    std::vector<Addition> additions;
    for (const SensorKind& kind : sensorKinds())
        if (common && isCommon(kind))
            additions.push_back(sensorAddition(qt(kind.title), typeFor(kind, workspace.target().dialect),
                                               kind.findParam("camera/image/width") != nullptr));
    for (const std::string& type : sensorTypes())
        if (const SensorKind* kind = kindForType(type, false);
            !common && (!kind || (!isCommon(*kind) && kind->name == type)))
            additions.push_back(sensorAddition(qt(type), type, false));
    return additions;
}

std::vector<Addition> deviceAdditions(bool swaps) {
    Diagnostics unreadable;
    const std::vector<Preset> presets = allPresets(unreadable);
    std::vector<Addition> additions;
    additions.reserve(presets.size() + unreadable.size());
    for (const Preset& preset : presets)
        additions.push_back(
            {(swaps ? "swap for " : "add ") + qt(preset.name), qt(preset.title), helpOf(preset),
             preset.imagers.front().kind->findParam("camera/image/width") ? "camera" : "sensor",
             [preset, swaps](QWidget* window, Workspace& workspace) {
                 (swaps ? swapForPreset : addPreset)(window, workspace, preset);
             }});
    for (const Diagnostic& problem : unreadable)
        additions.push_back({"", qt(fs::path(problem.where.file).stem().string()), tooltipOf(problem.text()),
                             "warning", [problem](QWidget* window, Workspace&) { tell(window, problem); }});
    return additions;
}

std::vector<Addition> pluginAdditions(const Workspace& workspace) {
    std::vector<Addition> additions;
    for (const PluginType& type : pluginTypes())
        if (type.generation == workspace.target().generation && type.isForAnyRobot)
            additions.push_back(
                {"add plugin " + qt(type.name), qt(type.title),
                 tooltipOf(type.name + (type.host == PluginHost::Sensor
                                            ? ", for the selected sensor"
                                            : ", for the selected link and its model")),
                 "export", [&type](QWidget* window, Workspace& own) {
                     const Entity holder = own.selection().kind == Entity::Kind::Nothing
                                               ? enclosingEntitiesOf(own.world(), {}).model.value_or(Entity())
                                               : own.selection();
                     editOrShowError(window, own, [&](const Document& document, EditConsent consent) {
                         return addPlugin(document, type.name, holder, own.target(), consent);
                     });
                 }});
    return additions;
}

QString titleOfPattern(const std::string& kind) {
    const std::map<std::string, QString> titles{
        {"marker", "ArUco or AprilTag"}, {"cube", "Marker cube"}, {"charuco", "ChArUco board"}};
    return titles.contains(kind) ? titles.at(kind) : sentenceFrom(kind).chopped(1);
}

std::vector<Addition> patternAdditions() {
    const std::vector<std::string> kinds = patternKinds();
    std::vector<Addition> additions(kinds.size());
    std::ranges::transform(kinds, additions.begin(), [](const std::string& kind) -> Addition {
        return {"add pattern " + qt(kind), titleOfPattern(kind) + "…",
                tooltipOf("Choose a marker by its id and size, to add or to print"), "marker",
                [kind](QWidget* window, Workspace& workspace) {
                    openDialog(new MarkerDialog(workspace, kind, window));
                }};
    });
    return additions;
}

void addPattern(QWidget* window, Workspace& workspace, const PatternSpec& spec, bool toLink) {
    const auto add = [window, &workspace, spec](const Entity& link,
                                                const std::function<MarkerPlacement()>& findSpot) {
        editOrShowError(window, workspace, [&](const Document& document, EditConsent consent) {
            const MarkerPlacement spot = findSpot();
            const NewMarker marker{spec, link, spot.pose};
            Edit edit = addMarker(document, marker, consent);
            if (!spot.isClear)
                edit.remarks.emplace_back(
                    "the image has no room for it, so it is straight ahead; move it from there");
            writeMarkerFiles(document, marker);
            return edit;
        });
    };
    if (!toLink)
        return onceInAWorld(window, workspace, [&workspace, spec, add] {
            const Sensor* selected = eyeOf(workspace);
            add({}, [&spec, scene = workspace.sceneAtRest(),
                     eye = selected ? std::optional(*selected) : std::nullopt] {
                return eye && isCamera(*eye) ? markerPlacementFor(*scene, *eye, spec)
                                             : MarkerPlacement{freePoseIn(*scene, eye ? &*eye : nullptr)};
            });
        });
    if (const auto link = linkToAddTo(window, workspace))
        add(*link, [scene = workspace.sceneAtRest(), index = indexOf(workspace.world(), *link)] {
            return MarkerPlacement{freePoseOnLink(*scene, index)};
        });
}

Addition additionOf(const LibraryItem& item) {
    return {"add " + qt(item.name),
            item.bundled ? sentenceFrom(item.name).replace('_', ' ').chopped(1) : qt(item.name),
            tooltipOf(item.bundled ? "Its full text is written into the world"
                                   : "Included from " + item.file.string()),
            item.isLight ? "light" : "model",
            [item](QWidget* window, Workspace& workspace) { addItem(window, workspace, item); }};
}

} // namespace rigsight
