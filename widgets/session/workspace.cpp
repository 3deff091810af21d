#include "widgets/session/workspace.h"

#include "core/base/files/new_files.h"
#include "core/base/files/save_watchdog.h"
#include "core/base/text.h"
#include "core/datasets/frame.h"
#include "core/document/pending_text.h"
#include "core/model/target.h"
#include "core/render/assets/assets.h"
#include "core/render/scene.h"
#include "widgets/common/long_job.h"
#include "widgets/common/preferences.h"
#include "widgets/common/text.h"

namespace rigsight {
namespace {

/// Returns the parts that are in `now` but not in `before`, except those nested inside another new part.
template <typename Part>
std::vector<Entity> newcomersIn(Entity::Kind kind, const std::vector<Part>& now,
                                const std::vector<Part>& before) {
    std::set<std::string_view> known;
    for (const Part& part : before)
        known.insert(part.id);
    std::vector<Entity> found;
    for (const Part& part : now)
        if (!known.contains(part.id) && (found.empty() || !part.id.starts_with(found.back().id + "::")))
            found.push_back({kind, part.id});
    return found;
}

Entity wholeOf(const World& world, const Sensor& sensor) {
    const Device* device = world.deviceOf(sensor);
    return device ? Entity{Entity::Kind::Device, device->id} : Entity{Entity::Kind::Sensor, sensor.id};
}

} // namespace

Workspace::Workspace() : pendingText_(std::make_unique<PendingText>()) {
    skipWatchdogForSingleFiles();
    connect(&opener_, &DocumentLoader::succeeded, this, &Workspace::adopt);
}

Workspace::~Workspace() = default;

void Workspace::open(const std::string& file, const ReadOptions& options) {
    const auto all = std::make_shared<const ReadOptions>(withRemembered(file, options));
    opener_.start({file, all}, [file, all] { return Document(file, *all, std::make_shared<Assets>()); });
}

void Workspace::open(Document document) {
    opener_.cancel();
    adopt(std::make_shared<Document>(std::move(document)), false);
    opener_.forgetFailure();
}

void Workspace::openToMend() try {
    const DocumentLoader::Attempt attempt = *opener_.failed();
    SourceSet sources;
    const FileId own = sources.open(attempt.file);
    sources.open(attempt.failure->where.file);
    const std::string text = sources.file(own).text();
    sources.replaceText(own, "<sdf version='1.7'><world name='unread'/></sdf>");
    open(Document(attempt.file, *attempt.options, std::make_shared<Assets>(), std::move(sources)));
    pendingText_->hold(own, text, *attempt.failure);
    Q_EMIT textChanged();
    Q_EMIT sourceWanted(texts().spanOfLine(attempt.failure->where));
} catch (const Failure& failure) {
    Q_EMIT refused(failure.diagnostic());
}

void Workspace::reread(const std::function<void(Document&)>& prepare) {
    Q_EMIT aboutToUseText();
    opener_.start({document_->file(), std::make_shared<const ReadOptions>(document_->options()), true},
                  [prepare, original = *document_] {
                      Document copy = original;
                      prepare(copy);
                      return copy;
                  });
}

std::string Workspace::lastFile() const {
    if (opener_.unsettled())
        return opener_.unsettled()->file;
    return document_ ? document_->file().string() : "";
}

ReadOptions Workspace::lastOptions() const {
    if (opener_.unsettled())
        return *opener_.unsettled()->options;
    return document_ ? document_->options() : ReadOptions();
}

const std::vector<Reference>& Workspace::references() const {
    return opener_.failed() ? opener_.failed()->references : world().references;
}

void Workspace::retry(const ReadOptions& options) {
    Q_EMIT aboutToUseText();
    const std::string file = lastFile();
    rememberOptions(file, options);
    if (opener_.unsettled() && !opener_.unsettled()->sameFile)
        return open(file, options);
    opener_.start({file, std::make_shared<const ReadOptions>(options), true},
                  [options, original = *document_] {
                      Document copy = original;
                      copy.reread(options);
                      return copy;
                  });
}

void Workspace::adopt(std::shared_ptr<Document> document, bool sameFile) {
    document_ = std::move(document);
    unsavedAssets_.settle(
        *document_); // another file keeps them only if it is this one, saved under another name
    if (!sameFile) {
        unsavedAssets_.discard();
        *pendingText_ = {};
        target_ = nullptr;
        selections_.clear();
        colours_ = {};
        noteRecentFile(document_->file());
    }
    colours_.update(world());
    std::erase_if(selections_, [&](const Entity& entity) { return indexOf(world(), entity) == none; });
    auto first = std::ranges::find_if(world().sensors, isCamera);
    if (first == world().sensors.end())
        first = std::ranges::find_if(world().sensors, canMeasure);
    if (selections_.empty() && first != world().sensors.end())
        selections_ = {wholeOf(world(), *first)};
    live_.prioritiseSensor(selectedSensor() ? selectedSensor()->id : "");
    live_.show(*document_, !sameFile);
    Q_EMIT changed();
    Q_EMIT textChanged();
    Q_EMIT opened(!sameFile);
    Q_EMIT selectionChanged();
}

const World& Workspace::world() const {
    static const World empty;
    return document_ ? document_->world() : empty;
}

std::shared_ptr<const Scene> Workspace::sceneAtRest() const {
    return std::make_shared<const Scene>(document_->snapshot().world, place(world(), live_.baseOverrides()),
                                         *document_->assets());
}

SourceSet Workspace::texts() const {
    return document_ ? pendingText_->textsOf(*document_) : SourceSet();
}

bool Workspace::isModified() const {
    return !texts().modifiedFiles().empty();
}

QString Workspace::modifiedFileNames() const {
    const SourceSet all = texts();
    std::vector<std::string> names;
    for (const FileId id : all.modifiedFiles())
        names.push_back(all.file(id).path().filename());
    return qt(listed(names));
}

const Target& Workspace::target() const {
    return target_ ? *target_ : *findTarget(document_ ? world().target : "harmonic");
}

void Workspace::chooseTarget(const Target& target) {
    target_ = &target;
    Q_EMIT targetChanged();
}

const Entity& Workspace::selection() const {
    static const Entity nothing;
    return selections_.empty() ? nothing : selections_.back();
}

void Workspace::selectAll(std::vector<Entity> entities) {
    std::erase_if(entities, [&](const Entity& entity) { return indexOf(world(), entity) == none; });
    if (entities == selections_)
        return;
    live_.endTrial();
    selections_ = std::move(entities);
    if (selectedSensor())
        live_.prioritiseSensor(selectedSensor()->id);
    Q_EMIT selectionChanged();
}

void Workspace::selectStream(const std::string& sensorId) {
    const Sensor* sensor = world().findSensor(sensorId);
    if (!sensor)
        return;
    if (selectedSensor() != sensor)
        selections_.clear(); // so that another stream of the same device counts as a change
    streamId_ = sensorId;
    select(wholeOf(world(), *sensor));
}

const Device* Workspace::selectedDevice() const {
    const int index = indexOf(world(), selection());
    if (index != none && selection().kind == Entity::Kind::Device)
        return &world().devices[index];
    return index != none && selection().kind == Entity::Kind::Sensor
               ? world().deviceOf(world().sensors[index])
               : nullptr;
}

const Sensor* Workspace::selectedSensor() const {
    if (selection().kind != Entity::Kind::Device)
        return selection().kind == Entity::Kind::Sensor ? world().findSensor(selection().id) : nullptr;
    const Device* device = selectedDevice();
    if (!device || device->sensors.empty())
        return nullptr;
    const Sensor* stream = world().findSensor(streamId_);
    return stream && world().deviceOf(*stream) == device ? stream : &world().sensors[device->sensors.front()];
}

const Sensor* Workspace::firstCamera() const {
    const auto first = std::ranges::find_if(world().sensors, isCamera);
    return first == world().sensors.end() ? nullptr : &*first;
}

std::optional<Diagnostic> Workspace::change(const QString& title,
                                            const std::function<void(Document&, PendingText&)>& work) {
    if (!isReady())
        return Diagnostic{.code = "cancelled", .message = "a file is still being read"};
    const std::shared_ptr<const World> before = document_->snapshot().world;
    Document document = *document_;
    PendingText typing = *pendingText_;
    changing_ = true;
    auto refusal = runLongJob(title, [&] { work(document, typing); }, &live_);
    changing_ = false;
    if (refusal)
        return refusal;
    *document_ = std::move(document);
    *pendingText_ = std::move(typing);
    unsavedAssets_.settle(*document_);
    if (document_->snapshot().world != before) {
        colours_.update(world());
        live_.show(*document_, false);
        Q_EMIT changed();
        reselect(*before);
    }
    Q_EMIT textChanged();
    return std::nullopt;
}

void Workspace::changeOrReport(const QString& title,
                               const std::function<void(Document&, PendingText&)>& work) {
    if (const auto refusal = change(title, work); refusal && refusal->code != "cancelled")
        Q_EMIT refused(*refusal);
}

std::optional<Diagnostic> Workspace::edit(const EditMaker& make, EditConsent consent) {
    Q_EMIT aboutToUseText();
    consent.intoWorldFile |= addsIntoWorldFile_;
    std::vector<std::string> remarks;
    auto refusal = change("Editing", [&](Document& document, PendingText& typing) {
        typing.apply(document, [&] {
            Edit edit = make(document, consent);
            remarks = edit.remarks;
            unsavedAssets_.write(edit.assets);
            return edit;
        });
    });
    live_.endTrial();
    if (!refusal && !remarks.empty())
        Q_EMIT statusMessage(sentenceFrom(join(remarks, "; ")));
    return refusal;
}

void Workspace::type(FileId file, const std::string& text, bool continues) {
    changeOrReport("Reading", [&](Document& document, PendingText& typing) {
        typing.type(document, file, text, continues);
    });
}

void Workspace::reload(const std::map<FileId, DecodedText>& disk) {
    changeOrReport("Reloading",
                   [&](Document& document, PendingText& typing) { typing.reload(document, disk); });
}

void Workspace::ignoreDiskChange(FileId file, const DecodedText& disk) {
    document_->acceptDisk(file, disk);
    Q_EMIT textChanged();
}

void Workspace::undo() {
    Q_EMIT aboutToUseText();
    changeOrReport("Undoing", [this](Document& document, PendingText& typing) {
        unsavedAssets_.restore();
        typing.undo(document);
    });
}

void Workspace::redo() {
    Q_EMIT aboutToUseText();
    changeOrReport("Redoing", [this](Document& document, PendingText& typing) {
        unsavedAssets_.restore();
        typing.redo(document);
    });
}

void Workspace::reselect(const World& before) {
    using Kind = Entity::Kind;
    std::vector<Entity> wanted = newcomersIn(Kind::Model, world().models, before.models);
    if (wanted.empty())
        wanted = newcomersIn(Kind::Light, world().lights, before.lights);
    if (const auto devices = newcomersIn(Kind::Device, world().devices, before.devices);
        wanted.empty() && !devices.empty())
        wanted = {devices.back()};
    if (const auto sensors = newcomersIn(Kind::Sensor, world().sensors, before.sensors);
        wanted.empty() && !sensors.empty())
        return selectStream(sensors.front().id);
    const bool senses = selection().kind == Kind::Sensor || selection().kind == Kind::Device;
    if (const auto link = enclosingEntitiesOf(before, selection()).link;
        wanted.empty() && senses && link && indexOf(world(), selection()) == none)
        wanted = {*link};
    selectAll(wanted.empty() ? selections_ : wanted);
    if (selectedSensor()) // a device's current stream may have been switched off
        live_.prioritiseSensor(selectedSensor()->id);
}

std::optional<Diagnostic> Workspace::save(bool overwriteOutsideChanges) {
    using OnClash = SourceSet::OnClash;
    Q_EMIT aboutToUseText();
    try {
        pendingText_->endRun();
        pendingText_->save(*document_, overwriteOutsideChanges ? OnClash::Overwrite : OnClash::Refuse);
    } catch (const std::exception& error) {
        return diagnosticOf(error);
    }
    unsavedAssets_.settle(*document_);
    if (isFile(document_->entryFile()))
        noteRecentFile(document_->entryFile());
    Q_EMIT textChanged();
    Q_EMIT saved();
    return std::nullopt;
}

} // namespace rigsight
