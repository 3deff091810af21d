#include "widgets/workspace.h"

#include "core/document/sensor_edits.h"
#include "core/render/assets.h"
#include "core/run/frame.h"
#include "core/run/preview_loop.h"

#include <QtConcurrentRun>

namespace rigsight {
namespace {

/// Runs `job` and returns what stopped it, if anything did.
template <typename Job>
std::optional<Diagnostic> attempt(Job job) {
    try {
        job();
        return std::nullopt;
    } catch (const std::exception& error) {
        return diagnosticOf(error);
    }
}

struct Opening {
    std::shared_ptr<Document> document;
    std::optional<Diagnostic> failure;
};

} // namespace

struct Workspace::Trial {
    Overrides overrides;
};

Workspace::Workspace(QObject* parent) : QObject(parent), trial_(std::make_unique<Trial>()) {}

Workspace::~Workspace() = default;

void Workspace::open(const std::string& file, const ReadOptions& options) {
    opening_ = true;
    Q_EMIT openStarted(QString::fromStdString(file));
    QtConcurrent::run([file, options] {
        Opening opening;
        opening.failure = attempt([&] {
            opening.document = std::make_shared<Document>(file, options, std::make_shared<Assets>());
        });
        return opening;
    }).then(this, [this, number = ++openCount_](const Opening& opening) {
        if (number != openCount_)
            return;
        opening_ = false;
        if (opening.failure)
            Q_EMIT openFailed(*opening.failure);
        else
            adopt(opening.document);
    });
}

void Workspace::adopt(std::shared_ptr<Document> document) {
    document_ = std::move(document);
    scene_.reset();
    // Results cross to the UI thread, where any from an earlier document are dropped.
    const auto post = [this, owner = std::weak_ptr(document_)](auto deliver) {
        QMetaObject::invokeMethod(this, [this, owner, deliver = std::move(deliver)] {
            if (owner.lock() == document_)
                deliver();
        });
    };
    loop_ = std::make_unique<PreviewLoop>(PreviewLoop::Listener{
        [this, post](const std::shared_ptr<const Scene>& scene) {
            post([this, scene] {
                scene_ = scene;
                Q_EMIT sceneReady();
            });
        },
        [this, post](Preview preview) {
            post([this, preview = std::move(preview)] { Q_EMIT previewReady(preview); });
        }});

    const auto first = std::ranges::find_if(world().sensors, canMeasure);
    selection_ = first == world().sensors.end() ? Selection{} : Selection{Selection::Kind::Sensor, first->id};
    announceChange();
    Q_EMIT opened();
    Q_EMIT selectionChanged();
}

const World& Workspace::world() const {
    static const World empty;
    return document_ ? document_->world() : empty;
}

void Workspace::select(const Selection& selection) {
    if (selection == selection_)
        return;
    endTrial();
    selection_ = selection;
    Q_EMIT selectionChanged();
}

const Sensor* Workspace::selectedSensor() const {
    return selection_.kind == Selection::Kind::Sensor ? world().findSensor(selection_.id) : nullptr;
}

Sensor Workspace::shownSensor(const Sensor& sensor) const {
    Sensor shown = sensor;
    shown.settings = trial_->overrides.settingsOf(sensor);
    return shown;
}

void Workspace::tryValues(const std::string& sensorId, const std::vector<Assignment>& assignments) {
    const Sensor* sensor = world().findSensor(sensorId);
    if (auto settings = sensor ? trialSettings(*sensor, assignments) : std::nullopt) {
        trial_->overrides.sensorSettings = {{sensorId, std::move(*settings)}};
        requestPreviews();
        Q_EMIT trialChanged();
    }
}

void Workspace::endTrial() {
    if (trial_->overrides.sensorSettings.empty())
        return;
    trial_->overrides = {};
    requestPreviews();
    Q_EMIT trialChanged();
}

std::optional<Diagnostic> Workspace::setValues(const std::string& sensorId,
                                               const std::vector<Assignment>& assignments,
                                               EditConsent consent) {
    Edit edit;
    auto refusal =
        attempt([&] { document_->apply(edit = editSensor(*document_, sensorId, assignments, consent)); });
    if (refusal || edit.splices.empty())
        endTrial();
    else
        announceChange();
    return refusal;
}

bool Workspace::canEditAlone(const std::string& sensorId, const std::vector<Assignment>& assignments) const {
    return !attempt([&] { editSensor(*document_, sensorId, assignments, {.replaceExpression = true}); });
}

void Workspace::step(void (Document::*direction)()) {
    if (const auto refusal = attempt([&] { (*document_.*direction)(); }))
        Q_EMIT refused(*refusal);
    else
        announceChange();
}

void Workspace::undo() {
    step(&Document::undo);
}

void Workspace::redo() {
    step(&Document::redo);
}

std::optional<Diagnostic> Workspace::save(bool overwriteOutsideChanges) {
    using OnClash = SourceSet::OnClash;
    auto refusal =
        attempt([&] { document_->save(overwriteOutsideChanges ? OnClash::Overwrite : OnClash::Refuse); });
    if (!refusal)
        Q_EMIT saved();
    return refusal;
}

void Workspace::announceChange() {
    trial_->overrides = {};
    requestPreviews();
    Q_EMIT changed();
}

void Workspace::requestPreviews() {
    loop_->request({document_->snapshot().world, document_->assets(), trial_->overrides, selection_.id});
}

} // namespace rigsight
